#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "arena/core/game.hpp"

namespace arena {

/// The games that a program knows. The referee learns of games in no other way.
class GameRegistry {
 public:
  void add(std::unique_ptr<Game> game) { games_.push_back(std::move(game)); }

  const std::vector<std::unique_ptr<Game>>& all() const { return games_; }
  std::vector<std::string> ids() const;

  /// Null if there is none.
  const Game* find(std::string_view id) const;
  /// Throws `InputError` with the nearest id.
  const Game& get(std::string_view id) const;

  /// The game from outside that is known as `key`, which `open` makes on first use. It is not among `all`.
  /// Unlike the other calls, this is for one thread at a time.
  const Game& outside(const std::string& key, const std::function<std::unique_ptr<Game>()>& open) const;

  /// Throws an `InputError` that names the right game if `file` looks like another's and not like one of `game`'s.
  void refuse_foreign(const Game& game, const SourceFile& file) const;

 private:
  std::vector<std::unique_ptr<Game>> games_;
  mutable std::map<std::string, std::unique_ptr<Game>> outside_;
};

}  // namespace arena
