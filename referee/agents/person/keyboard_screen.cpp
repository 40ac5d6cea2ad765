#include "referee/agents/person/keyboard_screen.hpp"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "arena/core/game_tools.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/interruption.hpp"

namespace arena::referee {
namespace {

constexpr std::string_view enter_screen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view leave_screen = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
constexpr std::array fatal_signals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
constexpr int ctrl_c = 3;
constexpr int ctrl_d = 4;
constexpr int escape = 27;
constexpr int no_input = -2;

/// A signal handler can reach nothing but a global.
termios original_mode;

void restore() {
  write_all(STDOUT_FILENO, leave_screen);
  ::tcsetattr(STDIN_FILENO, TCSAFLUSH, &original_mode);
}

void restore_and_end(int number) {
  restore();
  end_abruptly(128 + number);
}

/// A byte, `resized`, or `no_input` at the end or after `patience_ms`.
int next_byte(int patience_ms) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  const int ready = ::poll(&input, 1, patience_ms);
  if (ready < 0 && errno == EINTR) return KeyboardScreen::resized;
  unsigned char byte = 0;
  return ready > 0 && ::read(STDIN_FILENO, &byte, 1) == 1 ? byte : no_input;
}

/// The arrow that an escape sequence stands for, or `escape` for any other.
int rest_of_sequence() {
  constexpr int between_bytes_ms = 50;
  int byte = next_byte(between_bytes_ms);
  if (byte != '[' && byte != 'O') return escape;
  do {
    byte = next_byte(between_bytes_ms);
  } while (byte >= '0' && byte <= '?');
  constexpr std::array arrows = {key_up, key_down, key_right, key_left};
  return byte >= 'A' && byte <= 'D' ? arrows[byte - 'A'] : escape;
}

}  // namespace

KeyboardScreen::KeyboardScreen()
    : interactive_(::isatty(STDOUT_FILENO) != 0 && ::tcgetattr(STDIN_FILENO, &original_mode) == 0) {
  if (!interactive_) return;
  for (const int number : fatal_signals) std::signal(number, restore_and_end);
  std::signal(SIGWINCH, [](int) {});
  termios raw = original_mode;
  raw.c_lflag &= ~(ICANON | ECHO | ISIG);
  raw.c_iflag &= ~IXON;
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  ::tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  write_all(STDOUT_FILENO, enter_screen);
}

KeyboardScreen::~KeyboardScreen() {
  if (!interactive_) return;
  restore();
  for (const int number : fatal_signals) std::signal(number, SIG_DFL);
  catch_interruptions();
}

void KeyboardScreen::draw(const std::string& screen) const {
  if (!interactive_) return;
  // Writing over the last screen, rather than clearing it first, does not flicker.
  std::string output = "\x1b[H";
  for (const char letter : std::string_view(screen).substr(0, screen.find_last_not_of('\n') + 1)) {
    output += letter == '\n' ? std::string("\x1b[K\n") : std::string(1, letter);
  }
  write_all(STDOUT_FILENO, output + "\x1b[J");
}

std::optional<int> KeyboardScreen::key(bool q_leaves) const {
  const int byte = next_byte(-1);
  if (byte == no_input || byte == ctrl_c || byte == ctrl_d || (q_leaves && byte == 'q')) return std::nullopt;
  if (byte == escape) return rest_of_sequence();
  if (byte == '\r') return key_enter;
  return byte == '\b' ? key_backspace : byte;
}

}  // namespace arena::referee
