// The files that come with the project, and the public ones beside it.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "arena/core/game_tools.hpp"
#include "arena/minesweeper/solver/logic.hpp"
#include "arena/minesweeper/solver/solution.hpp"
#include "tests/minesweeper/fixtures.hpp"
#include "tests/support/workspace.hpp"

namespace arena::games::minesweeper {
namespace {

namespace fs = std::filesystem;

SourceFile load(const fs::path& path) { return {path.string(), referee::read_file(path)}; }

fs::path logic_folder() { return test::source_folder() / "tournaments/minesweeper-logic"; }

/// The output that the solver derives for each row of inputs, in binary order: "0111" for OR.
std::string truth_table(const std::string& gate, Method method) {
  constexpr int clue_of_false_input = 2;
  const Position blank = read_position(load(logic_folder() / "gates" / (gate + ".txt")));
  std::vector<int> inputs;
  int output = 0;
  for (int cell = 0; cell < blank.size(); ++cell) {
    if (blank.cells[cell] != Position::hidden) continue;
    if (cell % blank.width() == 0) inputs.push_back(cell);
    if (cell % blank.width() == blank.width() - 1) output = cell;
  }
  EXPECT_EQ(solve_position(blank).layouts, std::to_string(1 << inputs.size()));
  std::string table;
  for (int row = 0; row < 1 << inputs.size(); ++row) {
    Position position = blank;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      position.cells[inputs[i]] = (row >> i & 1) != 0 ? Position::flagged : clue_of_false_input;
    }
    const Solution solution = solve_position(position, {.method = method});
    table += solution.unique() != true ? '?' : solution.certainties[output] == Certainty::mine ? '1' : '0';
  }
  return table;
}

TEST(MinesweeperGates, TheSolverDerivesEachTruthTable) {
  for (const Method method : {Method::counting, Method::sat}) {
    EXPECT_EQ(truth_table("wire", method), "01");
    EXPECT_EQ(truth_table("not", method), "10");
    EXPECT_EQ(truth_table("and", method), "0001");
    EXPECT_EQ(truth_table("or", method), "0111");
    EXPECT_EQ(truth_table("xor", method), "0110");
  }
}

TEST(MinesweeperPuzzles, ExactLogicFinishesEachAndSinglePointLogicNone) {
  int puzzles = 0;
  for (const fs::path& path : fs::directory_iterator(logic_folder() / "puzzles")) {
    Minefield field(read_board(load(path)), FirstClick::safe);
    play_without_guessing(field, Logic::single_point);
    EXPECT_FALSE(field.over()) << path;
    play_without_guessing(field, Logic::exact);
    EXPECT_TRUE(field.won()) << path;
    ++puzzles;
  }
  EXPECT_EQ(puzzles, 30);
}

class MinesweeperPublicData : public testing::Test {
 protected:
  void SetUp() override {
    if (!test::shared_data()) GTEST_SKIP() << "needs ../shared/data";
  }

  static fs::path folder(const std::string& name) { return *test::shared_data() / "minesweeper" / name; }

  static nlohmann::json solved(const fs::path& path, const std::string& method = "") {
    ToolRequest request{.format = "json"};
    if (!method.empty()) request.options["method"] = method;
    return nlohmann::json::parse(make_game()->tools()->solve(load(path), request).output);
  }
};

TEST_F(MinesweeperPublicData, EveryPositionMatchesItsExpectedAnswers) {
  int positions = 0;
  for (fs::path path : fs::directory_iterator(folder("positions"))) {
    if (path.extension() == ".json") continue;
    SCOPED_TRACE(path);
    const nlohmann::json answer = solved(path);
    const nlohmann::json by_sat = solved(path, "sat");
    const auto expected = nlohmann::json::parse(referee::read_file(path.replace_extension(".json")));
    EXPECT_EQ(answer["consistent"], expected["consistent"]);
    EXPECT_EQ(answer["solutions"], expected["solutions"]);
    for (const char* key : {"consistent", "unique", "safe", "mines"}) EXPECT_EQ(by_sat[key], answer[key]) << key;
    const nlohmann::json found = answer["probabilities"].flatten();
    const nlohmann::json wanted = expected["probabilities"].flatten();
    EXPECT_EQ(found.size(), wanted.size());
    const auto number = [](const nlohmann::json& chance) { return chance.is_null() ? -1 : chance.get<double>(); };
    for (const auto& [cell, chance] : wanted.items()) EXPECT_NEAR(number(found.at(cell)), number(chance), 1e-9);
    ++positions;
  }
  EXPECT_GE(positions, 30);
}

TEST_F(MinesweeperPublicData, EveryBoardLoadsAndTheLicenceIsNoBoard) {
  const auto board = [](const std::string& name) { return read_board(load(folder("boards") / name)); };
  EXPECT_EQ(board("expert.mbf"), board("expert.rawvf"));
  for (const auto& [name, width, mines] :
       {std::tuple("expert.mbf", 30, 99), std::tuple("beginner.rawvf", 8, 10), std::tuple("uci_beginner_1.txt", 8, 10),
        std::tuple("uci_intermediate_1.txt", 16, 40), std::tuple("uci_expert_1.txt", 30, 99)}) {
    EXPECT_EQ(board(name).grid.width, width);
    EXPECT_EQ(board(name).mines.size(), mines);
  }
  EXPECT_FALSE(make_game()->recognises(load(folder("boards") / "LICENSE.ms-toollib")));
}

}  // namespace
}  // namespace arena::games::minesweeper
