#include "referee/apps/server/contest.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/entry/game_materials.hpp"
#include "referee/agents/model/model.hpp"
#include "referee/apps/grading/grades/handin_build.hpp"
#include "referee/apps/grading/grades/results.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/runs/tournament/progress_bar.hpp"
#include "referee/sandbox/client/errand.hpp"

namespace arena::referee::server {
namespace {

/// Whatever changes an upload's points and leaves its records as they are.
std::string scoring_rules(const Contest& contest) {
  grading::Assignment assignment = contest.assignment();
  assignment.title.clear();
  assignment.late = {};
  std::string rules = assignment_toml(assignment);
  for (const grading::Part& part : contest.whole_assignment().parts) rules += part.file + "\n";
  for (const Stage& stage : contest.stages()) {
    rules += stage.signature();
    for (const StoredEntrant& reference : stage.house()) rules += reference.fingerprint;
  }
  return rules;
}

void check_rule_by_house(const Stage& stage) {
  Store store = stage.reader();
  const Cast cast(store, stage.house_appearances());
  store.set_entrants(cast.entrants, cast.pairings);
  check_rule(stage.part(), read_part(stage.part(), {stage.tournament().entrants}, store));
}

/// An upload in a folder of its own, as an export holds it, so that it gets the same points there.
class Unpacked {
 public:
  Unpacked(const Ledger& ledger, const Upload& upload) {
    const fs::path own = folder_.path() / "submission";
    write_file_unsynced(own / upload.file_name, ledger.content(upload));
    download_ = grading::open_download(own, grading::Layout::one, {});
  }

  const grading::Handin& handin() const { return download_.handins.front(); }

