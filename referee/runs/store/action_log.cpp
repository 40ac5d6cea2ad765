#include "referee/runs/store/action_log.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <zstd.h>

#include <array>

#include "arena/core/errors.hpp"
#include "arena/core/proto_json.hpp"
#include "arena/v1/record.pb.h"

namespace arena::referee {
namespace {

/// Field 1, length-delimited. No zstd frame begins with it.
constexpr char action_tag = 0x0A;
constexpr std::size_t worth_compressing = 512;
constexpr unsigned long long largest_log = 1ULL << 31;

[[noreturn]] void refuse_damaged() { throw InputError("the record's actions are damaged"); }

std::string decompress(const std::string& frame) {
  const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size >= largest_log) refuse_damaged();
  std::string plain(size, '\0');
  if (ZSTD_decompress(plain.data(), plain.size(), frame.data(), frame.size()) != size) refuse_damaged();
  return plain;
}

}  // namespace

void ActionLog::append(std::string_view action) {
  std::array<std::uint8_t, 16> header{action_tag};
  const std::uint8_t* end = google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(action.size(), &header[1]);
  bytes_.append(reinterpret_cast<const char*>(header.data()), end - header.data());
  bytes_ += action;
}

void ActionLog::compress() {
  if (bytes_.size() < worth_compressing) return;
  std::string frame(ZSTD_compressBound(bytes_.size()), '\0');
  const std::size_t size = ZSTD_compress(frame.data(), frame.size(), bytes_.data(), bytes_.size(), 1);
  if (ZSTD_isError(size) == 0 && size < bytes_.size()) frame.substr(0, size).swap(bytes_);
}

std::vector<std::string> ActionLog::actions() const {
  v1::Actions message;
  const bool plain = bytes_.empty() || bytes_[0] == action_tag;
  if (!parse_untrusted(plain ? bytes_ : decompress(bytes_), message)) refuse_damaged();
  return {message.actions().begin(), message.actions().end()};
}

}  // namespace arena::referee
