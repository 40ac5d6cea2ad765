#include "referee/runs/games/menu_console.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/json.hpp"
#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

std::string bare(const Json& value) { return printable(value.is_string() ? value.get<std::string>() : dumped(value)); }

/// A list of rows is most likely a board, and gets a line for each.
std::string members_text(const Json& object) {
  const auto is_row = [](const Json& item) { return item.is_string() || item.is_array(); };
  std::string text;
  for (const auto& [key, value] : object.items()) {
    if (key == "actions") continue;
    const bool is_board = value.is_array() && value.size() > 2 && std::ranges::all_of(value, is_row);
    text += printable_line(key) + (is_board ? ":\n" : ": " + bare(value) + "\n");
    for (const Json& row : is_board ? value : Json::array()) text += "  " + bare(row) + "\n";
  }
  return text;
}

class MenuConsole final : public Console {
 public:
  MenuConsole(std::string_view briefing, bool open_actions)
      : briefing_(members_text(Json::parse(briefing))), open_actions_(open_actions) {}

  void observe(std::string_view observation) override {
    const Json seen = Json::parse(observation);
    observation_ = members_text(seen);
    actions_ = seen.at("actions");
    chosen_ = std::min(chosen_, actions_.size() - 1);
  }

  std::string screen(int columns, int /*rows*/, bool colour) const override {
    constexpr std::size_t shown_before = 3;
    std::string menu = chosen_ > shown_before ? "… " : "";
    for (std::size_t index = chosen_ - std::min(chosen_, shown_before); index < actions_.size(); ++index) {
      const std::string action = excerpt(bare(actions_[index]));
      if (index > chosen_ && std::ssize(menu) + std::ssize(action) > 2 * columns) {
        menu += "…";
        break;
      }
      menu += (index == chosen_ ? ansi("[" + action + "]", "1;7", colour) : " " + action + " ") + " ";
    }
    return fmt::format("{}\n{}\n{}\n> {}\n{}\nArrows pick an action, or type one. Enter: play it   Ctrl-D: leave",
                       briefing_, observation_, menu, printable_line(typed_), remark_);
  }

  std::optional<std::string> press(int key) override {
    remark_.clear();
    if (key == key_enter) return typed_.empty() ? dumped(actions_[chosen_]) : typed_action();
    if (key == key_left || key == key_up) chosen_ = (chosen_ + actions_.size() - 1) % actions_.size();
    if (key == key_right || key == key_down) chosen_ = (chosen_ + 1) % actions_.size();
    if (key == key_backspace && !typed_.empty()) typed_.pop_back();
    if (key >= ' ' && key < key_up && key != key_backspace) typed_ += static_cast<char>(key);
    return std::nullopt;
  }

  bool takes_text() const override { return true; }

 private:
  /// A slip of the fingers is not sent, where the list shows it to be one.
  std::optional<std::string> typed_action() {
    const std::string typed(trim(std::exchange(typed_, "")));
    const Json parsed = Json::parse(typed, nullptr, false);
    for (const Json& action : actions_) {
      if (action == parsed || action == typed) return dumped(action);
    }
    if (open_actions_) return dumped(parsed.is_discarded() || actions_.front().is_string() ? Json(typed) : parsed);
    remark_ = fmt::format("'{}' is not among the actions.", excerpt(typed));
    return std::nullopt;
  }

  std::string briefing_;
  bool open_actions_;
  std::string observation_;
  Json actions_;
  std::size_t chosen_ = 0;
  std::string typed_;
  std::string remark_;
};

}  // namespace

std::unique_ptr<Console> make_menu_console(std::string_view briefing, bool open_actions) {
  return std::make_unique<MenuConsole>(briefing, open_actions);
}

}  // namespace arena::referee
