#include "arena/minesweeper/generators/generators.hpp"

#include <fmt/core.h>

#include <array>

#include "arena/core/errors.hpp"
#include "arena/core/keyed_stream.hpp"
#include "arena/core/text.hpp"
#include "arena/minesweeper/rules/deal.hpp"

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

std::optional<Level> level_named(std::string_view name) {
  if (const auto* level = std::ranges::find(levels, name, &Level::name); level != levels.end()) return *level;
  const std::size_t by = name.find('x');
  const std::size_t slash = name.find('/', by);
  if (slash == std::string_view::npos) return std::nullopt;
  const auto width = parse_integer(name.substr(0, by));
  const auto height = parse_integer(name.substr(by + 1, slash - by - 1));
  const auto mines = parse_integer(name.substr(slash + 1));
  if (!width || !height || !mines) return std::nullopt;
  return Level{name, *width, *height, *mines};
}

}  // namespace

std::optional<Generator> generator_named(std::string_view name) {
  const std::optional<Level> level = level_named(name);
  if (!level) return std::nullopt;
  if (const auto problem = size_problem(level->width, level->height)) {
    throw InputError(fmt::format("{}: {}", name, *problem));
  }
  const Grid grid{static_cast<int>(level->width), static_cast<int>(level->height)};
  const int most = most_mines(grid, FirstClick::safe);
  if (level->mines < 0 || level->mines > most) {
    throw InputError(fmt::format("{}: such a board has room for 0 to {} mines", name, most));
  }
  const int mines = static_cast<int>(level->mines);
  return [=](KeyedStream& random, std::size_t) { return encode(ShuffledBoard{grid, mines, random.next_key()}); };
}

}  // namespace arena::games::minesweeper
