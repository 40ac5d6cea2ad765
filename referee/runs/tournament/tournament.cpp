#include "referee/runs/tournament/tournament.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"
#include "referee/base/replaced.hpp"
#include "referee/base/system/interruption.hpp"
#include "referee/base/system/threads.hpp"
#include "referee/runs/tournament/play_episode.hpp"
#include "referee/runs/tournament/recorder.hpp"
#include "referee/runs/tournament/rounds.hpp"
#include "referee/runs/tournament/scheduler.hpp"
#include "referee/sandbox/client/errand.hpp"

namespace arena::referee {
namespace {

void refuse_if_all_skipped(const Tournament& tournament) {
  constexpr std::size_t most_tried = 10'000;
  std::vector<Problem> reasons;
  for (std::size_t position = 0; position < tournament.set.size(); ++position) {
    const Instance instance = tournament.set.at(position);
    const auto reason = tournament.game.skip_reason(instance, tournament.conditions.settings);
    if (!reason || position == most_tried) return;
    if (position < 3) reasons.push_back({instance.name, 0, *reason});
  }
  reasons.push_back({"", 0, "there are no instances that can be played"});
  throw InputError(reasons);
}

PairingPlan seated_plan(const Tournament& tournament) {
  PairingPlan plan = tournament.plan;
  plan.seats = tournament.game.seats(tournament.conditions.settings);
  return plan;
}

/// Who plays: an entrant of the tournament, and the row of the store that takes its records.
struct Party {
  std::size_t seats = 1;
  /// Each `seats` of them in a row play together.
  std::vector<std::size_t> entrants;
  std::vector<StoredEntrant> rows;
};

Party each_alone(std::vector<StoredEntrant> enrolled) {
  Party party{1, std::vector<std::size_t>(enrolled.size()), std::move(enrolled)};
  std::iota(party.entrants.begin(), party.entrants.end(), 0);
  return party;
}

Party as_paired(std::span<const Pairing> round, std::size_t seats) {
  Party party{seats};
  for (const Pairing& pairing : round) {
    for (std::size_t index = 0; index < pairing.hands.size(); ++index) {
      party.entrants.push_back(pairing.player_at(index / seats, index % seats));
      party.rows.push_back({.id = pairing.hands[index]});
    }
  }
  return party;
}

class Runner {
 public:
  Runner(const Tournament& tournament, Store& store, const PlayOptions& options, Party party, Shard shard)
      : tournament_(tournament),
        store_(store),
        options_(options),
        entrants_(mapped(tournament.entrants, &Entrant::stored)),
        party_(std::move(party)),
        scheduler_(store, party_.rows, party_.seats, shard, tournament.set.size(), options.only_positions),
        // The signal that stops a run may reach its agents too, and that is no fault of theirs.
        recorder_(store, [](const Record& record) { return !(interrupted() && looks_killed(record)); }) {}

  /// Adds to the summary of earlier rounds.
  PlaySummary run(PlaySummary earlier = {}) {
    const std::size_t lacking = scheduler_.count();
    summary_ = std::move(earlier);
    summary_.total += lacking;
    done_ = summary_.done;
    for (std::size_t i = 0; i < entrants_.size(); ++i) {
      excused_.push_back(lacking > 0 && tournament_.entrants[i].agent->info().build_error &&
                         store_.has_played_through(entrants_[i]));
    }
    const auto report = [&] {
      const std::size_t done = done_;
      recorder_.flush();
      if (options_.on_progress) options_.on_progress(done, summary_.total);
    };
    run_threads(std::min(options_.jobs, lacking), [&](const std::atomic<bool>& failed) { work(failed); }, report);
    report();
    summary_.done = done_;
    return summary_;
  }

 private:
  static bool looks_killed(const Record& record) {
    return record.outcome.verdict == Verdict::crashed || !record.counts();
  }
  bool asked_to_stop() const { return options_.should_stop && options_.should_stop(); }

  void work(const std::atomic<bool>& failed) try {
    const Errand::Scope scope(errand_);
    Worker worker;
    while (!failed && !is_abandoned() && !asked_to_stop()) {
      const std::optional<Turn> turn = scheduler_.next();
      if (!turn) return;
      if (lay(*turn->table)) play(*turn, worker);
      ++done_;
    }
  } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): what was played before is still to be stored.
  }

  /// Whether the table's instance can be played. A stored instance wins over the generator, which may have changed.
  bool lay(Table& table) {
    const std::scoped_lock lock(table.mutex);
    if (table.instance) return !table.skipped;
    const Slot& slot = table.unplayed.slot;
    table.instance = table.unplayed.data_stored ? store_.instance(slot) : tournament_.set.at(slot.position);
    if (!table.unplayed.data_stored) recorder_.add(Batch::InstanceData{slot.instance_id, table.instance->data});
    if (auto reason = tournament_.game.skip_reason(*table.instance, tournament_.conditions.settings)) {
      table.skipped = true;
      recorder_.add(Batch::Skip{slot.position, std::move(*reason)});
    }
    return !table.skipped;
  }

