#include "referee/apps/grading/similarity/comparison.hpp"

#include <algorithm>
#include <map>

#include "referee/apps/grading/similarity/known_agents.hpp"

namespace arena::referee::grading {
namespace {

/// More tell little more, and every regrade reads them.
constexpr std::size_t most_instances = 48;
constexpr double least_listed = 0.1;

std::vector<Player> players_of(const std::vector<Author>& authors, const std::vector<KnownAgent>& known) {
  std::vector<Player> players;
  players.reserve(authors.size() + known.size());
  for (const Author& author : authors) players.push_back({Player::Role::submission, author.team});
  for (const KnownAgent& agent : known) players.push_back({agent.role});
  return players;
}

/// From all along the set, which may be of several kinds.
std::vector<Slot> evenly_chosen(const std::vector<Slot>& slots, std::size_t most) {
  std::vector<Slot> chosen(std::min(slots.size(), most));
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = slots[i * slots.size() / chosen.size()];
  return chosen;
}

class Comparer {
 public:
  Comparer(const Coursework& coursework, const std::vector<Author>& authors, const std::function<bool()>& should_stop)
      : coursework_(coursework),
        authors_(authors),
        should_stop_(should_stop),
        known_(prepare_known_agents(coursework, should_stop)),
        agreement_(players_of(authors, known_)) {
    for (const Author& author : authors) {
      result_.players.push_back(author.name);
      result_.entrants.push_back(author.handin->name);
    }
    for (const KnownAgent& agent : known_) result_.players.push_back(agent.name);
  }

  void add_part(std::size_t index, const Field& field, Store& store) {
    const std::vector<Part>& parts = coursework_.assignment.parts;
    const std::vector<Slot> slots = evenly_chosen(store.slots(), (most_instances + parts.size() - 1) / parts.size());
    Entrants entrants = submissions_in(field, store);
    std::optional<Store> apart;
    if (parts[index].plan.seats > 1) {
      Store::set_aside_if_damaged(store.folder() / "known");
      apart.emplace(store.folder() / "known", Store::Access::write, Store::Check::done);
    }
    Store& known = apart ? *apart : store;
    add_known(index, field, slots, known, entrants);
    for (const Slot& slot : slots) {
      add_instance(*parts[index].game, store, known, slot, entrants);
      result_.instances.push_back(parts[index].name + "/" + slot.name);
    }
  }

  Comparison finish() {
    for (const Likeness& pair : agreement_.ranked(least_listed)) {
      (pair.second < authors_.size() ? result_.pairs : result_.with_bundled).push_back(pair);
    }
    for (const std::vector<std::size_t>& players : agreement_.identical_sets()) add_set(players);
    return std::move(result_);
  }

 private:
  /// By the player's index.
  using Entrants = std::map<std::size_t, StoredEntrant>;

  void add_set(const std::vector<std::size_t>& players) {
    IdenticalSet set;
    for (const std::size_t player : players) {
      if (player < authors_.size()) {
        set.players.push_back(player);
      } else if (set.known_as.empty()) {
        const KnownAgent& known = known_[player - authors_.size()];
        set.known_as = known.role == Player::Role::starter ? "the starter" : known.name;
      }
    }
    if (set.players.size() > (set.known_as.empty() ? 2 : 0)) result_.sets.push_back(std::move(set));
  }

  Entrants submissions_in(const Field& field, const Store& store) const {
    std::map<std::string, StoredEntrant> by_name;
    for (const StoredEntrant& stored : store.entrants()) by_name[stored.name] = stored;
    std::set<std::string> built;
    for (const Entrant& entrant : field.entrants) {
      if (!entrant.agent->info().build_error) built.insert(entrant.name);
    }
    Entrants entrants;
    for (std::size_t index = 0; index < authors_.size(); ++index) {
      const std::string& name = authors_[index].handin->name;
      if (built.contains(name) && by_name.contains(name)) entrants[index] = by_name[name];
    }
    return entrants;
  }

  void add_known(std::size_t part, const Field& field, const std::vector<Slot>& slots, Store& store,
                 Entrants& entrants) {
    std::vector<std::size_t> players;
    std::vector<Entrant> playing(field.entrants.begin(),
                                 field.entrants.begin() + std::ssize(coursework_.assignment.parts[part].rivals));
    for (std::size_t index = 0; index < known_.size(); ++index) {
      const KnownAgent& known = known_[index];
      if (known.game != coursework_.assignment.parts[part].game) continue;
      if (known.agent) {
        players.push_back(authors_.size() + index);
        playing.push_back(known.entrant());
      } else {
        result_.unplayed.insert(known.name);
      }
    }
    const std::vector<StoredEntrant> stored =
        play_known_agents(coursework_, part, std::move(playing), mapped(slots, &Slot::position), store, should_stop_);
    for (std::size_t i = 0; i < stored.size(); ++i) entrants[players[i]] = stored[i];
  }

  void add_instance(const Game& game, const Store& store, const Store& known, const Slot& slot,
                    const Entrants& entrants) {
    Tracer tracer(game);
    std::vector<const Trace*> traces(result_.players.size());
    for (const auto& [player, entrant] : entrants) {
      const std::optional<Record> record = player < authors_.size()
                                               ? store.record(entrant, slot)
                                               : known.record(entrant, known.slot_at(slot.position).value_or(Slot()));
      if (record && record->counts()) {
        traces[player] = &tracer.trace(record->actions);
      } else if (player >= authors_.size()) {
        result_.unplayed.insert(result_.players[player]);
      }
    }
    agreement_.add(traces);
  }

  const Coursework& coursework_;
  const std::vector<Author>& authors_;
  const std::function<bool()>& should_stop_;
  std::vector<KnownAgent> known_;
  Agreement agreement_;
  Comparison result_;
};

}  // namespace

Comparison compare_play(const Coursework& coursework, const std::vector<Field>& fields,
                        const std::vector<Author>& authors, const fs::path& out,
                        const std::function<bool()>& should_stop) {
  Comparer comparer(coursework, authors, should_stop);
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const fs::path folder = out / part_folder(coursework.assignment.parts[index]);
    // Against different rivals, even copies play differently.
    if (coursework.assignment.parts[index].is_class_tournament()) continue;
    if (!fields[index].can_play(coursework.assignment.parts[index]) || !Store::exists(folder)) continue;
    Store store(folder, Store::Access::write, Store::Check::done);
    comparer.add_part(index, fields[index], store);
  }
  return comparer.finish();
}

}  // namespace arena::referee::grading
