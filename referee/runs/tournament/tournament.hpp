#pragma once

#include <functional>
#include <string>
#include <vector>

#include "referee/runs/store/store.hpp"
#include "referee/runs/tournament/entrant.hpp"
#include "referee/runs/tournament/instance_set.hpp"

namespace arena::referee {

/// Every entrant, or in a game of several seats every pairing, on every instance.
struct Tournament {
  const Game& game;
  const InstanceSet& set;
  Conditions conditions;
  std::vector<Entrant> entrants;
  std::string title;
  Shard shard;
  /// What `confinement_summary` said.
  std::string confinement;
  /// Beginning it forgets all that its entrants have played.
  bool fresh = false;
  /// The game decides its seats.
  PairingPlan plan;
};

struct PlayOptions {
  std::size_t jobs = 1;
  /// Called on the calling thread a few times a second, after what is done has been stored.
  std::function<void(std::size_t done, std::size_t total)> on_progress;
  /// Asked from any thread before each episode. Once it is true, the episodes under way end and no more begin.
  std::function<bool()> should_stop;
  /// If not null, only the instances at these positions are played.
  const std::vector<std::size_t>* only_positions = nullptr;
  /// If not null, these pairings of the tournament's entrants are played, and not the store's. See `Store::dealt`.
  const std::vector<Pairing>* only_pairings = nullptr;
  /// Called from any thread with each seat's record, shortly before it is stored.
  std::function<void(const Entrant& entrant, const Record& record)> on_record;
};

struct PlaySummary {
  /// The episodes that the store lacked, and those of them that are now done or skipped.
  std::size_t total = 0;
  std::size_t done = 0;
  std::size_t referee_errors = 0;
  std::string first_referee_error;
};

/// Makes `tournament` the store's current one, and forgets the records that no longer count.
/// Throws `InputError` if every instance would be skipped.
void begin_tournament(const Tournament& tournament, Store& store);

/// The same, but nobody is paired, so the entrants may be too few: it is for those who will play `only_pairings`.
void begin_unpaired(const Tournament& tournament, Store& store);

/// Its entrants, with their ids in the store.
std::vector<StoredEntrant> enrolled(const Tournament& tournament, Store& store);

/// Its beginning, on one line.
std::string build_error_in_brief(const std::string& build_error);
/// Why work that no longer builds is not blamed, and what to do, in words that hold for every command.
std::string built_before(const std::string& build_error);

/// Plays and stores what the store lacks for `tournament.entrants`, which need not be the store's current entrants.
/// Of matches, they must be, and it goes on from round to round. Rounds that depend on each other are all the first
/// shard's, since shards that each played them might pair them differently.
/// The store's current conditions and set must be the tournament's. Several threads may call it for different entrants.
/// If the calling thread's `Errand` is abandoned, it returns at once, and the episodes under way count for nothing.
PlaySummary play_missing(const Tournament& tournament, Store& store, const PlayOptions& options);

}  // namespace arena::referee
