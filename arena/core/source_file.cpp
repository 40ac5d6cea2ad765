#include "arena/core/source_file.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <system_error>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"

namespace arena {
namespace {

/// A unit that `encoding` does not define becomes a question mark.
std::string to_utf8(std::string bytes, const char* encoding, std::size_t unit_bytes) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw std::system_error(errno, std::generic_category(), encoding);
  std::string text(bytes.size() * 3, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  while (iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) && in_left >= unit_bytes) {
    in += unit_bytes;
    in_left -= unit_bytes;
    *out++ = '?';
    --out_left;
  }
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return text;
}

/// Whether the bytes at `parity` of the first few pairs are all zero and the others never are, as ASCII in UTF-16 is.
bool zeros_alternate(std::string_view bytes, std::size_t parity) {
  const std::string_view sample = bytes.substr(0, 16);
  for (std::size_t i = 0; i < sample.size(); ++i) {
    if ((sample[i] == '\0') != (i % 2 == parity)) return false;
  }
  return sample.size() >= 2;
}

std::string any_to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || zeros_alternate(bytes, 1)) return to_utf8(std::string(bytes), "UTF-16LE", 2);
  if (bytes.starts_with("\xFE\xFF") || zeros_alternate(bytes, 0)) return to_utf8(std::string(bytes), "UTF-16BE", 2);
  return is_utf8(bytes) ? std::string(bytes) : to_utf8(std::string(bytes), "CP1252", 1);
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  const std::string utf8 = any_to_utf8(bytes);
  std::string text;
  text.reserve(utf8.size());
  for (std::string_view rest = utf8; !rest.empty();) {
    std::size_t taken = 1;
    if (rest.starts_with("\xEF\xBB\xBF")) {
      taken = 3;
    } else if (rest.starts_with("\xC2\xA0")) {
      text += ' ';
      taken = 2;
    } else if (rest[0] == '\r') {
      text += '\n';
      if (rest.starts_with("\r\n")) taken = 2;
      if (rest.starts_with("\r\r\n")) taken = 3;
    } else if (rest != "\x1A") {  // DOS ends a file with Ctrl-Z.
      text += rest[0];
    }
    rest.remove_prefix(taken);
  }
  return text;
}

SourceFile::SourceFile(std::string path, std::string bytes)
    : path_(std::move(path)), bytes_(std::move(bytes)), text_(decode_text(bytes_)) {}

std::vector<Line> SourceFile::lines() const {
  std::vector<Line> lines;
  for (std::string_view rest = text_; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    lines.push_back({lines.size() + 1, line.substr(0, line.find_last_not_of(whitespace) + 1)});
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
  }
  return lines;
}

void SourceFile::fail(std::size_t line, std::string cause) const { throw InputError(path_, line, std::move(cause)); }

}  // namespace arena
