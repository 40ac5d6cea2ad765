#include "arena/micromouse/web/scene.hpp"

#include <map>
#include <set>

#include "arena/mms/best_run.hpp"
#include "arena/mms/colours.hpp"
#include "arena/mms/rules.hpp"
#include "arena/mms/tools.hpp"
#include "arena/mms/trace.hpp"

namespace arena::games::mms {

/// Embedded from viewer.js.
std::string_view embedded_viewer();

namespace {

using micromouse::place_json;

constexpr std::size_t most_movements = 200'000, most_changes = 200'000;
/// Finding the cheapest run of a larger maze takes too long to do for every replay.
constexpr int most_cells_routed = 64 * 64;

/// One kind of a program's drawing. Programs redraw every cell after every move, so only net changes are kept.
class Layer {
 public:
  /// An empty value clears the place.
  void set(HalfCell place, const std::string& value) {
    const Key key{place.x, place.y};
    touched_.insert(key);
    now_[key] = value;
  }

  void clear() {
    for (const auto& [key, value] : now_) touched_.insert(key);
    now_.clear();
  }

  /// Notes what has changed since the last call, as [time, x, y, value].
  void commit(std::size_t time) {
    for (const Key& key : std::exchange(touched_, {})) {
      const auto found = now_.find(key);
      const std::string value = found != now_.end() ? found->second : "";
      if (std::exchange(shown_[key], value) == value || ++count_ > most_changes) continue;
      changes_.push(JsonText::array({time, key.first, key.second, value}));
    }
  }

  const JsonText& changes() const { return changes_; }
  bool overflowed() const { return count_ > most_changes; }

 private:
  using Key = std::pair<int, int>;

  std::map<Key, std::string> now_;
  std::map<Key, std::string> shown_;
  std::set<Key> touched_;
  JsonText changes_ = JsonText::array();
  std::size_t count_ = 0;
};

/// "#rrggbb"; empty for a letter that names no colour.
std::string colour_of(std::string_view letter) {
  for (const auto& [name, tint] : colours) {
    if (letter.starts_with(name)) return std::string(tint.colour);
  }
  return {};
}

JsonText drawing_json(const std::vector<Mark>& marks) {
  Layer walls;
  Layer tints;
  Layer texts;
  for (auto mark = marks.begin(); mark != marks.end(); ++mark) {
    if (!mark->cell) {
      (mark->kind == Mark::Kind::text ? texts : tints).clear();
    } else if (mark->kind == Mark::Kind::text) {
      texts.set(middle_of(*mark->cell), mark->value);
    } else if (mark->kind != Mark::Kind::colour) {
      walls.set(edge_of(*mark->cell, mark->side), mark->kind == Mark::Kind::set_wall ? "wall" : "");
    } else if (const std::string colour = colour_of(mark->value); colour.empty() == mark->value.empty()) {
      tints.set(middle_of(*mark->cell), colour);
    }
    if (mark + 1 != marks.end() && mark[1].time == mark->time) continue;
    for (Layer* layer : {&walls, &tints, &texts}) layer->commit(mark->time);
  }
  return JsonText::object({{"walls", walls.changes()},
                           {"colours", tints.changes()},
                           {"texts", texts.changes()},
                           {"cut", walls.overflowed() || tints.overflowed() || texts.overflowed()}});
}

JsonText movements_json(const std::vector<Movement>& movements) {
  JsonText list = JsonText::array();
  for (const Movement& movement : movements) {
    const Pose to = movement.to;
    list.push(
        JsonText::array({static_cast<int>(movement.kind), to.place.x, to.place.y, to.heading, movement.crashed ? 1 : 0,
                         movement.total_cost, movement.best_cost, movement.score, movement.action}));
  }
  return list;
}

JsonText cheapest_run_json(const Maze& maze, const Settings& settings) {
  if (maze.cell_count() > most_cells_routed) return {};
  const BestRuns runs(maze, rules_for(maze, settings).unit);
  JsonText route = JsonText::array({place_json(Pose{}.place)});
  for (const Manoeuvre& manoeuvre : runs.best_run()) route.push(place_json(manoeuvre.to.place));
  return JsonText::object({{"cost", runs.cost_from(runs.best_pose_in(maze.start()))}, {"route", route}});
}

}  // namespace

std::string_view MmsTools::viewer_script() const { return embedded_viewer(); }

std::string MmsTools::scene_json(const Playthrough& playthrough) const {
  const Trace trace = trace_of(playthrough);
  if (trace.movements.size() > most_movements) return "null";
  JsonText sightings = JsonText::array();
  for (const auto& [time, wall] : trace.sightings) sightings.push(JsonText::array({time, wall.x, wall.y}));
  return JsonText::object({{"maze", micromouse::maze_json(trace.maze)},
                           {"movements", movements_json(trace.movements)},
                           {"bestRun", JsonText::array({trace.best_begin, trace.best_end})},
                           {"sightings", sightings},
                           {"drawing", drawing_json(trace.marks)},
                           {"cheapestRun", cheapest_run_json(trace.maze, playthrough.settings)}})
      .text();
}

}  // namespace arena::games::mms
