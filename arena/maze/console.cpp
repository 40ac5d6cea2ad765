#include "arena/maze/console.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/maze/answer_text.hpp"
#include "arena/maze/draw_text.hpp"
#include "arena/maze/messages.hpp"

namespace arena::games::maze {
namespace {

constexpr std::array<std::string_view, 3> prompts = {
    "Type a path from start to finish, or nothing if there is none.",
    "Type a shortest path, or nothing if there is none. = copies your first.",
    "Type the rooms of one colour, or nothing if two colours are not enough.",
};
constexpr std::string_view help = "Space: next room   Enter: next list   Backspace: undo   arrows: scroll";
/// The headline, the prompt, the three lists, the help and two blank lines.
constexpr int rows_of_words = 8;
constexpr int columns_a_scroll = 4, rows_a_scroll = 2;

class TypedAnswer final : public Console {
 public:
  void observe(std::string_view observation) override { maze_ = decode_observation(observation); }

  std::string screen(int columns, int rows, bool colour) const override {
    Canvas page;
    page.put(0, 0, headline(maze_), "1");
    page.paste(0, 2, view(columns, std::max(1, rows - rows_of_words)));
    const int top = page.height() + 1;
    page.put(0, top, prompts[part_]);
    for (const Part part : all_parts) {
      const std::string label = fmt::format("{} {:<9}", part == part_ ? '>' : ' ', part_names[part]);
      const std::string list = typed_[part] + (part == part_ ? "_" : "");
      const std::size_t room = std::max(1, columns - static_cast<int>(label.size()));
      page.put(0, top + 1 + static_cast<int>(part), label + list.substr(list.size() - std::min(list.size(), room)),
               part == part_ ? "1" : "");
    }
    page.put(0, page.height(), help, "2");
    return page.cropped(0, std::max(0, page.height() - rows), columns, rows).text(colour);
  }

  std::optional<std::string> press(int key) override {
    if (key == key_enter && part_ == coloring) return encode_action(answer());
    if (key == key_enter) {
      part_ = all_parts[part_ + 1];
    } else if (key >= key_up) {
      scroll(key);
    } else {
      edit(key);
    }
    return std::nullopt;
  }

 private:
  void edit(int key) {
    std::string& list = typed_[part_];
    // A minus sign lets a list end with -1, as it does in a file.
    if ((key >= '0' && key <= '9') || key == '-') list += static_cast<char>(key);
    if (key == ' ' || key == ',') list += ' ';
    if (key == '=' && part_ == bfs) list = typed_[dfs];
    if (key != key_backspace) return;
    if (!list.empty()) {
      list.pop_back();
    } else if (part_ != dfs) {
      part_ = all_parts[part_ - 1];
    }
  }

  void scroll(int key) {
    if (key == key_right) left_ += columns_a_scroll;
    if (key == key_left) left_ -= columns_a_scroll;
    if (key == key_down) top_ += rows_a_scroll;
    if (key == key_up) top_ -= rows_a_scroll;
    left_ = std::clamp(left_, 0, furthest_left_);
    top_ = std::clamp(top_, 0, furthest_top_);
  }

  Answer answer() const {
    Answer answer;
    for (const Part part : all_parts) answer[part] = parse_answer(typed_[part] + " -1").answer.front();
    return answer;
  }

  Canvas view(int columns, int rows) const {
    const std::optional<Canvas> picture = draw_numbered(maze_, marks_of(maze_, answer(), part_), part_);
    if (!picture) {
      Canvas notice;
      notice.put(0, 0, "(too large to draw as text)");
      return notice;
    }
    furthest_left_ = std::max(0, picture->width() - columns);
    furthest_top_ = std::max(0, picture->height() - rows);
    return picture->cropped(std::min(left_, furthest_left_), std::min(top_, furthest_top_), columns, rows);
  }

  Maze maze_;
  std::array<std::string, 3> typed_;
  Part part_ = dfs;
  int left_ = 0;
  int top_ = 0;
  /// How far the last screen could scroll. Only `screen` is told the terminal's size.
  mutable int furthest_left_ = 0;
  mutable int furthest_top_ = 0;
};

}  // namespace

std::unique_ptr<Console> make_console() { return std::make_unique<TypedAnswer>(); }

}  // namespace arena::games::maze
