#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arena::referee {

/// Whether `descriptor` is a terminal and the user has not set NO_COLOR.
bool wants_colour(int descriptor);

struct TerminalSize {
  int columns = 80;
  int rows = 24;
};
TerminalSize terminal_size(int descriptor);

/// Writes a result to stdout as it is. Throws if that fails, as on a full disk.
void print_result(std::string_view text);

/// Writes a line to stderr. Any text is safe.
void print_note(std::string_view text);
void print_warning(std::string_view text);

/// `word` as one word of a shell command.
std::string shell_quoted(std::string_view word);
std::string shell_command(const std::vector<std::string>& words);

}  // namespace arena::referee
