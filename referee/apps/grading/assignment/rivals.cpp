#include "referee/apps/grading/assignment/rivals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/suggest.hpp"
#include "referee/agents/entry/game_materials.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

void read_class_tournament(const ConfigTable& table, Part& part) {
  constexpr std::int64_t most_rounds = 1000;
  const std::string scheme = table.text("pairing");
  if (scheme != "round-robin" && scheme != "swiss")
    table.fail("pairing", not_found("pairing", scheme, {"round-robin", "swiss"}));
  part.plan.scheme = scheme == "swiss" ? Scheme::swiss : Scheme::round_robin;
  part.plan.rounds = table.integer("rounds", 1, most_rounds).value_or(0);
  if (part.points > 0) {
    table.fail(
        "points",
        fmt::format("a class's own tournament gives only a bonus: write points = 0, and part = \"{}\" under [bonus]",
                    part.name));
  }
}

}  // namespace

void read_rivals_and_rule(const ConfigTable& table, Part& part) {
  const std::string& game = part.game->info().id;
  part.plan.seats = part.game->seats(complete_settings(*part.game, part.settings));
  for (const char* key : {"against", "show_rivals", "pairing", "rounds"}) {
    if (part.plan.seats == 1 && table.has(key))
      table.fail(key, game + " has one seat, so there is nobody to play against");
  }
  const bool has_rule =
      part.plan.seats == 1 || std::ranges::any_of(rule_keys(), [&](const std::string& key) { return table.has(key); });
  part.rule = has_rule ? read_rule(table, *part.game, part.points) : Rule{.kind = Rule::Kind::linear, .full_at = 1};
  if (part.plan.seats == 1) return;

  if (!goes_by_mean(part.rule))
    table.fail("rule", "matches earn points by their win rate, so the rule is linear, thresholds or between");
  part.rivals = table.list("against");
  if (part.rivals.empty() != table.has("pairing")) {
    table.fail(
        "against",
        game +
            R"( has several seats: name rivals, as in against = ["random"], or else give pairing = "round-robin" for the class's own tournament)");
  }
  if (table.has("rounds") && table.text("pairing") != "swiss")
    table.fail("rounds", R"(rounds go with pairing = "swiss")");
  if (part.rivals.empty() && has_rule)
    table.fail("rule", "a class's own tournament gives only a bonus, so it has no rule");
  if (part.rivals.empty()) return read_class_tournament(table, part);
  part.plan.scheme = Scheme::gauntlet;
  part.plan.hosts = rival_entries(part).size();
  part.shows_rivals = table.flag("show_rivals");
}

std::vector<Entry> rival_entries(const Part& part) { return entries_from(part.rivals, {}); }

std::optional<fs::path> own_code_of(const Entry& rival, const Game& game) {
  const std::map<std::string, fs::path> bundled = bundled_agent_files(game);
  const auto found = bundled.find(rival.agent.text);
  if (found == bundled.end()) return rival.agent.path();
  return lies_within(found->second, Installation::current().bundled_agents()) ? std::nullopt
                                                                              : std::optional(found->second);
}

std::string handout_rival(const Entry& rival, const Part& part) {
  const std::optional<fs::path> code = own_code_of(rival, *part.game);
  if (!code) return rival.name + "=" + rival.agent.text;
  return fmt::format("{0}=rivals/{1}/{0}{2}", safe_file_name(rival.name), safe_file_name(part.name),
                     code->extension().string());
}

bool has_public_rivals(const Part& part) {
  return part.shows_rivals || std::ranges::none_of(rival_entries(part), [&](const Entry& rival) {
           return own_code_of(rival, *part.game).has_value();
         });
}

}  // namespace arena::referee::grading
