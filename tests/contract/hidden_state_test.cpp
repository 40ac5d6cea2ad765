// What an agent is sent does not depend on hidden state that it has not uncovered.
#include <gtest/gtest.h>

#include <set>

#include "arena/builtin_games.hpp"
#include "arena/core/source_file.hpp"

namespace arena {
namespace {

using namespace std::string_literals;

/// After `actions`, `twin` differs from `file` only in what is still hidden, and `visibly_other` in what is not.
struct Twins {
  std::string game;
  Settings settings;
  std::vector<std::string> actions;
  std::string file;
  std::string twin;
  std::string visibly_other;
};

/// A 3x3 maze whose left column is a corridor, with these lines for the rest of its top and middle rows.
std::string walled(const std::string& top, const std::string& between, const std::string& middle) {
  return "o---o---o---o\n|" + top + "|\no   o" + between + "o\n|" + middle +
         "|\no   o   o   o\n| S |       |\no---o---o---o\n";
}

std::vector<Twins> all_twins() {
  const std::string maze = walled("           ", "   o   ", "   | G     ");
  const std::string other_far_walls = walled("           ", "---o   ", "   | G |   ");
  const std::string opening_on_the_way = walled("           ", "   o   ", "     G     ");
  const std::vector<std::string> up_and_back = {"\x08\x01\x10\x01", "\x08\x03\x10\x01"};
  const std::vector<std::string> forward_and_look_right = {"\x08\x02\x10\x01", "\x08\x0B\x10\x01"};
  const std::string graph = "2 0 1 0 1 0 0\n0 (0,0) 1 -1\n1 (1,0) 0 -1\n";
  return {
      // A graph maze hides nothing but its name and the answer that may follow it in its file.
      {"maze", {}, {}, graph, graph + "0 1 -1\n0 1 -1\n0 -1\n", "2 1 0" + graph.substr(5)},
      {"micromouse", {}, up_and_back, maze, other_far_walls, opening_on_the_way},
      {"micromouse",
       {{"goal", "hidden"}},
       up_and_back,
       maze,
       walled("         G ", "   o   ", "   |       "),
       opening_on_the_way},
      {"mms", {}, forward_and_look_right, maze, other_far_walls, opening_on_the_way},
      {"minesweeper",
       {},
       {"\x0A\x01\x01"s},
       "3 5\n1 3\n0 0 0 0 1\n0 1 0 0 0\n0 0 0 0 0\n",
       "3 5\n1 3\n0 0 0 0 0\n1 0 0 0 0\n0 0 0 1 0\n",
       "3 5\n1 3\n0 0 1 0 0\n0 1 0 0 0\n0 0 0 0 0\n"},
      // One seat finds the mine at (1,0) and misses at (2,0); the other misses at (0,1).
      {"flags",
       {},
       {"\x08\x01", "\x08\x02", "\x10\x01"},
       ".*...\n...*.\n....*\n",
       ".*.*.\n.....\n..*..\n",
       ".*...\n.....\n...**\n"},
  };
}

std::vector<std::string> all_that_is_sent(const Game& game, const Twins& twins, const std::string& name,
                                          const std::string& file) {
  const Settings settings = complete_settings(game, twins.settings);
  const auto match = game.start_match({name, game.read(SourceFile(name, file))}, settings);
  std::vector<std::string> sent(game.seats(settings));
  for (std::size_t seat = 0; seat < sent.size(); ++seat) sent[seat] = match->briefing_for(seat);
  for (std::size_t turn = 0; !match->movers().empty(); ++turn) {
    for (const std::size_t seat : match->movers()) sent.push_back(match->observation_for(seat));
    if (turn == twins.actions.size()) return sent;
    match->play(std::vector(match->movers().size(), Ply(twins.actions[turn])));
  }
  ADD_FAILURE() << "it ended: " << match->outcome_of(0).detail;
  return sent;
}

TEST(HiddenState, InstancesThatDifferOnlyInItLookTheSame) {
  const GameRegistry games = builtin_games();
  std::set<std::string> covered;
  for (const Twins& twins : all_twins()) {
    SCOPED_TRACE(twins.game);
    const Game& game = games.get(twins.game);
    const std::vector<std::string> sent = all_that_is_sent(game, twins, "file", twins.file);
    EXPECT_EQ(all_that_is_sent(game, twins, "twin", twins.twin), sent);
    EXPECT_NE(all_that_is_sent(game, twins, "file", twins.visibly_other), sent);
    covered.insert(twins.game);
  }
  EXPECT_EQ(covered.size(), games.all().size()) << "a new game needs its twins here";
}

}  // namespace
}  // namespace arena
