// Any bytes as a file of every game: each reads it or refuses it, and what it reads can be played, written and drawn.
#include <cstdint>

#include "arena/builtin_games.hpp"
#include "arena/core/errors.hpp"
#include "arena/core/game_tools.hpp"
#include "arena/core/source_file.hpp"

namespace {

using namespace arena;

template <class Use>
void unless_refused(Use use) {
  try {
    use();
  } catch (const InputError&) {
    return;
  }
}

void read_play_and_write(const Game& game, const SourceFile& file, const Settings& settings) {
  const Instance instance{"fuzz", game.read(file)};
  if (!game.skip_reason(instance, settings)) game.start_match(instance, settings)->briefing_for(0);
  for (const std::string& format : game.info().file_formats) {
    std::string written;
    unless_refused([&] { written = game.write(instance, settings, format).content; });
    try {
      if (!written.empty()) game.read(SourceFile(format, written));
    } catch (const InputError& error) {
      throw std::logic_error(std::string("a file that we wrote was refused: ") + error.what());
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const GameRegistry games = builtin_games();
  const SourceFile file("fuzz", std::string(data, data + size));
  for (const auto& game : games.all()) {
    const Settings settings = complete_settings(*game, {});
    game->recognises(file);
    unless_refused([&] { read_play_and_write(*game, file, settings); });
    unless_refused([&] { game->tools()->show(file, nullptr, {size % 2 == 0 ? "text" : "svg", false, settings, {}}); });
  }
  return 0;
}
