#include "arena/maze/answer_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "arena/core/text.hpp"
#include "arena/maze/maze_file.hpp"
#include "arena/maze/messages.hpp"
#include "arena/maze/words.hpp"

namespace arena::games::maze {
namespace {

constexpr std::string_view terminator = "-1";

struct List {
  Rooms rooms;
  /// The first word that is no number.
  std::string_view garble;
  bool terminated = false;
};

/// Up to `most` lists, each ended by the terminator or, with `by_line`, by the end of its line.
std::vector<List> split_lists(std::string_view text, std::size_t most, bool by_line) {
  std::vector<List> lists;
  Words words(text);
  std::size_t line = 0;
  for (std::string_view word = words.take(); !word.empty(); word = words.take()) {
    const bool new_line = std::exchange(line, words.line()) != words.line();
    if (lists.empty() || lists.back().terminated || (by_line && new_line)) {
      if (lists.size() == most) break;
      lists.emplace_back();
    }
    List& list = lists.back();
    const std::optional<std::int64_t> number = parse_integer(word);
    if (word == terminator) {
      list.terminated = true;
    } else if (number && std::in_range<Room>(*number)) {
      list.rooms.push_back(static_cast<Room>(*number));
    } else if (list.garble.empty()) {
      list.garble = word;
    }
  }
  return lists;
}

/// Whether no maze could make the list right.
bool is_hopeless(const List& list) {
  Rooms sorted = list.rooms;
  std::sort(sorted.begin(), sorted.end());
  return !list.garble.empty() || std::adjacent_find(sorted.begin(), sorted.end()) != sorted.end();
}

/// A list that lacks its terminator swallows the next. Where that has plainly happened, three lines tell them apart.
std::vector<List> find_lists(std::string_view text) {
  std::vector<List> lists = split_lists(text, all_parts.size(), false);
  if (lists.size() == all_parts.size() || std::none_of(lists.begin(), lists.end(), is_hopeless)) return lists;
  std::vector<List> lines = split_lists(text, all_parts.size() + 1, true);
  return lines.size() == all_parts.size() ? lines : lists;
}

class Mzsolve final : public TextProtocol {
 public:
  Input input_for(std::string_view observation) override {
    return {.text = write_maze(decode_observation(observation)), .last = true};
  }

  std::optional<std::string> take_action(std::string_view& output, bool ended, std::string& log) override {
    if (!has_all_lists(output) && !ended) return std::nullopt;
    const ParsedAnswer parsed = parse_answer(std::exchange(output, {}));
    for (const std::string& remark : parsed.remarks) log += remark + '\n';
    return encode_action(parsed.answer);
  }

 private:
  /// Looks at each whole line once, so that a long answer that comes in pieces takes linear time.
  bool has_all_lists(std::string_view output) {
    const std::size_t last_break = output.substr(searched_).rfind('\n');
    const std::size_t lines_end = last_break == std::string_view::npos ? counted_ : searched_ + last_break;
    Words words(output.substr(counted_, lines_end - counted_));
    for (std::string_view word = words.take(); !word.empty(); word = words.take()) {
      if (word == terminator) ++terminators_;
    }
    counted_ = lines_end;
    searched_ = output.size();
    return terminators_ >= all_parts.size();
  }

  /// How much of the output has been searched for line ends, and how much for terminators.
  std::size_t searched_ = 0;
  std::size_t counted_ = 0;
  std::size_t terminators_ = 0;
};

}  // namespace

ParsedAnswer parse_answer(std::string_view text) {
  std::vector<List> lists = find_lists(text);
  ParsedAnswer parsed;
  for (const Part part : all_parts) {
    const std::string_view name = part_names[part];
    if (part >= lists.size()) {
      parsed.remarks.push_back(fmt::format("the answer ends before the {} list", name));
    } else if (!lists[part].garble.empty()) {
      parsed.remarks.push_back(
          fmt::format("the {} list holds '{}', which is not a room number", name, excerpt(lists[part].garble)));
    } else if (!lists[part].terminated) {
      parsed.remarks.push_back(fmt::format("the {} list does not end with -1", name));
    } else {
      parsed.answer[part] = std::move(lists[part].rooms);
    }
  }
  return parsed;
}

std::string write_answer(const Answer& answer) {
  std::string text;
  for (const std::optional<Rooms>& list : answer) {
    for (const Room room : *list) (text += std::to_string(room)) += ' ';
    (text += terminator) += '\n';
  }
  return text;
}

std::unique_ptr<TextProtocol> make_text_protocol() { return std::make_unique<Mzsolve>(); }

}  // namespace arena::games::maze
