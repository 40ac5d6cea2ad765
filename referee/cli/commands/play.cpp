#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/agents/person/person.hpp"
#include "referee/base/system/files.hpp"
#include "referee/cli/game_tool.hpp"
#include "referee/cli/run_summary.hpp"
#include "referee/cli/tournament_options.hpp"
#include "referee/runs/entrants/sparring.hpp"
#include "referee/runs/tournament/play_episode.hpp"
#include "referee/runs/tournament/tournament.hpp"

namespace arena::referee {
namespace {

std::string person_name(const Arguments& arguments) {
  const std::string name = printable_line(arguments.text("--name", environment_variable("USER")));
  return name.empty() ? "you" : name;
}

std::string drawn(const Game& game, const Playthrough& playthrough) {
  const bool colour = wants_colour(STDOUT_FILENO);
  const Outcome& outcome = playthrough.outcome;
  std::string result = fmt::format("{}, score {:.5g}", name_of(outcome.verdict), outcome.score);
  if (!playthrough.hands.empty()) {
    result = outcome.verdict == Verdict::solved ? "you won" : printable(outcome.detail);
    if (outcome.verdict == Verdict::failed && result.starts_with("it ")) result.replace(0, 2, "you");
  }
  return tools_of(game).draw_replay(playthrough, {"text", colour, playthrough.settings, {}}) +
         ansi(playthrough.instance.name + ": " + result, "1", colour) + "\n";
}

bool wants_another(const KeyboardScreen& screen, const std::string& last_game) {
  for (;;) {
    screen.draw(last_game + "Enter: next game   q: stop");
    const std::optional<int> key = screen.key();
    if (!key || key == key_enter) return key.has_value();
  }
}

/// A person meets agents, in the next seat on each instance. Returns the last finished match, drawn.
std::string play_matches(const Game& game, const GameRegistry& games, const Arguments& arguments) {
  if (arguments.has("--out")) throw InputError("a person's matches are not kept; leave out --out");
  const Conditions conditions = conditions_from(game, arguments);
  const InstanceSet set = instances_from(game, games, arguments, game.info().default_set);
  const Sparring sparring(game, games, conditions, arguments.all("--against"));
  auto seat = static_cast<std::size_t>(
      arguments.integer("--seat", 0, static_cast<std::int64_t>(game.seats(conditions.settings)) - 1).value_or(0));
  const KeyboardScreen screen;
  const auto person = std::make_shared<Person>(game, screen);
  std::string last_game;
  for (std::size_t position = 0; position < set.size(); ++position) {
    const Instance instance = set.at(position);
    if (game.skip_reason(instance, conditions.settings)) continue;
    if (!last_game.empty() && screen.interactive() && !wants_another(screen, last_game)) break;
    const auto [playthrough, record] =
        sparring.play(instance, conditions, {person_name(arguments), {}, person}, seat++);
    if (!record.counts()) throw std::runtime_error(record.outcome.detail);
    if (person->left()) break;
    last_game = drawn(game, playthrough);
  }
  return last_game;
}

/// One person's games, in a run folder that may already hold agents.
class Sitting {
 public:
  Sitting(const GameRegistry& games, const Arguments& arguments, Store& store)
      : game_(game_from(games, arguments)), store_(store) {
    if (!store.current() || store.entrants().empty() || arguments.has("--on") || arguments.has("--seed")) {
      set_.emplace(instances_from(game_, games, arguments, game_.info().default_set));
    }
    if (store.current() && !store.entrants().empty()) {
      refuse_changing_the_run(arguments);
    } else {
      begin_tournament({game_, *set_, conditions_from(game_, arguments), {}, "", {}, "none"}, store);
    }
    person_ = {0, person_name(arguments), "person", {}, AgentKind::person};
    for (const StoredEntrant& entrant : store.entrants()) {
      if (entrant.name != person_.name || entrant.kind == AgentKind::person) continue;
      throw InputError(fmt::format("an agent here is already called '{}'; choose another --name", person_.name));
    }
    person_.id = store.enrol(person_);
  }

