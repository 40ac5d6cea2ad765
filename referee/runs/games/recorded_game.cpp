#include "referee/runs/games/recorded_game.hpp"

#include <fmt/core.h>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"
#include "referee/runs/games/drawings.hpp"
#include "referee/runs/games/menu_console.hpp"

namespace arena::referee {
namespace {

/// Discarded if it is not JSON. Writing a value out is recursive, so an agent's may not be deep.
Json parse_shallow(std::string_view text) {
  constexpr int deepest = 64;
  bool too_deep = false;
  const auto keep = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    too_deep = too_deep || depth > deepest;
    return !too_deep;
  };
  Json value = Json::parse(text, keep, false);
  return too_deep ? Json(Json::value_t::discarded) : value;
}

}  // namespace

void RecordedGame::refuse_without_code() const {
  throw InputError(fmt::format("a run folder does not hold the rules of {}", info().id));
}

std::string RecordedGame::read(const SourceFile& /*file*/) const { refuse_without_code(); }

WrittenFile RecordedGame::write(const Instance& /*instance*/, const Settings& /*settings*/,
                                std::string_view /*format*/) const {
  refuse_without_code();
}

std::optional<Generator> RecordedGame::generator(std::string_view /*name*/) const { refuse_without_code(); }

std::unique_ptr<Match> RecordedGame::start_match(const Instance& /*instance*/, const Settings& /*settings*/) const {
  refuse_without_code();
}

std::string RecordedGame::action_json(std::string_view action) const {
  const Json value = parse_shallow(action);
  return dumped(value.is_discarded() ? Json{{"unreadable", excerpt(action, 200)}} : value);
}

ToolResult RecordedGame::show(const SourceFile& file, const SourceFile* answer, const ToolRequest& request) const {
  if (answer != nullptr) throw InputError(info().id + " has no answer files");
  const std::unique_ptr<Match> match = start_match({"", read(file)}, request.settings);
  const Playthrough opening{.drawings = match->drawings_for(0)};
  if (opening.drawings.empty()) throw InputError(info().id + " has no `draw`");
  return {draw_replay(opening, request)};
}

ToolResult RecordedGame::solve(const SourceFile& /*file*/, const ToolRequest& /*request*/) const {
  throw InputError(info().id + " has no solver; 'arena run' plays its agents");
}

std::string RecordedGame::draw_replay(const Playthrough& playthrough, const ToolRequest& request) const {
  const Drawing drawing = latest_drawing(playthrough);
  if (request.format == "svg") return drawing.svg();
  if (drawing.own_actions == playthrough.actions.size() || playthrough.drawings.empty()) return drawing.text();
  return fmt::format("The nearest drawing that was kept is of step {}:\n{}", drawing.own_actions, drawing.text());
}

std::unique_ptr<Console> RecordedGame::console(std::string_view briefing) const {
  return make_menu_console(briefing, description_.open_actions);
}

std::string_view RecordedGame::viewer_script() const { return drawings_viewer(); }

std::string RecordedGame::scene_json(const Playthrough& playthrough) const { return drawings_scene(playthrough); }

std::string RecordedGame::action_from(std::string_view json) const {
  const Json line = parse_shallow(json);
  if (!line.is_object() || !line.contains("action")) {
    throw InputError(R"(in this game an answer is {"action": ...}, with one of the observation's "actions")");
  }
  return dumped(line["action"]);
}

}  // namespace arena::referee
