#include "arena/minesweeper/formats/file_kind.hpp"

#include <algorithm>
#include <span>

#include "arena/core/text.hpp"
#include "arena/minesweeper/formats/board_files.hpp"
#include "arena/minesweeper/formats/position_files.hpp"
#include "arena/minesweeper/formats/rows.hpp"

namespace arena::games::minesweeper {
namespace {

/// Whether most of the symbols in `rows` are of `alphabet`, so that a few slips do not hide what a file is.
bool mostly(std::span<const Line> rows, std::string (*cells_of)(std::string_view), std::string_view alphabet) {
  std::size_t all = 0;
  std::size_t fitting = 0;
  for (const Line& row : rows) {
    const std::string symbols = cells_of(row.text);
    all += symbols.size();
    fitting += std::ranges::count_if(symbols, [&](char symbol) { return alphabet.find(symbol) != alphabet.npos; });
  }
  return 4 * fitting >= 3 * all;
}

bool is_binary(const SourceFile& file) {
  return std::ranges::any_of(file.text(), [](unsigned char byte) { return byte < '\t'; });
}

/// Whether a file of the wrong length still begins as MBF does, with a plausible header and mines on the board.
bool begins_as_mbf(std::string_view bytes) {
  const std::optional<MbfHeader> header = mbf_header(bytes);
  if (!header || header->mines >= header->grid.cells() || header->file_size() > 4 * bytes.size() + 256) return false;
  for (std::size_t at = MbfHeader::bytes; at + 1 < std::min(bytes.size(), header->file_size()); at += 2) {
    const auto x = static_cast<unsigned char>(bytes[at]);
    if (!header->grid.contains(x, static_cast<unsigned char>(bytes[at + 1]))) return false;
  }
  return bytes.size() <= 2 * header->file_size();
}

bool looks_like_rawvf(const SourceFile& file) {
  bool has_width = false;
  for (const Line& line : file.lines()) {
    const std::string key = rawvf_field(line.text).key;
    if (key == "rawvf_version" || (key == "board" && has_width)) return true;
    has_width = has_width || key == "width";
  }
  return false;
}

FileKind kind_of_text(const SourceFile& file) {
  if (looks_like_rawvf(file)) return FileKind::rawvf;
  const std::vector<Line> rows = content_rows(file);
  if (rows.empty()) return FileKind::unknown;
  if (is_position_header(rows[0].text)) return FileKind::position;
  if (const auto size = integer_pair(rows[0].text); size && rows.size() >= 2 && integer_pair(rows[1].text)) {
    const auto board =
        without_trailer({rows.begin() + 2, rows.end()}, std::max<std::int64_t>(size->first, 1), size->second, "01");
    if (mostly(board, digits_of, "01")) return FileKind::uci;
  }
  const bool has_walls = std::ranges::any_of(rows, [](const Line& row) { return row.text.starts_with('|'); });
  return !has_walls && mostly(plain_rows(file), symbols_of, "*.") ? FileKind::plain : FileKind::unknown;
}

}  // namespace

bool has_mbf_length(std::string_view bytes) {
  const std::optional<MbfHeader> header = mbf_header(bytes);
  if (!header || header->file_size() > bytes.size()) return false;
  const auto is_control = [](char byte) {
    return static_cast<unsigned char>(byte) < ' ' && whitespace.find(byte) == whitespace.npos;
  };
  const std::string_view rest = bytes.substr(header->file_size());
  return rest.empty() ||
         (std::ranges::none_of(rest, is_control) && begins_as_mbf(bytes.substr(0, header->file_size())));
}

FileKind kind_of(const SourceFile& file) {
  if (is_binary(file) && has_mbf_length(file.bytes())) return FileKind::mbf;
  if (const FileKind kind = kind_of_text(file); kind != FileKind::unknown) return kind;
  const bool mbf =
      begins_as_mbf(file.bytes()) && (is_binary(file) || mbf_header(file.bytes())->file_size() == file.bytes().size());
  return mbf ? FileKind::mbf : FileKind::unknown;
}

}  // namespace arena::games::minesweeper
