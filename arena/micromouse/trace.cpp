#include "arena/micromouse/trace.hpp"

#include "arena/micromouse/episode.hpp"
#include "arena/micromouse/instance.hpp"
#include "arena/micromouse/setup.hpp"

namespace arena::games::micromouse {

Trace trace_of(const Playthrough& playthrough) {
  const Setup setup(playthrough.settings);
  Trace trace{setup.applied_to(maze_of(playthrough.instance)), {}};
  MouseEpisode episode(trace.maze, setup.goal_hidden());
  for (const std::string& action : playthrough.actions) {
    if (episode.outcome()) break;
    const Cell from = episode.cell();
    episode.apply(action);
    if (episode.steps() > std::ssize(trace.steps)) {
      trace.steps.push_back({episode.run(), from, episode.last_move(), episode.cell()});
    }
  }
  return trace;
}

}  // namespace arena::games::micromouse
