#include "referee/runs/tournament/tournament.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/interruption.hpp"
#include "referee/base/system/threads.hpp"
#include "referee/runs/tournament/play_episode.hpp"
#include "referee/runs/tournament/recorder.hpp"
#include "referee/runs/tournament/scheduler.hpp"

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

class Runner {
 public:
  Runner(const Tournament& tournament, Store& store, const PlayOptions& options)
      : tournament_(tournament),
        store_(store),
        options_(options),
        entrants_(enrolled(tournament, store)),
        scheduler_(store, entrants_, tournament.shard, tournament.set.size(), options.only_positions),
        // The signal that stops a run may reach its agents too, and that is no fault of theirs.
        recorder_(store, [](const Record& record) { return !(interrupted() && looks_killed(record)); }) {}

  PlaySummary run() {
    summary_.total = scheduler_.count();
    for (std::size_t i = 0; i < entrants_.size(); ++i) {
      excused_.push_back(summary_.total > 0 && tournament_.entrants[i].agent->info().build_error &&
                         store_.has_played_through(entrants_[i]));
    }
    const auto report = [&] {
      const std::size_t done = done_;
      recorder_.flush();
      if (options_.on_progress) options_.on_progress(done, summary_.total);
    };
    run_threads(
        std::min(options_.jobs, summary_.total), [&](const std::atomic<bool>& failed) { work(failed); }, report);
    report();
    summary_.done = done_;
    return summary_;
  }

 private:
  static bool looks_killed(const Record& record) {
    return record.outcome.verdict == Verdict::crashed || !record.counts();
  }
  bool asked_to_stop() const { return options_.should_stop && options_.should_stop(); }

  void work(const std::atomic<bool>& failed) {
    Worker worker;
    while (!failed && !asked_to_stop()) {
      const std::optional<Turn> turn = scheduler_.next();
      if (!turn) return;
      if (lay(*turn->table)) play(*turn, worker);
      ++done_;
    }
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
    const Entrant& entrant = tournament_.entrants[turn.entrant];
    const Instance& instance = *turn.table->instance;
    Batch::Played played{
        entrants_[turn.entrant].id, turn.table->unplayed.slot.instance_id, {}, entrants_[turn.entrant].software};
    if (entrant.agent->info().remote) {
      played.record = forfeit_episode(
          tournament_.game, instance, tournament_.conditions,
          {Verdict::crashed, "the run was interrupted during this episode, and a remote agent gets no second try"});
      recorder_.write_now(played);
    }
    played.record = excused_[turn.entrant]
                        ? Record{{Verdict::referee_error, 0, {}, built_before(*entrant.agent->info().build_error)}}
                        : play_episode(tournament_.game, instance, tournament_.conditions, entrant, worker);
    if (!played.record.counts()) note_error(entrant, instance, played.record);
    recorder_.add(std::move(played));
  }

  void note_error(const Entrant& entrant, const Instance& instance, const Record& record) {
    const std::scoped_lock lock(summary_mutex_);
    if (summary_.referee_errors++ > 0) return;
    summary_.first_referee_error = fmt::format("{} on {}: {}", entrant.name, instance.name, record.outcome.detail);
  }

  const Tournament& tournament_;
  Store& store_;
  const PlayOptions& options_;
  std::vector<StoredEntrant> entrants_;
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

std::string built_before(const std::string& build_error) {
  std::string one_line = build_error;
  std::ranges::replace(one_line, '\n', ' ');
  return fmt::format(
      "it has played here before, but does not build now ({}). Restore the compiler, ARENA_PYTHON or package "
      "that has changed; --fresh would make this failure count",
      excerpt(one_line, 160));
}

void begin_tournament(const Tournament& tournament, Store& store) {
  refuse_if_all_skipped(tournament);
  std::vector<StoredEntrant> entrants = mapped(tournament.entrants, &Entrant::stored);
  const InstanceSet& set = tournament.set;
  // No command line can name a person, so people stay for as long as the set does.
  if (store.current() && store.current()->set_fingerprint == set.fingerprint()) {
    for (const StoredEntrant& earlier : store.entrants()) {
      if (earlier.kind == AgentKind::person && std::ranges::count(entrants, earlier.name, &StoredEntrant::name) == 0)
        entrants.push_back(earlier);
    }
  }
  store.begin({tournament.title, tournament.conditions, set.fingerprint(), set.secret_fingerprint(), tournament.shard,
               tournament.confinement},
              set.lineup(), entrants);
  entrants.resize(tournament.entrants.size());
  if (tournament.fresh) store.forget_all(entrants);
  store.forget_damaged();
  store.forget_stale_failures(entrants);
}

PlaySummary play_missing(const Tournament& tournament, Store& store, const PlayOptions& options) {
  return Runner(tournament, store, options).run();
}

}  // namespace arena::referee
