#include "referee/apps/check/game_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <thread>

#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/entry/game_materials.hpp"
#include "referee/agents/entry/prepare.hpp"
#include "referee/apps/check/finding.hpp"
#include "referee/apps/check/junk.hpp"
#include "referee/apps/check/sanitizer_report.hpp"
#include "referee/apps/check/script.hpp"
#include "referee/apps/check/trial.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/runs/games/drawings.hpp"
#include "referee/runs/games/outside_game.hpp"
#include "referee/runs/games/outside_match.hpp"
#include "referee/runs/tournament/instance_set.hpp"
#include "referee/sandbox/client/explain.hpp"

namespace arena::referee {
namespace {

/// Both from a little before where they part.
std::string difference_of(std::string_view first, std::string_view second) {
  constexpr std::size_t context = 40;
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
  const std::size_t from = same - std::min(same, context);
  return fmt::format("  first:  {}\n  second: {}", excerpt(first.substr(from), 100), excerpt(second.substr(from), 100));
}

class GameCheck {
 public:
  GameCheck(const GameCheckRequest& request, const GameRegistry& games)
      : request_(request), games_(games), game_(request.game, {.strict = true}) {}

  bool run() {
    const GameInfo& info = game_.info();
    const std::vector<std::string> files = mapped(game_.source().rules.files, &ArchivedFile::path);
    good(fmt::format("{} is the game '{}'; students will get its rules, which are {}", request_.game.string(), info.id,
                     excerpt(join(files, ", "), 1000)));
    try {
      check_spelling();
      choose_settings();
      load_twin();
      check_instances();
      check_play();
      check_junk();
      check_agents();
    } catch (const RulesFailure& failure) {
      print_finding({Finding::Kind::problem, explained(failure)});
      return false;
    }
    check_rules_page();
    return agents_are_well_;
  }

 private:
  static void good(std::string text) { print_finding({Finding::Kind::ok, std::move(text)}); }
  static void remark(std::string text) { print_finding({Finding::Kind::note, std::move(text)}); }
  [[noreturn]] void object(std::string_view function, const std::string& cause) const {
    throw RulesFailure(game_.source().place_of(function, cause), "");
  }

  /// A C++ game's twin has the sanitizers, and goes first, so that a failure comes with its line.
  std::string explained(const RulesFailure& failure) const {
    const GameSource& source = game_.source();
    std::optional<SourceLine> site = source.is_python() ? std::nullopt : find_crash_site(failure.log, source.rules);
    if (site) site->file = source.path_of(site->file);
    const std::string text = site ? site->text() : with_log_end(failure.problem.text(), failure.log);
    return doing_.empty() ? text : text + "\nThis was on " + doing_ + ".";
  }

  void choose_settings() {
    variants_ = {complete_settings(game_, request_.settings)};
    for (const SettingSpec& spec : request_.settings.empty() ? game_.info().settings : std::vector<SettingSpec>()) {
      for (const std::string& choice : spec.choices) {
        try {
          if (choice != spec.default_value) variants_.push_back(complete_settings(game_, {{spec.key, choice}}));
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it goes only with other settings.
        }
      }
    }
  }

  void load_twin() {
    try {
      twin_.emplace(request_.game, RulesOptions{.sanitize = true, .strict = true});
    } catch (const InputError& error) {
      remark("the sanitizers do not work here, so a crash will not have its line\n" + excerpt(error.what(), 400));
      twin_.emplace(request_.game, RulesOptions{.strict = true});
    }
  }

  /// Or rules that are seeded with the time in seconds would pass.
  static void let_a_second_pass() {
    std::this_thread::sleep_until(std::chrono::ceil<std::chrono::seconds>(std::chrono::system_clock::now()) +
                                  std::chrono::milliseconds(20));
  }

  std::vector<Instance> instances_by(const OutsideGame& game) {
    constexpr std::size_t most_instances = 40;
    const auto few_of = [](const std::string& generator) { return Given{generator + ":20"}; };
    const InstanceSet set(game, games_,
                          request_.sets.empty() ? mapped(game.info().example_generators, few_of) : request_.sets, {});
    std::vector<Instance> instances;
    for (std::size_t position = 0; position < set.size() && (request_.sets.empty() || position < most_instances);
         ++position) {
      doing_ = set.name(position);
      instances.push_back(set.at(position));
    }
    return instances;
  }

