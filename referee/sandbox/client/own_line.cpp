#include "referee/sandbox/client/own_line.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/sandbox/client/staged_folder.hpp"
#include "referee/sandbox/protocol/where.hpp"

namespace arena::referee {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

/// `text` is a file's name, `separator`, a line's number, and perhaps more after a space.
std::string if_own(std::string_view text, std::string_view separator) {
  constexpr std::size_t longest_name = 100;
  const std::size_t end = text.rfind(separator);
  if (end == std::string_view::npos) return "";
  const std::string_view rest = text.substr(end + separator.size());
  const std::int64_t line = parse_integer(rest.substr(0, rest.find(' '))).value_or(0);
  const std::string file = fs::path(without_staged_paths(text.substr(0, end))).lexically_normal();
  // Python calls generated code "<string>", addr2line says "??", and no submitted file is hidden.
  if (line <= 0 || file.empty() || std::string_view("/<?.").find(file.front()) != std::string_view::npos) return "";
  return fmt::format("{}:{}", excerpt(file, longest_name), line);
}

bool is_address(std::string_view text) {
  constexpr std::size_t most_digits = 16;
  return !text.empty() && text.size() <= most_digits &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// Recursion and inlining repeat a line.
void add_place(std::vector<std::string>& places, std::string place) {
  constexpr std::size_t most_places = 4;
  if (place.empty() || places.size() == most_places || std::ranges::count(places, place) > 0) return;
  places.push_back(std::move(place));
}

}  // namespace

std::string own_line_in(std::string_view answer, const AddressReader& read_addresses) {
  std::vector<std::string_view> lines = split(answer, "\n");
  // Python lists every thread, and the one that was asked is not always the first.
  std::ranges::rotate(
      lines, std::ranges::find_if(lines, [](std::string_view line) { return line.starts_with("Current thread "); }));
  std::vector<std::string> addresses;
  std::vector<std::string> places;
  for (std::string_view line : lines) {
    if (line.starts_with("Thread ") && !places.empty()) break;
    std::string place;
    if (take_prefix(line, "  File \"")) {
      place = if_own(line, "\", line ");
    } else if (!take_prefix(line, host::stack_frame_prefix)) {
      continue;
    } else if (take_prefix(line, host::address_prefix) && is_address(line)) {
      addresses.emplace_back(line);
    } else {
      place = if_own(line, ":");
    }
    add_place(places, std::move(place));
  }
  const std::string frames = addresses.empty() || !places.empty() ? "" : read_addresses(addresses);
  for (const std::string_view frame : split(frames, "\n")) {
    // The compiler calls the submission's folder ".". The SDK's headers were staged too, so theirs are relative as
    // well.
    if (frame.starts_with("./")) add_place(places, if_own(frame, ":"));
  }
  return join(places, ", called from ");
}

}  // namespace arena::referee
