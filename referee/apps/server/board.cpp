#include "referee/apps/server/board.hpp"

#include "referee/results/standings/formats.hpp"

namespace arena::referee::server {

Board::Board(const Contest& contest) : contest_(contest) {
  for (const Round round : {Round::open, Round::final}) house_[round] = contest.stage(round).store.entrants();
  refresh();
}

Board::Judged Board::judged(Round round, const std::vector<Upload>& uploads) const {
  Judged found;
  for (const Upload& upload : uploads) {
    if (const auto judgement = contest_.judgement(upload, round)) found[upload.id] = judgement->entrant;
  }
  return found;
}

std::vector<StoredEntrant> Board::listed(Round round, const std::vector<Upload>& uploads,
                                         const Judged& entrant_of) const {
  std::vector<StoredEntrant> entrants = house_.at(round);
  for (const Upload& upload : uploads) {
    if (!entrant_of.contains(upload.id)) continue;
    const std::string name = contest_.shown_name(contest_.ledger.participant(upload.participant));
    entrants.push_back({.id = entrant_of.at(upload.id), .name = name, .confined = contest_.preparing.sandbox});
  }
  return entrants;
}

std::string Board::standings_of(Round round, const std::vector<StoredEntrant>& entrants) const {
  // A reader of its own leaves the store free for the judge.
  Standings standings =
      compute_standings(contest_.game(), Store(contest_.stage(round).store.folder(), Store::Access::read), entrants);
  if (round == Round::final) standings.skipped.clear();
  return standings_json(standings);
}

void Board::refresh() {
  const Phase phase = phase_now(contest_.rules, contest_.ledger);
  const std::vector<Upload> uploads = contest_.ledger.uploads();
  std::vector<Upload> played = uploads;
  const Judged in_open = judged(Round::open, uploads);
  std::erase_if(played, [&](const Upload& upload) { return !in_open.contains(upload.id); });
  contest_.open.store.set_entrants(listed(Round::open, last_of_each(played, std::nullopt), in_open));
  std::string open = standings_of(Round::open, listed(Round::open, last_of_each(played, phase.frozen_at), in_open));

  const std::vector<Upload> last = phase.open ? std::vector<Upload>() : last_of_each(uploads, phase.deadline);
  const Judged in_final = judged(Round::final, last);
  const std::vector<StoredEntrant> finalists = listed(Round::final, last, in_final);
  contest_.final.store.set_entrants(finalists);
  std::optional<std::string> final;
  if (phase.released && in_final.size() == last.size()) final = standings_of(Round::final, finalists);

  const std::scoped_lock lock(mutex_);
  open_json_ = std::move(open);
  final_json_ = std::move(final);
}

std::string Board::open_json() const {
  const std::scoped_lock lock(mutex_);
  return open_json_;
}

std::optional<std::string> Board::final_json() const {
  const std::scoped_lock lock(mutex_);
  return final_json_;
}

}  // namespace arena::referee::server