  void check_instances() {
    instances_ = instances_by(*twin_);
    let_a_second_pass();
    const std::vector<Instance> again = instances_by(game_);
    std::set<std::string_view> different;
    for (std::size_t index = 0; index < instances_.size(); ++index) {
      const std::string_view json = OutsideGame::json_of(instances_[index]);
      doing_ = instances_[index].name;
      different.insert(json);
      if (again[index].data != instances_[index].data)
        object_to_change("generate", json, OutsideGame::json_of(again[index]));
      check_file_of(instances_[index]);
    }
    good(counted(instances_.size(), "instance") + " come out the same twice, and read back from their files");
    if (different.size() == 1 && instances_.size() > 1)
      remark("they are all alike; only chance in play can tell them apart");
  }

  void check_file_of(const Instance& instance) const {
    const SourceFile file(instance.name, twin_->write(instance, variants_.front(), "").content);
    Instance read;
    try {
      read.data = twin_->read(file);
    } catch (const InputError& error) {
      object("read", "`read` refuses what `write` gives; a game needs both of them or neither\n" +
                         error.problems().front().cause);
    }
    // The order of an object's members does not count.
    if (nlohmann::json::parse(OutsideGame::json_of(read)) == nlohmann::json::parse(OutsideGame::json_of(instance)))
      return;
    object("read", "`read` does not give back the instance that `write` was given\n" +
                       difference_of(OutsideGame::json_of(instance), OutsideGame::json_of(read)));
  }

  [[noreturn]] void object_to_change(std::string_view function, std::string_view first, std::string_view second) const {
    object(function,
           fmt::format("the game does not repeat: `{}` gave something else the second time\n{}\n"
                       "Take all chance from the game's own `random`, and nothing from the clock or the machine.",
                       function, difference_of(first, second)));
  }

  Transcript play(const OutsideGame& game, const Script& script, ShapeSampler* sampler = nullptr) {
    doing_ = script.in_words();
    Transcript transcript = play_script(game, script, sampler);
    if (game_.description().step_limit == 0 && transcript.turns >= backstop_steps) {
      object("over", fmt::format("the game never ends: it is not over after {} turns\n"
                                 "End it in `over`, or set `step_limit` if an agent may go on for ever.",
                                 transcript.turns));
    }
    return transcript;
  }

  std::vector<Script> ordinary_scripts() const {
    constexpr std::size_t rounds = 100, for_each_variant = 8;
    std::vector<Script> scripts;
    for (const Settings& settings : variants_) {
      const std::size_t count = &settings == variants_.data() ? std::max(rounds, instances_.size()) : for_each_variant;
      for (std::size_t turn = 0; turn < 3; ++turn)
        scripts.push_back({.instance = instances_.data(), .settings = settings, .odd_turn = turn});
      for (std::size_t seed = 0; seed < count; ++seed) {
        using enum Script::Style;
        for (const Script::Style style : {first, last, random, picky}) {
          const bool is_repeat = seed >= instances_.size() && (style == first || style == last);
          if (!is_repeat) scripts.push_back({&instances_[seed % instances_.size()], settings, style, seed});
        }
      }
    }
    return scripts;
  }

  void check_play() {
    // Work is counted and not timed, so that the check itself repeats.
    constexpr std::size_t turns_for_each_variant = 40'000;
    std::vector<std::pair<Script, Transcript>> played;
    std::map<Settings, std::size_t> turns;
    ShapeSampler sampler;
    for (const Script& script : ordinary_scripts()) {
      if (turns[script.settings] > turns_for_each_variant && script.seed > 0) continue;
      const bool samples = game_.description().open_actions && script.odd_turn == SIZE_MAX;
      const Transcript& transcript =
          played.emplace_back(script, play(*twin_, script, samples ? &sampler : nullptr)).second;
      turns[script.settings] += transcript.turns;
      for (const auto& [turn, action] : transcript.samples) {
        openings_.emplace_back(script, Json::array({action})).first.odd_turn = turn;
      }
    }
    let_a_second_pass();
    std::set<double> scores;
    for (const auto& [script, first] : played) {
      const Transcript second = play(game_, script);
      const auto [one, other] = std::ranges::mismatch(first.said, second.said);
      if (one != first.said.end() && other != second.said.end())
        object_to_change(one->first, one->second, other->second);
      for (const Outcome& outcome : first.outcomes) {
        if (outcome.verdict == Verdict::illegal_action)
          object("apply", "it refuses an action that `actions` listed\n" + outcome.detail);
        if (!is_fault(outcome.verdict) && first.turns != game_.description().step_limit) scores.insert(outcome.score);
      }
    }
    good(counted(played.size(), "episode") + " of listed actions end, keep to `scores`, and go the same way twice");
    if (scores.empty()) remark("only `step_limit` ended any of them: if the game is easy, look at `over`");
    const auto is_drawing = [](const auto& said) { return said.first == "draw"; };
    if (std::ranges::none_of(played.front().second.said, is_drawing))
      remark("it has no `draw`, so replays will only list the actions");
  }

