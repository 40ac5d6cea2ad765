#include "referee/apps/server/due_date.hpp"

#include "arena/core/mapped.hpp"
#include "referee/apps/grading/grades/extensions.hpp"
#include "referee/apps/grading/grades/roll_call.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::server {
namespace {

/// Participants as grading knows them. Its students point into it.
class Enrolment {
 public:
  Enrolment(const std::vector<Participant>& participants, std::optional<Moment> due)
      : entries_(mapped(participants,
                        [](const Participant& one) {
                          return RosterEntry{
                              .id = one.key, .name = one.name, .email = one.email, .other_ids = one.other_ids};
                        })),
        students_(mapped(entries_, [&](const RosterEntry& entry) {
          return grading::Student{.name = entry.id, .entry = &entry, .due = due};
        })) {}
  Enrolment(const Enrolment&) = delete;
  Enrolment& operator=(const Enrolment&) = delete;

  std::vector<grading::Student>& students() { return students_; }

 private:
  std::vector<RosterEntry> entries_;
  std::vector<grading::Student> students_;
};

std::map<std::string, std::optional<Moment>> due_by_key(const Ledger& ledger, grading::LatePolicy policy) {
  Enrolment enrolment(ledger.participants(), policy.due);
  const grading::RollCall roll(enrolment.students());
  // Those that fit nobody, or several, are for `check_extensions` to tell of.
  std::erase_if(policy.extensions,
                [&](const auto& extension) { return roll.people_called(extension.student.text).size() != 1; });
  grant_extensions(enrolment.students(), policy);
  std::map<std::string, std::optional<Moment>> moments;
  for (const grading::Student& student : enrolment.students()) moments[student.name] = student.due;
  return moments;
}

}  // namespace

DueDate DueDates::of(const Ledger& ledger, const Participant& participant) const {
  if (policy_.extensions.empty()) return {policy_, policy_.due};
  // The ledger is read with no lock held, so a caller may be in a transaction.
  const std::int64_t revision = ledger.revision();
  if (const std::scoped_lock lock(mutex_); revision == revision_) return {policy_, moments_.at(participant.key)};
  auto moments = due_by_key(ledger, policy_);
  const std::scoped_lock lock(mutex_);
  moments_ = std::move(moments);
  revision_ = revision;
  return {policy_, moments_.at(participant.key)};
}

grading::Lateness DueDate::lateness_at(Moment received) const {
  return lateness_of({.submitted = received, .due = moment_}, *policy_);
}

void check_extensions(const Ledger& ledger, const Rules& rules) {
  try {
    grant_extensions(Enrolment(ledger.participants(), rules.late.due).students(), rules.late);
  } catch (const InputError& error) {
    print_warning(error.what());
  }
}

}  // namespace arena::referee::server
