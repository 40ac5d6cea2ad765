#include "referee/apps/grading/similarity/authors.hpp"

#include <map>
#include <set>

namespace arena::referee::grading {
namespace {

/// A roster's larger groups are sections, whose members do not work together.
constexpr std::size_t largest_team = 6;

std::size_t team_of(std::vector<Author>& authors, std::size_t index) {
  while (authors[index].team != index) index = authors[index].team = authors[authors[index].team].team;
  return index;
}

/// Texts that a student has in common only with themselves or their team.
std::vector<std::string> ties_of(const Student& student, const std::map<std::string, std::size_t>& group_sizes) {
  std::vector<std::string> ties;
  if (!student.person.id.empty()) ties.push_back("id " + student.person.id);
  if (!student.person.email.empty()) ties.push_back("email " + student.person.email);
  if (student.entry == nullptr) return ties;
  ties.push_back("row " + std::to_string(student.entry->row));
  const std::string& group = student.entry->group;
  if (!group.empty() && group_sizes.at(group) <= largest_team) ties.push_back("group " + group);
  return ties;
}

std::set<const Handin*> test_handins(const std::vector<Student>& students) {
  std::set<const Handin*> handins;
  for (const Student& student : students) {
    if (student.is_test) handins.insert(student.handin);
  }
  return handins;
}

}  // namespace

std::vector<Author> authors_of(const Download& download, const std::vector<Student>& students) {
  std::vector<Author> authors;
  const std::set<const Handin*> trials = test_handins(students);
  std::map<const Handin*, std::size_t> places;
  for (const Handin& handin : download.handins) {
    if (trials.contains(&handin)) continue;
    places[&handin] = authors.size();
    authors.push_back({&handin, "", authors.size()});
  }
  std::map<std::string, std::size_t> group_sizes, first_with_tie;
  for (const Student& student : students) {
    if (student.entry != nullptr) ++group_sizes[student.entry->group];
  }
  for (const Student& student : students) {
    if (!places.contains(student.handin)) continue;
    const std::size_t index = places.at(student.handin);
    authors[index].name += (authors[index].name.empty() ? "" : " + ") + student.name;
    for (const std::string& tie : ties_of(student, group_sizes)) {
      const std::size_t team = team_of(authors, first_with_tie.try_emplace(tie, index).first->second);
      authors[team_of(authors, index)].team = team;
    }
  }
  for (std::size_t index = 0; index < authors.size(); ++index) {
    authors[index].team = team_of(authors, index);
    if (authors[index].name.empty()) authors[index].name = authors[index].handin->name;
  }
  return authors;
}

}  // namespace arena::referee::grading