 private:
  TemporaryFolder folder_;
  grading::Download download_;
};

}  // namespace

Contest::Contest(const GameRegistry& games, const ContestPlan& plan)
    : plan_(plan),
      work_{.games = games, .assignment = plan.assignment, .preparing = plan.preparing, .jobs = plan.jobs} {
  work_.preparing.recipes = assignment().languages.own;
  std::vector<fs::path>& secrets = work_.preparing.private_paths;
  secrets.insert(secrets.end(), {plan.out, plan.secret_file});
  rules().is_assignment ? open_assignment() : open_tournament();
  software_ = software_of_this_machine(work_.preparing.recipes);

  ledger_->atomically([&] { forget_what_is_lost(); });
  if (final_ && !is_ladder()) play_house(*final_);
  for (const Stage& stage : stages_) {
    play_house(stage);
    if (rules().is_assignment) check_rule_by_house(stage);
  }
  open_signature_ =
      with_build_rules(rules().is_assignment ? to_hex(hash_of({scoring_rules(*this)})) : stages_.front().signature());
  // The summary of an upload to a ladder names its rivals.
  if (is_ladder() && rules().pseudonyms) open_signature_ += "/pseudonyms";
}

void Contest::forget_what_is_lost() {
  for (const Stage& stage : stages_) {
    const bool is_known = stage.knows_guests(ledger_->entrants_of(stage.name()));
    if (!is_known) ledger_->forget_appearances(stage.name());
    if (!is_known || stage.was_damaged()) ledger_->forget_judgements(Round::open);
  }
  if (final_ && (final_->was_damaged() || !final_->knows_guests(ledger_->entrants_of(Round::final))))
    ledger_->forget_judgements(Round::final);
}

void Contest::close_confinement() {
  work_.preparing.model = open_model_of(assignment(), work_.preparing);
  work_.confinement = confinement_summary(work_.preparing);
}

void Contest::open_assignment() {
  std::vector<fs::path>& secrets = work_.preparing.private_paths;
  secrets.push_back(assignment().file);
  for (const fs::path& file : assignment().class_files()) secrets.push_back(file);
  for (const grading::Part& part : assignment().parts) {
    for (const Given& set : part.sets) secrets.push_back(set.path());
  }
  work_.assignment.drop_class_tournaments();
  work_.assignment.drop_hidden_parts();
  work_.assignment.drop_points_by_hand();
  work_.sets = open_sets(assignment(), work_.games);
  ledger_ = std::make_unique<Ledger>(folder());
  close_confinement();
  const std::vector<grading::Field> fields = prepare_fields(work_, all_parts(assignment()));
  for (std::size_t index = 0; index < fields.size(); ++index)
    add_stage(index, fields[index].entrants, folder() / part_folder(assignment().parts[index]));
}

void Contest::open_tournament() {
  const grading::Part& part = assignment().parts.front();
  SetOptions options{.seed = part.seed, .skip_bad = plan_.skip_bad};
  const InstanceSet& open_set = work_.sets.emplace_back(*part.game, work_.games, part.sets, options);
  ledger_ = std::make_unique<Ledger>(folder());
  options.secret = Secret::load_or_create(plan_.secret_file);
  options.part = "final";
  const std::vector<Given>& hidden = rules().hidden;
  const InstanceSet& hidden_set =
      hidden_set_.emplace(*part.game, work_.games, hidden.empty() ? part.sets : hidden, options);
  if (hidden.empty() && !hidden_set.paths().empty())
    print_warning("the final will use the public files again; give [server] hidden = \"FOLDER\"");
  for (const InstanceSet* set : {&open_set, &hidden_set})
    std::ranges::copy(set->paths(), std::back_inserter(work_.preparing.private_paths));

  close_confinement();
  std::vector<Entry> entries = plan_.house;
  // The first upload to a ladder needs somebody to meet.
  if (part.plan.seats > 1 && entries.empty()) entries = entries_from({{sparring_partner(*part.game)}}, {});
  const std::vector<Entrant> house = prepare_entrants(entries, *part.game, work_.games, work_.preparing, jobs());
  add_stage(0, house, folder());
  final_.emplace(part,
                 Tournament{*part.game,
                            hidden_set,
                            work_.conditions(part),
                            house,
                            assignment().title,
                            {},
                            work_.confinement,
                            false,
                            part.plan},
                 folder() / "final");
}

void Contest::add_stage(std::size_t index, std::vector<Entrant> house, const fs::path& folder) {
  const grading::Part& part = assignment().parts[index];
  stages_.emplace_back(part,
                       Tournament{*part.game,
                                  work_.sets[index],
                                  work_.conditions(part),
                                  std::move(house),
                                  assignment().title + (part.name.empty() ? "" : ": " + part.name),
                                  {},
                                  work_.confinement},
                       folder);
}

void Contest::play_house(const Stage& stage) const {
  ProgressBar bar("episodes of the organiser's own agents");
  const PlaySummary played = stage.play(
      stage.house_appearances(), {}, {jobs(), [&](std::size_t done, std::size_t total) { bar.update(done, total); }});
  if (played.referee_errors > 0) throw std::runtime_error(played.first_referee_error);
}

std::vector<const Game*> Contest::games() const {
  std::vector<const Game*> all;
  for (const Stage& stage : stages_) {
    if (std::ranges::count(all, &stage.game()) == 0) all.push_back(&stage.game());
  }
  return all;
}

std::string Contest::apart_from_house(const std::string& name) const {
  const auto has_it = [&](const Stage& stage) {
    return std::ranges::count(stage.house(), name, &StoredEntrant::name) > 0;
  };
  return std::ranges::any_of(stages_, has_it) ? name + " (participant)" : name;
}

std::string Contest::shown_name(const Participant& participant) const {
  return apart_from_house(rules().pseudonyms ? participant.pseudonym : participant.name);
}

std::string Contest::entrant_name(const Upload& upload, const Stage& stage) const {
  // Rivals read this in their own records, so it must not tell whose it is.
  if (is_ladder() && !upload.is_try && &stage != &final()) return fmt::format("submission [{}]", upload.id);
  return apart_from_house(ledger_->participant(upload.participant).key) + (upload.is_try ? " (try)" : "");
}

Entrant Contest::entrant_of(const Upload& upload, const grading::Handin& handin, const Stage& stage,
                            const PrepareOptions& options) const {
  const grading::BuiltHandin built = build_handin(handin, stage.part(), assignment().languages, work_.games, options);
  if (is_abandoned()) throw Abandoned();
  return {entrant_name(upload, stage), {}, built.agent};
}

BuiltUpload Contest::build(const Upload& upload) const {
  const Unpacked unpacked(*ledger_, upload);
  BuiltUpload built;
  PrepareOptions options = work_.preparing;
  if (upload.is_try) options.on_warnings = [&](const std::string& text) { built.warnings += text; };
  for (const Stage& stage : stages_) {
    const auto shares = [&](const Stage& other) { return share_builds(other.part(), stage.part()); };
    const std::size_t first = std::ranges::find_if(stages_, shares) - stages_.begin();
    built.entrants.push_back(first < built.entrants.size() ? built.entrants[first]
                                                           : entrant_of(upload, unpacked.handin(), stage, options));
  }
  const std::vector<grading::Part>& parts = whole_assignment().parts;
  if (!std::ranges::all_of(parts, &std::string::empty, &grading::Part::file))
    built.missing_files = missing_files(unpacked.handin(), parts);
  return built;
}

Entrant Contest::build_entry(const Upload& entry, const Stage& stage) const {
  Entrant entrant = entrant_of(entry, Unpacked(*ledger_, entry).handin(), stage, work_.preparing);
  const std::optional<std::string>& error = entrant.agent->info().build_error;
  if (!entry.builds) note_builds(entry, !error);
  if (!error || entry.builds != true) return entrant;
  check_blame(entry, *error);
  ledger_->atomically([&] {
    note_builds(entry, false);
    ledger_->log("server", "no longer builds", entry.called() + ": " + build_error_in_brief(*error));
  });
  return entrant;
}

void Contest::check_blame(const Upload& upload, const std::string& error) const {
  if (upload.builds == true && upload.built_with != software_) throw std::runtime_error(built_before(error));
}

std::string Contest::with_build_rules(const std::string& signature) const {
  const std::vector<std::string>& accepted = assignment().languages.accepted;
  const std::shared_ptr<const Model>& model = work_.preparing.model;
  return signature + (accepted.empty() ? "" : "/" + join(accepted, ",")) + (model ? "/" + model->fingerprint() : "");
}

std::string Contest::sealed(const std::string& signature, bool has_failure) const {
  return has_failure ? signature + software_ : signature;
}

std::optional<Judgement> Contest::judgement(const Upload& upload, Round round, const std::string& signature) const {
  std::optional<Judgement> found = ledger_->judgement(upload, round);
  return found && (found->signature == signature || found->signature == sealed(signature, true)) ? found : std::nullopt;
}

}  // namespace arena::referee::server
