#include "referee/base/system/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>

#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {

bool wants_colour(int descriptor) {
  return ::isatty(descriptor) != 0 && environment_variable("NO_COLOR").empty() &&
         environment_variable("TERM") != "dumb";
}

TerminalSize terminal_size(int descriptor) {
  winsize size{};
  if (::ioctl(descriptor, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) return {};
  return {size.ws_col, size.ws_row};
}

void print_result(std::string_view text) {
  // A reader that has seen enough, such as `head`, is no error.
  if (!write_all(STDOUT_FILENO, text) && errno != EPIPE) throw_system_error("cannot write to stdout");
}

void print_note(std::string_view text) { write_all(STDERR_FILENO, printable(text) + "\n"); }

void print_warning(std::string_view text) {
  write_all(STDERR_FILENO, ansi("warning: ", "33", wants_colour(STDERR_FILENO)) + printable(text) + "\n");
}

std::string shell_quoted(std::string_view word) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("_-+./:=@,").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

std::string shell_command(const std::vector<std::string>& words) {
  std::vector<std::string> quoted(words.size());
  std::ranges::transform(words, quoted.begin(), shell_quoted);
  return join(quoted, " ");
}

}  // namespace arena::referee
