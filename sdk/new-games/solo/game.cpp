#include <arena/game.hpp>
#include <sstream>

using namespace arena::game;

struct HiddenNumber : Game {
  int highest = 0;
  int secret = 0;
  std::vector<int> guesses;

  About about() override {
    About about;
    about.name = "my-game";
    about.summary = "Find a hidden number in few guesses.";
    about.scores = {0, 10};  // The worst and the best.
    about.metrics = {"guesses"};
    about.generators = {"small", "large"};
    about.settings = Json::object({{"hints", true}});  // Changed by --set hints=false.
    return about;
  }

  Json generate(const std::string& name) override {
    const int most = name == "small" ? 30 : 500;
    return Json::object({{"highest", most}, {"secret", random.between(1, most)}});
  }

  // Without `read` and `write`, an instance's file is its JSON.
  Json read(const std::string& text) override {
    std::istringstream words(text);
    std::string more;
    if (!(words >> highest >> secret) || words >> more || secret < 1 || secret > highest || highest > 1000) {
      throw Refused("write the highest number, up to 1000, and then the secret one", 1);
    }
    return Json::object({{"highest", highest}, {"secret", secret}});
  }

  std::string write(const Json& instance) override {
    return instance["highest"].dump() + " " + instance["secret"].dump() + "\n";
  }

  void start(const Json& instance) override {
    highest = instance["highest"].integer();
    secret = instance["secret"].integer();
  }

  Json briefing(int /*seat*/) override { return Json::object({{"highest", highest}}); }

  Json observe(int /*seat*/) override {
    if (guesses.empty() || !settings["hints"].flag()) return Json::object({{"hint", nullptr}});
    return Json::object({{"hint", secret > guesses.back() ? "higher" : "lower"}});
  }

  Json actions(int /*seat*/) override {
    Json numbers = Json::array();
    for (int number = 1; number <= highest; ++number) numbers.push(number);
    return numbers;
  }

  void apply(int /*seat*/, const Json& action) override { guesses.push_back(action.integer()); }

  bool found() const { return !guesses.empty() && guesses.back() == secret; }
  bool over() override { return found() || guesses.size() == 10; }

  Result result(int /*seat*/) override {
    if (found()) return {11.0 - steps, true, "", {{"guesses", steps}}};
    return {0, false, "ten guesses all missed " + std::to_string(secret), {{"guesses", steps}}};
  }

  std::string draw(int /*seat*/) override {
    std::string text = "secret:  " + std::to_string(secret) + " of " + std::to_string(highest) + "\nguesses:";
    for (const int guess : guesses) text += " " + std::to_string(guess);
    return text;
  }
};

ARENA_GAME(HiddenNumber)
