#include "referee/runs/tournament/secret.hpp"

#include <fmt/core.h>
#include <sodium.h>
#include <unistd.h>

#include <cerrno>

#include "arena/core/errors.hpp"
#include "arena/core/hash.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t secret_bytes = 16;

/// Linking fails if the name is taken, so shards that start together all end up with one secret.
void create(const std::filesystem::path& file) {
  const std::filesystem::path draft = file.parent_path() / (".secret-" + random_hex());
  write_file(draft, random_hex() + "\n", 0600);
  const bool linked = ::link(draft.c_str(), file.c_str()) == 0;
  const bool made = linked || (errno != EEXIST && ::rename(draft.c_str(), file.c_str()) == 0);
  ::unlink(draft.c_str());
  if (made)
    print_note(fmt::format("made the secret {}: keep it private, and keep it to play this set again", file.string()));
}

}  // namespace

std::string random_hex() {
  std::string bytes(secret_bytes, '\0');
  randombytes_buf(bytes.data(), bytes.size());
  return to_hex(bytes);
}

Secret Secret::load_or_create(const std::filesystem::path& file) {
  std::error_code unreachable;
  if (!std::filesystem::exists(file, unreachable) && !unreachable) create(file);
  const std::string bytes = read_file(file, 1);
  const std::string text(trim(decode_text(bytes)));
  if (text.size() >= 2 * secret_bytes) return Secret(text);
  const bool raw_bytes = !is_utf8(bytes) || printable(text) != text;
  if (raw_bytes && bytes.size() >= secret_bytes) return Secret(bytes);
  throw InputError(file, 1, "a secret needs 128 bits (32 hex digits); remove the file to have one made");
}

std::string Secret::fingerprint() const {
  return to_hex(hash_of({"secret fingerprint", key_})).substr(0, 2 * secret_bytes);
}

}  // namespace arena::referee
