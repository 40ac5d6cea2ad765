#include <arena/game.hpp>

using namespace arena::game;

struct LastStone : Game {
  int stones = 0;
  int last_taker = 0;
  std::vector<int> waiting;  // The first is to move.

  About about() override {
    About about;
    about.name = "my-game";
    about.summary = "Take turns to take stones from a pile. Whoever takes the last one wins.";
    about.seats = 2;
    about.scores = {0, 1};                         // The worst and the best. The better score beats the worse.
    about.settings = Json::object({{"most", 3}});  // Changed by --set most=5.
    return about;
  }

  Json generate(const std::string& /*name*/) override { return Json::object({{"stones", random.between(15, 40)}}); }

  void start(const Json& instance) override {
    stones = instance["stones"].integer();
    for (int seat = 0; seat < seats; ++seat) waiting.push_back(seat);
  }

  std::vector<int> to_move() override { return {waiting.front()}; }

  Json observe(int /*seat*/) override { return Json::object({{"stones", stones}}); }

  Json actions(int /*seat*/) override {
    Json counts = Json::array({1});
    for (int count = 2; count <= std::min(settings["most"].integer(), stones); ++count) counts.push(count);
    return counts;
  }

  void apply(int seat, const Json& action) override {
    stones -= action.integer();
    last_taker = seat;
    std::rotate(waiting.begin(), waiting.begin() + 1, waiting.end());
  }

  bool forfeit(int seat) override {
    waiting.erase(std::find(waiting.begin(), waiting.end(), seat));
    return true;
  }

  bool over() override { return stones <= 0; }

  Result result(int seat) override { return {seat == last_taker ? 1.0 : 0.0}; }

  std::string draw(int /*seat*/) override { return std::to_string(stones) + " " + std::string(stones, 'o'); }
};

ARENA_GAME(LastStone)
