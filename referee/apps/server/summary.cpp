#include "referee/apps/server/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "arena/core/json.hpp"
#include "arena/core/ranking.hpp"
#include "referee/apps/grading/output/feedback.hpp"
#include "referee/results/standings/formats.hpp"

namespace arena::referee::server {
namespace {

struct Count {
  std::size_t episodes = 0;
  grading::VerdictCounts verdicts{};
  /// The first episode of the gravest verdict that is not `solved`.
  JsonText example;
  Verdict gravest = Verdict::solved;

  std::size_t of(Verdict verdict) const { return verdicts[static_cast<std::size_t>(verdict)]; }
};

Count count_episodes(const EpisodeList& list) {
  Count count;
  list.scan([&](const EpisodeList::Place& place, const Slot& slot, const Record& record) {
    const Verdict verdict = record.outcome.verdict;
    ++count.episodes;
    ++count.verdicts[static_cast<std::size_t>(verdict)];
    if (verdict > count.gravest) {
      count.gravest = verdict;
      count.example = list.outline(place, slot, record);
    }
  });
  return count;
}

JsonText verdicts_json(const Count& count) {
  JsonText verdicts = JsonText::object();
  for (std::size_t i = verdict_names.size(); i-- > 0;) {
    if (count.verdicts[i] > 0) verdicts.set(verdict_names[i], count.verdicts[i]);
  }
  return verdicts;
}

JsonText meetings_json(const EpisodeList& list) {
  // For each meeting: its losses, draws and wins.
  std::vector<std::array<std::size_t, 3>> results(list.store(0).pairings().size());
  const auto add = [&](const Slot&, std::size_t meeting, std::size_t rotation, std::span<const Record> records) {
    const std::size_t own = (records.size() - rotation) % records.size();
    double least = is_fault(records[own].outcome.verdict) ? 0 : 1;
    for (std::size_t seat = 0; seat < records.size(); ++seat) {
      if (seat != own) least = std::min(least, points_against(records[own].outcome, records[seat].outcome));
    }
    ++results[meeting].at(static_cast<std::size_t>(2 * least));
  };
  list.store(0).scan_matches(Depth::score, add);
  JsonText meetings = JsonText::array();
  for (const EpisodeList::Place& place : list.places()) {
    if (place.seat > 0) continue;
    const auto [losses, draws, wins] = results[place.meeting];
    meetings.push(JsonText::object({{"against", place.against}, {"wins", wins}, {"draws", draws}, {"losses", losses}}));
  }
  return meetings;
}

void set_score(JsonText& json, std::optional<double> score, const std::string& text, Interval interval) {
  json.set("score", score);
  json.set("score_text", text);
  json.set("ci95", JsonText::array({interval.low, interval.high}));
}

void add_mean(JsonText& json, const Stage& stage, const Store& store) {
  const Standing row = compute_standings(stage.game(), store, {store.entrants().back()}).rows.at(0);
  const ScoreKind kind = stage.seats() > 1 ? ScoreKind::win_rate : stage.game().info().score_kind;
  set_score(json, row.score, score_text(row.score.value_or(0), kind), row.ci95);
}

void add_points(JsonText& json, const Contest& contest, const EpisodeList& list, const std::vector<Entrant>& entrants) {
  JsonText parts = JsonText::array();
  double points = 0;
  for (std::size_t index = 0; index < entrants.size(); ++index) {
    const Stage& stage = contest.stages()[index];
    grading::Field field{stage.tournament().entrants};
    field.entrants.push_back(entrants[index]);
    const grading::PartResults results = read_part(stage.part(), field, list.store(index));
    const grading::PartGrade graded = grade_part(stage.part(), results, {entrants[index].name});
    if (!graded.points) throw std::runtime_error(graded.tally->referee_error.value_or(graded.reason));
    points += *graded.points;
    parts.push(JsonText::object({{"name", stage.name()},
                                 {"points", *graded.points},
                                 {"out_of", stage.part().points},
                                 {"feedback", part_explanation(contest.assignment(), graded)}}));
  }
  points = grading::rounded(points);
  const double most = contest.assignment().played_points();
  set_score(json, points, grading::out_of(points, most), {points, points});
  json.set("points", points);
  json.set("out_of", most);
  json.set("parts", parts);
}

}  // namespace

std::optional<std::string> build_errors(const Contest& contest, const BuiltUpload& built) {
  const auto& [entrants, warnings, missing] = built;
  const auto builds = [](const Entrant& entrant) { return !entrant.agent->info().build_error; };
  const bool any_builds = std::ranges::any_of(entrants, builds);
  std::vector<std::string> errors;
  for (std::size_t index = 0; index < entrants.size(); ++index) {
    if (any_builds && std::ranges::count(missing, contest.stages()[index].part().file) > 0) continue;
    const std::optional<std::string>& error = entrants[index].agent->info().build_error;
    if (error && std::ranges::count(errors, *error) == 0) errors.push_back(*error);
  }
  return errors.empty() ? std::nullopt : std::optional(join(errors, "\n\n"));
}

Summary summary_of(const Contest& contest, const Upload& upload, const BuiltUpload& built) {
  constexpr std::size_t longest_warnings = 12'000;
  const auto& [entrants, warnings, missing] = built;
  const EpisodeList list(contest, upload);
  const Count count = count_episodes(list);
  if (count.of(Verdict::referee_error) > 0) throw std::runtime_error("one of its records is damaged");
  const std::optional<std::string> error = build_errors(contest, built);

  JsonText json = JsonText::object();
  if (!contest.rules().is_assignment) {
    add_mean(json, contest.stages().front(), list.store(0));
  } else if (upload.is_try) {
    set_score(json, std::nullopt, fmt::format("{} of {} solved", count.of(Verdict::solved), count.episodes), {});
  } else {
    add_points(json, contest, list, entrants);
  }
  json.set("episodes", count.episodes);
  json.set("verdicts", verdicts_json(count));
  json.set("build_error", error);
  json.set("missing_files", missing);
  json.set("example_failure", error ? JsonText() : count.example);
  json.set("warnings", warnings.empty() ? JsonText() : JsonText(warnings.substr(0, longest_warnings)));
  if (contest.is_ladder() && !upload.is_try && !error) json.set("meetings", meetings_json(list));

  Summary summary{json, !error && (count.episodes == 0 || count.of(Verdict::build_error) < count.episodes)};
  for (std::size_t i = 0; i < verdict_names.size(); ++i)
    summary.has_failure |= count.verdicts[i] > 0 && is_process_failure(static_cast<Verdict>(i));
  return summary;
}

std::size_t episodes_in(std::string_view json) { return Json::parse(json).at("episodes"); }

std::vector<std::string> missing_files_in(std::string_view json) {
  return Json::parse(json).value("missing_files", std::vector<std::string>());
}

}  // namespace arena::referee::server
