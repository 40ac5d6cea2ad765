#include "referee/apps/grading/output/given_grades.hpp"

#include <nlohmann/json.hpp>

#include "referee/base/sheets/ids.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee::grading {
namespace {

std::optional<double> number_at(const nlohmann::json& object, const char* key) {
  return object.contains(key) && object[key].is_number() ? std::optional(object[key].get<double>()) : std::nullopt;
}

}  // namespace

std::string person_key(const RosterEntry& entry) {
  const bool whole = !has_lost_digits(restored_ids({entry.id})[0]);
  if (whole && !entry.id.empty()) return "id " + entry.id;
  return entry.email.empty() ? "name " + folded(entry.name) : "email " + entry.email;
}

GivenGrades::GivenGrades(const fs::path& out) : file_(out / "given.json") {
  if (!fs::exists(file_)) return;
  const nlohmann::json all = nlohmann::json::parse(read_file(file_), nullptr, false);
  if (!all.is_object()) return;
  for (const auto& [key, given] : all.items())
    by_student_[key] = {number_at(given, "last"), number_at(given, "replaced")};
}

bool GivenGrades::gave(const RosterEntry& entry, double points) const {
  const auto found = by_student_.find(person_key(entry));
  return found != by_student_.end() && (found->second.last == points || found->second.replaced == points);
}

void GivenGrades::note(const RosterEntry& entry, std::optional<double> points, std::optional<double> replaced) {
  Given& given = by_student_[person_key(entry)];
  given = {points ? points : given.last, replaced};
}

void GivenGrades::save() const {
  nlohmann::json all = nlohmann::json::object();
  for (const auto& [key, given] : by_student_) {
    if (given.last) all[key]["last"] = *given.last;
    if (given.replaced) all[key]["replaced"] = *given.replaced;
  }
  write_file(file_, all.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n", 0660);
}

}  // namespace arena::referee::grading
