// Write a game of your own: one struct that derives from `Game`, and ARENA_GAME(ThatStruct), in a file called game.cpp.
// See docs/own-games.md.
#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "chance.hpp"
#include "json.hpp"

namespace arena::game {

using sdk::Json;

/// Throw it to turn down an action in `apply`, a file in `read`, or settings in `check_settings`.
struct Refused : std::runtime_error {
  explicit Refused(const std::string& reason, int at_line = 0) : std::runtime_error(reason), line(at_line) {}

  int line;
};

/// What is true of every episode.
struct About {
  /// Letters, digits, - and _.
  std::string name;
  std::string summary;
  /// The worst and the best. A fault gets the worst.
  std::pair<double, double> scores = {0, 1};
  /// Every score is 0 or 1, and standings show a percentage.
  bool win_rate = false;
  std::vector<std::string> metrics;
  /// The names that `generate` is called with. A hundred of the first are the default set.
  std::vector<std::string> generators = {"standard"};
  /// An episode that is not over after so many turns is cut off. Set it if an agent could go on for ever.
  int step_limit = 0;
  /// `actions` gives only examples. `apply` is then given any action of their shape, and may throw `Refused`.
  bool open_actions = false;
  /// An agent's default limits for one episode.
  double cpu_seconds = 10;
  int memory_mib = 512;
  /// Each `--set` key with its default: a number, a bool, text, or an array of choices whose first is the default.
  Json settings = Json::object();
  /// A number up to 8, or `Json::array({fewest, most})` for `--set seats=N`.
  Json seats = 1;
};

/// How a seat did.
struct Result {
  double score = 0;
  bool solved = false;
  /// Tells a student why it is not solved.
  std::string detail{};
  /// Each of the game's `metrics`.
  std::map<std::string, double> metrics{};
};

/// The rules. Each episode, and each call about instances or settings, gets a new object in a fresh process.
/// Seats count from 0.
class Game {
 public:
  virtual ~Game() = default;

  virtual About about() = 0;

  /// A new instance, which is any JSON value, from the generator `name`.
  virtual Json generate(const std::string& /*name*/) { return {}; }
  /// The instance in a file, whose line ends are "\n". Throws `Refused` with the cause and the line.
  virtual Json read(const std::string& text) {
    try {
      return Json::parse(text);
    } catch (const Json::Malformed& error) {
      throw Refused(error.what(), error.line);
    }
  }
  /// The file that `read` would turn into this instance.
  virtual std::string write(const Json& instance) { return instance.dump() + "\n"; }
  /// Throws `Refused` if `settings` will not do.
  virtual void check_settings() {}

  /// Sets up the state.
  virtual void start(const Json& instance) = 0;
  /// An object: what an agent is told before play.
  virtual Json briefing(int /*seat*/) { return Json::object(); }
  /// The seats that act in this turn; several if they move at once. By default they take turns.
  virtual std::vector<int> to_move() { return {steps % seats}; }
  /// An object: all that this seat may know now. Arena adds the key "actions".
  virtual Json observe(int seat) = 0;
  /// An array of the legal actions, with at least one. Any other ends the seat's play as `illegal_action`.
  virtual Json actions(int seat) = 0;
  /// Plays one of the `actions`.
  virtual void apply(int seat, const Json& action) = 0;
  /// Called once every seat that was to move has been applied.
  virtual void end_turn() {}
  /// Among three or more seats: takes out one that has failed, and returns true if the rest play on.
  virtual bool forfeit(int /*seat*/) { return false; }
  virtual bool over() = 0;
  /// Called once the game is `over`. Among several seats, the better score beats the worse.
  virtual Result result(int seat) = 0;
  /// Plain text, or an <svg> picture, for this seat's replay. No agent sees it, so it may show everything.
  virtual std::string draw(int /*seat*/) { return ""; }

  // Arena sets these after the constructor has run.

  /// The values in force.
  Json settings = Json::object();
  int seats = 1;
  /// The source of all chance, in `generate` and in play.
  Chance random;
  /// How many turns are complete.
  int steps = 0;
};

}  // namespace arena::game

#include "game_plugin.hpp"
