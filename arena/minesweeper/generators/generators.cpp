#include "arena/minesweeper/generators/generators.hpp"

#include <fmt/core.h>

#include <array>

#include "arena/core/errors.hpp"
#include "arena/core/keyed_stream.hpp"
#include "arena/core/text.hpp"
#include "arena/minesweeper/generators/no_guess.hpp"
#include "arena/minesweeper/solver/logic.hpp"

namespace arena::games::minesweeper {
namespace {

struct Level {
  std::string_view name;
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::int64_t mines = 0;
};

constexpr std::array<Level, 4> levels = {
    {{"beginner", 9, 9, 10}, {"beginner8", 8, 8, 10}, {"intermediate", 16, 16, 40}, {"expert", 30, 16, 99}}};

std::optional<Level> spelt_level(std::string_view name) {
  const std::size_t by = name.find('x');
  const std::size_t slash = name.find('/', by);
  if (slash == std::string_view::npos) return std::nullopt;
  const auto width = parse_integer(name.substr(0, by));
  const auto height = parse_integer(name.substr(by + 1, slash - by - 1));
  const auto mines = parse_integer(name.substr(slash + 1));
  if (!width || !height || !mines) return std::nullopt;
  return Level{name, *width, *height, *mines};
}

std::optional<Level> level_named(std::string_view name) {
  const auto* level = std::ranges::find(levels, name, &Level::name);
  return level == levels.end() ? spelt_level(name) : *level;
}

/// A suffix that asks for boards with a start cell from which no guess is needed.
struct Variant {
  std::string_view suffix;
  std::optional<Board> (*search)(const Grid& grid, int mines, KeyedStream& random);
  std::string_view advice;
};

constexpr std::array<Variant, 2> variants = {
    {{"-noguess", no_guess_board, "use fewer mines"}, {"-logic", logic_puzzle, "try one mine in five or six cells"}}};

Grid checked_grid(std::string_view name, const Level& level, bool no_guess) {
  const auto refuse = [&](std::string_view cause) { throw InputError(fmt::format("{}: {}", name, cause)); };
  if (const auto problem = size_problem(level.width, level.height)) refuse(*problem);
  const Grid grid{static_cast<int>(level.width), static_cast<int>(level.height)};
  if (no_guess && grid.cells() > most_cells_for_exact_logic) {
    refuse(fmt::format("boards that need no guess are made with up to {} cells", most_cells_for_exact_logic));
  }
  const int most = most_mines(grid, no_guess ? FirstClick::opening : FirstClick::safe);
  if (level.mines < 0 || level.mines > most) refuse(fmt::format("such a board has room for 0 to {} mines", most));
  return grid;
}

}  // namespace

std::optional<BoardSize> board_size_named(std::string_view name) {
  const std::optional<Level> level = spelt_level(name);
  if (!level) return std::nullopt;
  return BoardSize{checked_grid(name, *level, false), static_cast<int>(level->mines)};
}

std::optional<Generator> generator_named(std::string_view name) {
  const auto* variant =
      std::ranges::find_if(variants, [&](const Variant& kind) { return name.ends_with(kind.suffix); });
  const bool no_guess = variant != variants.end();
  const std::optional<Level> level = level_named(name.substr(0, name.size() - (no_guess ? variant->suffix.size() : 0)));
  if (!level) return std::nullopt;
  const Grid grid = checked_grid(name, *level, no_guess);
  const int mines = static_cast<int>(level->mines);
  if (!no_guess) {
    return [=](KeyedStream& random, std::size_t) { return encode(ShuffledBoard{grid, mines, random.next_key()}); };
  }
  return [=, set = std::string(name)](KeyedStream& random, std::size_t) {
    const std::optional<Board> board = variant->search(grid, mines, random);
    if (!board) throw InputError(fmt::format("{}: found no such board; {}", set, variant->advice));
    return encode(*board);
  };
}

}  // namespace arena::games::minesweeper
