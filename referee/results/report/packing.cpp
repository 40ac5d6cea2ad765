#include "referee/results/report/packing.hpp"

#include <sodium.h>
#include <zlib.h>

#include <array>
#include <new>
#include <span>
#include <vector>

namespace arena::referee {
namespace {

/// Higher levels take twice the time to save a few percent.
constexpr int compression_level = 4;

const unsigned char* bytes_in(std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); }

std::string base64(std::span<const unsigned char> bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

}  // namespace

std::string packed(const JsonText& value) {
  const std::string& text = value.text();
  uLongf size = compressBound(text.size());
  std::vector<unsigned char> deflated(size);
  if (compress2(deflated.data(), &size, bytes_in(text), text.size(), compression_level) != Z_OK) throw std::bad_alloc();
  return base64(std::span(deflated).first(size));
}

std::string hash_source(std::string_view text) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), bytes_in(text), text.size());
  return "'sha256-" + base64(digest) + "'";
}

}  // namespace arena::referee
