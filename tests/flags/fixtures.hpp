#pragma once

#include <gmock/gmock.h>

#include <array>

#include "arena/core/source_file.hpp"
#include "arena/flags/match.hpp"
#include "arena/flags/messages.hpp"
#include "tests/support/games.hpp"

namespace arena::games::flags {

/// Mines at (0,0), (1,0) and (0,2). The three columns on the right are one flood.
inline const std::string three_mines = "**...\n.....\n*....\n";

inline std::string at(int x, int y, const std::string& note = "") { return encode(Action{x, y, note}); }

class FlagsTest : public testing::Test {
 protected:
  Instance instance_of(const std::string& text) const { return {"board", game->read(SourceFile("board", text))}; }
  void send(const std::string& action) { match->play(std::array{Ply(action)}); }
  std::size_t mover() const { return match->movers().front(); }

  const std::unique_ptr<Game> game = make_game();
  std::unique_ptr<Match> match = game->start_match(instance_of(three_mines), {});
};

}  // namespace arena::games::flags