  void play(const Turn& turn, Worker& worker) {
    const std::span<const std::size_t> players =
        std::span(party_.entrants).subspan(turn.group * party_.seats, party_.seats);
    const auto seats = mapped(players, [&](std::size_t player) { return &tournament_.entrants[player]; });
    const Instance& instance = *turn.table->instance;
    const auto as_played = [&](std::vector<Record> records) {
      std::vector<Batch::Played> played;
      played.reserve(seats.size());
      for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        played.push_back({party_.rows[turn.group * party_.seats + seat].id, turn.table->unplayed.slot.instance_id,
                          std::move(records[seat]), entrants_[players[seat]].software});
      }
      return played;
    };
    if (std::ranges::any_of(seats, [](const Entrant* entrant) { return entrant->agent->info().remote; })) {
      const Fault cut_short{Verdict::crashed,
                            "the run was interrupted during this episode, and a remote agent gets no second try"};
      recorder_.write_now(
          as_played(forfeit_by_remotes(tournament_.game, instance, tournament_.conditions, seats, cut_short)));
    }
    const auto excused = std::ranges::find_if(players, [&](std::size_t player) { return excused_[player]; });
    std::vector<Record> records =
        excused == players.end()
            ? play_match(tournament_.game, instance, tournament_.conditions, seats, worker)
            : std::vector(seats.size(), record_of_excuse(tournament_.entrants[*excused], seats.size()));
    // An agent that was stopped for that may seem to have crashed.
    if (is_abandoned()) throw Abandoned();
    if (!records.front().counts())
      note_error(join(mapped(seats, [](const Entrant* entrant) { return entrant->name; }), " v "), instance,
                 records.front());
    for (std::size_t seat = 0; options_.on_record && seat < seats.size(); ++seat)
      options_.on_record(*seats[seat], records[seat]);
    recorder_.add(as_played(std::move(records)));
  }

  static Record record_of_excuse(const Entrant& entrant, std::size_t seats) {
    const std::string excuse = built_before(entrant.agent->info().build_error.value_or(""));
    return {{Verdict::referee_error, 0, {}, seats > 1 ? entrant.name + ": " + excuse : excuse}};
  }

  void note_error(const std::string& players, const Instance& instance, const Record& record) {
    const std::scoped_lock lock(summary_mutex_);
    if (summary_.referee_errors++ > 0) return;
    summary_.first_referee_error = fmt::format("{} on {}: {}", players, instance.name, record.outcome.detail);
  }

  const Tournament& tournament_;
  Store& store_;
  const PlayOptions& options_;
  const Errand* errand_ = Errand::current();
  std::vector<StoredEntrant> entrants_;
  Party party_;
  std::vector<bool> excused_;
  Scheduler scheduler_;
  Recorder recorder_;
  std::atomic<std::size_t> done_ = 0;
  std::mutex summary_mutex_;
  PlaySummary summary_;
};

}  // namespace

std::vector<StoredEntrant> enrolled(const Tournament& tournament, Store& store) {
  std::vector<StoredEntrant> entrants = mapped(tournament.entrants, &Entrant::stored);
  for (StoredEntrant& entrant : entrants) entrant.id = store.enrol(entrant);
  return entrants;
}

std::string build_error_in_brief(const std::string& build_error) {
  return excerpt(replaced(build_error, "\n", " "), 300);
}

std::string built_before(const std::string& build_error) {
  return fmt::format(
      "it built before, but does not build now ({}). Restore the compiler, ARENA_PYTHON or package that has changed. "
      "On a server you can cancel the submission instead; elsewhere --fresh would make this failure count",
      build_error_in_brief(build_error));
}

void begin_tournament(const Tournament& tournament, Store& store) {
  if (const PairingPlan plan = seated_plan(tournament); plan.seats > 1) check_plan(plan, tournament.entrants.size());
  begin_unpaired(tournament, store);
  pair_next_rounds(store);
}

void begin_unpaired(const Tournament& tournament, Store& store) {
  const PairingPlan plan = seated_plan(tournament);
  if (plan.seats > 1 && tournament.conditions.reuse_process)
    throw InputError("--reuse-process is for games of one seat");
  refuse_if_all_skipped(tournament);
  std::vector<StoredEntrant> entrants = mapped(tournament.entrants, &Entrant::stored);
  const InstanceSet& set = tournament.set;
  // No command line can name a person, so people stay for as long as the set does.
  if (plan.seats == 1 && store.current() && store.current()->set_fingerprint == set.fingerprint()) {
    for (const StoredEntrant& earlier : store.entrants()) {
      if (earlier.kind == AgentKind::person && std::ranges::count(entrants, earlier.name, &StoredEntrant::name) == 0)
        entrants.push_back(earlier);
    }
  }
  store.begin({tournament.title, tournament.conditions, set.fingerprint(), set.secret_fingerprint(), tournament.shard,
               tournament.confinement, plan},
              set.lineup(), entrants);
  entrants.resize(tournament.entrants.size());
  if (tournament.fresh) store.forget_all(entrants);
  store.forget_damaged();
  store.forget_stale_failures(entrants);
}

PlaySummary play_missing(const Tournament& tournament, Store& store, const PlayOptions& options) {
  const PairingPlan plan = store.info().plan;
  if (plan.seats == 1)
    return Runner(tournament, store, options, each_alone(enrolled(tournament, store)), tournament.shard).run();
  if (options.only_pairings != nullptr)
    return Runner(tournament, store, options, as_paired(*options.only_pairings, plan.seats), tournament.shard).run();
  if (plan.is_adaptive() && tournament.shard.index > 1) return {};
  const Shard shard = plan.is_adaptive() ? Shard() : tournament.shard;
  PlaySummary summary;
  do {
    summary =
        Runner(tournament, store, options, as_paired(latest_round(store), plan.seats), shard).run(std::move(summary));
  } while (pair_next_rounds(store));
  return summary;
}

}  // namespace arena::referee
