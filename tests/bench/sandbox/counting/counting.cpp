// The rules of game.py.
#include <arena/game.hpp>
using namespace arena::game;

struct Counting : Game {
  int total = 0;

  About about() override {
    About about;
    about.name = "counting";
    about.step_limit = 12'800;
    return about;
  }
  void start(const Json& /*instance*/) override {}
  Json observe(int /*seat*/) override { return Json::object({{"total", total}, {"steps", steps}}); }
  Json actions(int /*seat*/) override { return Json::array({"up", "down"}); }
  void apply(int /*seat*/, const Json& action) override { total += action.text() == "up" ? 1 : -1; }
  bool over() override { return total < 0; }
  Result result(int /*seat*/) override { return {}; }
  std::string draw(int /*seat*/) override { return "total " + std::to_string(total); }
};
ARENA_GAME(Counting)
