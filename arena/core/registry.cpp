#include "arena/core/registry.hpp"

#include <fmt/core.h>

#include "arena/core/errors.hpp"
#include "arena/core/mapped.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/suggest.hpp"
#include "arena/core/text_protocol.hpp"

namespace arena {

std::unique_ptr<TextProtocol> Game::text_protocol() const { return nullptr; }

std::unique_ptr<Episode> Game::start(const Instance& /*instance*/, const Settings& /*settings*/) const {
  throw std::logic_error(info().id + " has only matches");
}

std::vector<std::string> GameRegistry::ids() const {
  return mapped(games_, [](const auto& game) { return game->info().id; });
}

const Game* GameRegistry::find(std::string_view id) const {
  for (const auto& game : games_) {
    if (game->info().id == id) return game.get();
  }
  return nullptr;
}

const Game& GameRegistry::get(std::string_view id) const {
  if (const Game* game = find(id)) return *game;
  throw InputError(not_found("game", id, ids()));
}

const Game& GameRegistry::outside(const std::string& key, const std::function<std::unique_ptr<Game>()>& open) const {
  std::unique_ptr<Game>& game = outside_[key];
  if (!game) game = open();
  return *game;
}

void GameRegistry::refuse_foreign(const Game& game, const SourceFile& file) const {
  if (game.recognises(file)) return;
  for (const auto& other : games_) {
    if (other->recognises(file)) {
      file.fail(0, fmt::format("this looks like a {} file, not a {} one", other->info().id, game.info().id));
    }
  }
}

}  // namespace arena
