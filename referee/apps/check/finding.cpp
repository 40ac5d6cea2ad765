#include "referee/apps/check/finding.hpp"

#include <unistd.h>

#include <array>

#include "arena/core/text.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee {

void print_finding(const Finding& finding) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> labels = {
      {{"ok    ", "32"}, {"note  ", "33"}, {"FAIL  ", "1;31"}}};
  const auto& [label, style] = labels.at(static_cast<std::size_t>(finding.kind));
  std::string text = ansi(label, style, wants_colour(STDOUT_FILENO));
  for (const char letter : printable(finding.text)) {
    text += letter;
    if (letter == '\n') text.append(label.size(), ' ');
  }
  print_result(text + "\n");
}

}  // namespace arena::referee
