#include "collection.hpp"

#include <algorithm>
#include <bit>
#include <fstream>
#include <iterator>
#include <map>
#include <numeric>

#include "arena/core/errors.hpp"
#include "arena/core/source_file.hpp"
#include "arena/micromouse/episode.hpp"
#include "arena/micromouse/maze_files.hpp"
#include "arena/micromouse/routes.hpp"

namespace arena::micromouse::workshop {
namespace {

namespace game = games::micromouse;

/// Two mazes are one family if they differ in at most this share of their edges: 72 in a classic maze.
constexpr double family_difference = 0.15;

bool nearly_repeat(const Maze& a, const Maze& b) {
  if (a.width() != b.width() || a.height() != b.height()) return false;
  int sides = 0;
  for (int cell = 0; cell < a.cell_count(); ++cell)
    sides += std::popcount(a.open_sides_at(cell) ^ b.open_sides_at(cell));
  const int inner_edges = 2 * a.cell_count() - a.width() - a.height();
  return sides <= 2 * family_difference * inner_edges;
}

}  // namespace

Collection read_collection(const std::filesystem::path& folder) {
  if (!std::filesystem::is_directory(folder)) throw InputError(folder.string(), 0, "this is not a folder");
  std::vector<std::filesystem::path> paths{std::filesystem::recursive_directory_iterator(folder), {}};
  std::ranges::sort(paths);
  Collection collection;
  for (const std::filesystem::path& path : paths) {
    if (!std::filesystem::is_regular_file(path)) continue;
    std::ifstream bytes(path, std::ios::binary);
    if (!bytes) throw InputError(path.string(), 0, "this file cannot be read");
    const SourceFile file(path.string(), {std::istreambuf_iterator<char>(bytes), {}});
    if (!game::looks_like_maze(file)) continue;
    const Maze maze = game::read_maze(file);
    if (game::Routes(maze).steps_from(maze.start()).value_or(0) > 0) collection.push_back({path.stem().string(), maze});
  }
  if (collection.empty()) throw InputError(folder.string(), 0, "this folder holds no solvable maze");
  deal_into_folds(collection);
  return collection;
}

void deal_into_folds(Collection& collection) {
  std::vector<int> families(collection.size());
  std::iota(families.begin(), families.end(), 0);
  for (std::size_t later = 0; later < collection.size(); ++later) {
    for (int view = 0; view < view_count; ++view) {
      const Maze turned = view_of(collection[later].maze, view);
      for (std::size_t earlier = 0; earlier < later; ++earlier) {
        if (!nearly_repeat(turned, collection[earlier].maze)) continue;
        std::ranges::replace(families, int{families[later]}, int{families[earlier]});
      }
    }
  }
  std::map<int, int> folds;
  for (std::size_t index = 0; index < collection.size(); ++index) {
    collection[index].fold = folds.emplace(families[index], folds.size() % fold_count).first->second;
  }
}

Maze view_of(const Maze& maze, int view) {
  const bool transposed = (view & 1) != 0;
  const auto image = [&](game::Cell cell) {
    if ((view & 2) != 0) cell.x = maze.width() - 1 - cell.x;
    if ((view & 4) != 0) cell.y = maze.height() - 1 - cell.y;
    return transposed ? game::Cell{cell.y, cell.x} : cell;
  };
  Maze turned = transposed ? Maze(maze.height(), maze.width()) : Maze(maze.width(), maze.height());
  for (const game::Cell cell : maze.cells()) {
    for (const game::Direction side : game::directions) {
      if (!maze.is_open(cell, side)) continue;
      const auto leads_there = [&](game::Direction way) { return image(cell).step(way) == image(cell.step(side)); };
      turned.open(image(cell), *std::ranges::find_if(game::directions, leads_there));
    }
  }
  std::vector<game::Cell> goals;
  std::ranges::transform(maze.goals(), std::back_inserter(goals), image);
  turned.set_goals(goals);
  turned.set_start(image(maze.start()));
  return turned;
}

Senses senses_at(const Maze& maze, Cell cell) {
  const game::Cell here{cell.x, cell.y};
  Senses senses{.cell = cell,
                .run = 1,
                .on_goal = maze.is_goal(here),
                .on_start = here == maze.start(),
                .start = {maze.start().x, maze.start().y}};
  for (int side = 0; side < 4; ++side) senses.open_cells[side] = maze.open_cells(here, game::directions[side]);
  return senses;
}

Briefing briefing_for(const Maze& maze, bool goal_hidden) {
  Briefing briefing;
  Protocol::read_briefing(game::MouseEpisode(maze, goal_hidden).briefing(), briefing);
  return briefing;
}

}  // namespace arena::micromouse::workshop
