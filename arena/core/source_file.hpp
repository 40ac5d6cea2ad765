#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace arena {

struct Line {
  /// From 1.
  std::size_t number = 0;
  /// Without its line end or trailing spaces; indentation is kept.
  std::string_view text;
};

/// A file that a user gave us, whether it came from a folder, an archive or stdin.
class SourceFile {
 public:
  SourceFile(std::string path, std::string bytes);

  /// As the user would recognise it; for messages.
  const std::string& path() const { return path_; }
  /// Untouched, for binary formats.
  const std::string& bytes() const { return bytes_; }
  /// `decode_text` of the bytes.
  const std::string& text() const { return text_; }

  /// The lines of `text()`, blank ones too. They point into this object.
  std::vector<Line> lines() const;

  /// Throws an `InputError` at `line` of this file, or at the whole file if `line` is 0.
  [[noreturn]] void fail(std::size_t line, std::string cause) const;

 private:
  std::string path_;
  std::string bytes_;
  std::string text_;
};

/// UTF-8 with "\n" line ends and no BOM, from UTF-8, UTF-16 (with or without a BOM) or Windows-1252, and LF, CRLF or
/// CR. No-break spaces become plain ones.
std::string decode_text(std::string_view bytes);

}  // namespace arena
