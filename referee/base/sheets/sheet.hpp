#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace arena::referee {

/// A cell's number, with a decimal point or a decimal comma.
std::optional<double> parse_decimal(std::string text);

/// A CSV file as a spreadsheet saves it: any of `decode_text`'s encodings, with commas, semicolons or tabs.
/// It keeps each cell's bytes, so that writing it back changes only the cells that were set.
class Sheet {
 public:
  /// Throws `InputError` for a workbook, or a quote that is never closed.
  Sheet(std::string path, std::string_view bytes);

  const std::string& path() const { return path_; }
  char delimiter() const { return delimiter_; }
  std::size_t rows() const { return rows_.size(); }
  std::size_t columns(std::size_t row) const { return rows_[row].cells.size(); }
  /// The line on which the row begins, from 1.
  std::size_t line(std::size_t row) const { return rows_[row].line; }
  /// UTF-8, without quotes or surrounding spaces. Empty beyond the row's end.
  std::string text(std::size_t row, std::size_t column) const;

  void set(std::size_t row, std::size_t column, std::string_view text);
  /// Adds an empty column to every row that reaches so far.
  void insert_column(std::size_t column);

  /// In the encoding that it came in, except that UTF-16 becomes UTF-8.
  std::string bytes() const;

 private:
  struct Row {
    std::size_t line = 0;
    std::vector<std::string> cells;
    std::string ending;
  };

  void parse(std::string_view rest, std::size_t line);

  std::string path_;
  /// A byte order mark and Excel's "sep=" line.
  std::string preamble_;
  char delimiter_ = ',';
  std::vector<Row> rows_;
};

}  // namespace arena::referee