  /// Returns the last finished game, drawn.
  std::string play() {
    const KeyboardScreen screen;
    const auto person = std::make_shared<Person>(game_, screen);
    std::string last_game;
    for (std::size_t position = 0; position < store_.lineup_size(); ++position) {
      const std::optional<Slot> slot = store_.slot_at(position);
      const std::optional<Instance> instance =
          slot && !store_.record(person_, *slot) ? instance_at(*slot) : std::nullopt;
      if (!instance) continue;
      if (!last_game.empty() && screen.interactive() && !wants_another(screen, last_game)) break;
      refuse_without_console(*instance);
      Worker worker;
      const Record record =
          play_episode(game_, *instance, store_.info().conditions, {person_.name, {}, person}, worker);
      if (!record.counts()) throw std::runtime_error(record.outcome.detail);
      if (person->left()) break;
      store_.save({{{slot->instance_id, instance->data}}, {}, {{person_.id, slot->instance_id, record}}});
      join_the_entrants();
      last_game = drawn(game_, store_.playthrough(*slot, record));
    }
    return last_game;
  }

 private:
  /// The others' records count only on the set and under the rules that they played.
  void refuse_changing_the_run(const Arguments& arguments) const {
    const RunInfo& run = store_.info();
    const bool same = run.conditions.game == game_.info().id &&
                      run.conditions.rules == conditions_for(game_, {}, {}).rules &&
                      (!set_ || set_->fingerprint() == run.set_fingerprint) &&
                      (!arguments.has("--set") || settings_from(game_, arguments) == run.conditions.settings);
    if (same) return;
    throw InputError(store_.folder(), 0,
                     fmt::format("this folder holds a run of {} with its own instances and rules; leave out --on, "
                                 "--seed and --set to join it, or choose another --out",
                                 run.conditions.game));
  }

  void refuse_without_console(const Instance& instance) const {
    if (tools_of(game_).console(game_.start_match(instance, store_.info().conditions.settings)->briefing_for(0)))
      return;
    throw InputError(game_.info().id + " is for programs only");
  }

  void join_the_entrants() {
    std::vector<StoredEntrant> entrants = store_.entrants();
    if (std::ranges::count(entrants, person_.id, &StoredEntrant::id) > 0) return;
    entrants.push_back(person_);
    store_.set_entrants(entrants);
  }

  std::optional<Instance> instance_at(const Slot& slot) {
    const bool stored = store_.unplayed({person_}, {}, slot.position, slot.position + 1).at(0).data_stored;
    if (!stored && !set_) return std::nullopt;
    Instance instance = stored ? store_.instance(slot) : set_->at(slot.position);
    const auto reason = game_.skip_reason(instance, store_.info().conditions.settings);
    if (reason) store_.save({{}, {{slot.position, *reason}}, {}});
    return reason ? std::nullopt : std::optional(std::move(instance));
  }

  const Game& game_;
  Store& store_;
  std::optional<InstanceSet> set_;
  StoredEntrant person_;
};

ExitStatus play(const GameRegistry& games, const Arguments& arguments) {
  const Game& game = game_from(games, arguments);
  if (game.seats(settings_from(game, arguments)) > 1 || arguments.has("--against")) {
    print_result(play_matches(game, games, arguments));
    return exit_done;
  }
  const TemporaryFolder unkept;
  Store store(arguments.path("--out").value_or(unkept.path()), Store::Access::write);
  const std::string last_game = Sitting(games, arguments, store).play();
  print_result(last_game);
  if (!arguments.has("--out")) return exit_done;
  print_result(last_game.empty() ? "" : "\n");
  return print_run_summary(game, store, "table");
}

}  // namespace

Command play_command(const GameRegistry& /*games*/) {
  const std::vector<Option> own = {
      game_option(),
      {"--out", "DIR", "A run folder in which to stand beside the agents. With no --on, you play its instances."},
      {"--name", "NAME", "Your name on the leaderboard (default: your login)."}};
  return {"play",
          "Play a game yourself, in the terminal. Ctrl-D leaves.",
          {"arena play GAME", "arena play GAME --out runs/GAME", "arena play GAME --against AGENT"},
          own + shared_options({"--on", "--set", "--seed", "--secret-file", "--skip-bad", "--against", "--seat"}),
          play};
}

}  // namespace arena::referee