  void check_junk() {
    std::size_t count = 0;
    bool is_markup = false;
    for (const std::size_t turn : {0, 2}) {
      const Script script{
          .instance = &instances_[turn % instances_.size()], .settings = variants_.front(), .odd_turn = turn};
      openings_.emplace_back(script, play(*twin_, script).odd_actions);
    }
    for (auto& [script, listed] : openings_) {
      for (const std::string& junk : listed.is_array() ? junk_actions(listed) : std::vector<std::string>()) {
        script.junk = junk;
        for (const auto& [function, text] : play(*twin_, script).said) {
          is_markup = is_markup || (function == "draw" && Drawing{.content = text}.is_svg() &&
                                    text.find(junk_markup) != std::string::npos);
        }
        ++count;
      }
    }
    doing_.clear();
    if (is_markup) object("draw", "an agent's text goes into the SVG unescaped, and would spoil the picture");
    good(counted(count, "junk action") + " break nothing");
  }

  /// They reach what random play does not, such as winning.
  void check_agents() {
    const Conditions conditions = conditions_for(game_, variants_.front(), limits_for(game_), request_.sandbox);
    const Sparring sparring(game_, games_, conditions);
    for (const std::string& name : bundled_agents(game_)) {
      try {
        check_agent(name, sparring, conditions);
      } catch (const InputError& error) {
        object_to_agent(fmt::format("the agent {}", error.what()));
      }
    }
  }

  void object_to_agent(std::string text) {
    print_finding({Finding::Kind::problem, std::move(text)});
    agents_are_well_ = false;
  }

  void check_agent(const std::string& name, const Sparring& sparring, const Conditions& conditions) {
    const auto agent = prepare_agent(name, &game_, games_, {.sandbox = request_.sandbox});
    std::size_t seat = 0;
    std::string scores;
    for (const Instance& instance : instances_) {
      const Record record = sparring.play(instance, conditions, {name, {}, agent}, seat++).second;
      const Verdict verdict = record.outcome.verdict;
      if (!record.counts() || is_process_failure(verdict) || verdict == Verdict::illegal_action) {
        return object_to_agent(fmt::format("the agent {} on {}", name, summary_of(instance, record)));
      }
      if (scores.size() < 40) scores += fmt::format(" {:.4g}", record.outcome.score);
    }
    good(fmt::format("the agent {} plays; its first scores are{}", name, scores));
  }

  void check_spelling() const {
    const Json misspelt = Json::parse(game_.info().outside.value().description).value("misspelt", Json::object());
    for (const auto& [name, meant] : misspelt.items()) {
      remark(fmt::format("Arena makes no use of `{}`; did you mean `{}`?", name, meant.get<std::string>()));
    }
  }

  void check_rules_page() const {
    const std::optional<fs::path> page = rules_page_of(game_);
    if (!page) return remark("it has no README.md beside a game.py or game.cpp, so handouts will have no rules");
    const auto body_of = [](const fs::path& file) {
      const std::string text = decode_text(read_file(file));
      return std::string(trim(std::string_view(text).substr(std::min(text.size(), text.find('\n')))));
    };
    for (const fs::path& model : fs::directory_iterator(Installation::current().data() / "new-games")) {
      const std::string& summary = game_.info().summary;
      const bool is_model = !summary.empty() && read_file(model / "game.py").find(summary) != std::string::npos;
      if (is_model || body_of(*page) != body_of(model / "README.md")) continue;
      remark("README.md still tells the rules that 'arena new game' wrote, and handouts will give them to students");
    }
  }

  const GameCheckRequest& request_;
  const GameRegistry& games_;
  OutsideGame game_;
  /// The same rules, loaded apart.
  std::optional<OutsideGame> twin_;
  /// The settings to try, of which the first are the user's.
  std::vector<Settings> variants_;
  std::vector<Instance> instances_;
  /// Where junk is to be sent, each with the actions to make it of.
  std::vector<std::pair<Script, Json>> openings_;
  /// What is being tried, for the report of a failure.
  std::string doing_;
  bool agents_are_well_ = true;
};

}  // namespace

bool check_game(const GameCheckRequest& request, const GameRegistry& games) {
  std::optional<GameCheck> check;
  try {
    check.emplace(request, games);
  } catch (const InputError& error) {
    print_finding({Finding::Kind::problem, error.what()});
    return false;
  }
  return check->run();
}

}  // namespace arena::referee
