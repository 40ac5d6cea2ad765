#include "referee/apps/grading/grades/students.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "arena/core/text.hpp"
#include "referee/apps/grading/grades/directory.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee::grading {
namespace {

/// In whatever order its words come.
bool is_same_name(const std::string& one, const std::string& other) {
  return std::ranges::is_permutation(folded(one), folded(other));
}

bool has_latin_letter(const std::string& name) {
  return folded(name).find_first_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos;
}

bool has_sign_of_group(const std::string& name) {
  const std::string written = folded(name);
  return count_numbers(written) > 0 ||
         std::ranges::any_of(split("team group grup groep equip"),
                             [&](std::string_view word) { return written.find(word) != std::string::npos; });
}

/// What is left of a folded name without the words of another.
std::string without_words(std::string written, const std::string& name) {
  std::vector<std::string> words = folded_words(name);
  std::ranges::sort(words, std::greater{}, [](const std::string& word) { return word.size(); });
  for (const std::string& word : words) {
    if (const std::size_t at = written.find(word); at != std::string::npos) written.erase(at, word.size());
  }
  return written;
}

/// Whether a folded name begins or ends with a word of `name` that is too long to be there by chance.
bool is_bounded_by(const std::string& written, const std::string& name) {
  return std::ranges::any_of(folded_words(name), [&](const std::string& word) {
    return word.size() >= 3 && (written.starts_with(word) || written.ends_with(word));
  });
}

/// Whether a folded name is `name` with its letters outside ASCII dropped, or replaced by plain ones.
bool is_plain_spelling(std::string written, const std::string& name) {
  constexpr unsigned char first_lead_byte = 0xC0;
  std::size_t others = 0;
  for (const char byte : to_lower(name)) {
    others += static_cast<unsigned char>(byte) >= first_lead_byte ? 1 : 0;
    if (byte < 'a' || byte > 'z') continue;
    const std::size_t at = written.find(byte);
    if (at == std::string::npos) return false;
    written.erase(at, 1);
  }
  // One more, since ß and æ become two.
  return others > 0 && written.size() <= others + 1 && has_latin_letter(name);
}

/// An initial, a middle name or a nickname makes no group. An unrelated name does, and so does a classmate's.
bool may_name_group(const std::string& name, const RosterEntry& entry, const Roster& roster) {
  const std::string written = folded(name);
  const std::string rest = without_words(written, entry.name);
  if (rest.size() <= 1 && count_numbers(rest) == 0) return false;
  if (has_sign_of_group(name)) return true;
  if (is_plain_spelling(written, entry.name)) return false;
  if (!is_bounded_by(written, entry.name)) return true;
  return std::ranges::any_of(roster.entries, [&](const RosterEntry& other) { return is_bounded_by(rest, other.name); });
}

class Matcher {
 public:
  Matcher(const Assignment& assignment, const Download& download, const Roster* roster)
      : download_(download), roster_(roster) {
    if (roster != nullptr) directory_.emplace(*roster);
    for (const Owners& owners : assignment.owners) owners_[owners.submission.text] = &owners;
  }

  std::vector<Student> match() {
    for (const Handin& handin : download_.handins) add_owners(handin);
    mark_rivals();
    if (roster_ != nullptr) add_the_absent();
    name_uniquely();
    return std::move(students_);
  }

 private:
  void add_owners(const Handin& handin) {
    const Person& first = handin.people.front();
    for (const std::string& name : {handin.name, first.name}) {
      if (const auto owners = owners_.find(name); owners != owners_.end())
        return add_listed(owners->second->students, handin);
    }
    if (const Entries members = directory_ ? directory_->members_of(first.name) : Entries{}; !members.empty()) {
      return add_group(members, handin);
    }
    // A file that was added to a platform's download has the same text for its id and its name.
    const Layout layout = first.id == first.name ? Layout::folder : download_.layout;
    for (const Person& person : handin.people) add(person, handin, layout);
    if (layout == Layout::canvas || layout == Layout::moodle) check_name(students_.back(), layout);
  }

  void add_listed(const std::vector<std::string>& keys, const Handin& handin) {
    if (keys.empty()) {
      students_.push_back({.name = handin.name,
                           .match = Student::Match::unmatched,
                           .handin = &handin,
                           .remark = "[owners] says that it is nobody's",
                           .disowned = true});
    }
    for (const std::string& key : keys) {
      add({key, key, key, key}, handin, Layout::folder);
      Student& student = students_.back();
      if (student.entry != nullptr) student.name = label_of(*student.entry);
      student.other_names = {key};
      if (keys.size() == 1 || key == handin.people.front().id) student.other_names.push_back(handin.name);
    }
  }

  /// Canvas gives a group's name with one member's id. Moodle may give it with the group's own id.
  void check_name(Student& student, Layout layout) {
    const RosterEntry* entry = student.entry;
    if (entry == nullptr || entry->name.empty() || is_same_name(student.person.name, entry->name)) return;
    student.may_be_group = layout == Layout::canvas && may_name_group(student.person.name, *entry, *roster_);
    const std::string written = folded(student.person.name);
    const auto is_written = [&](const std::string& word) { return written.find(word) != std::string::npos; };
    if (layout == Layout::canvas || entry->group.empty() || std::ranges::any_of(folded_words(entry->name), is_written))
      return;
    if (folded(roster_->sheet.text(entry->row, roster_->columns.ids.front())).starts_with(written)) return;
    // Moodle may spell the names of its folders in Latin letters.
    if (has_latin_letter(written) != has_latin_letter(entry->name) && !has_sign_of_group(written)) return;
    in_doubt_[entry] = student.handin->name;
    student.entry = nullptr;
    student.match = Student::Match::unmatched;
    student.remark = fmt::format("it has the number of {}, but neither their name nor any group's", label_of(*entry));
  }

  /// Groups and people may both be numbered, and then a name can stand for either.
  void add_group(const Entries& members, const Handin& handin) {
    const Person& first = handin.people.front();
    Entries candidates = directory_->find({first.name, first.name, first.name, first.name}, Layout::folder);
    if (download_.layout == Layout::canvas && candidates.empty()) {
      // The member who handed it in must be one of them.
      candidates = directory_->find({.id = first.id}, Layout::canvas);
      std::erase_if(candidates, [&](const RosterEntry* entry) {
        return members.contains(entry) || roster_->kind != Roster::Kind::canvas;
      });
    }
    if (candidates.empty() || candidates == members) {
      for (const RosterEntry* member : members) {
        Student& student =
            students_.emplace_back(label_of(*member), Person{}, Student::Match::matched, &handin, member);
        if (member->id == first.id) student.other_names = {handin.name};
      }
      return;
    }
    candidates.insert(members.begin(), members.end());
    settle(students_.emplace_back(first.label, first, Student::Match::matched, &handin), candidates);
  }

  void add(const Person& person, const Handin& handin, Layout layout) {
    Student& student = students_.emplace_back(person.label, person, Student::Match::matched, &handin);
    if (directory_) settle(student, directory_->find(person, layout));
  }

  void settle(Student& student, const Entries& found) {
    if (found.size() == 1) {
      student.entry = *found.begin();
      student.other_names = {label_of(*student.entry)};
    } else if (found.empty()) {
      student.match = Student::Match::unmatched;
      student.remark = "nobody on the roster matches this submission";
      if (directory_->fits_a_shortened_id(student.person.id))
        student.remark += ", but ids there have lost digits: export it again, and keep them as text";
    } else {
      std::vector<std::string> lines;
      for (const RosterEntry* entry : found) {
        lines.push_back(std::to_string(roster_->sheet.line(entry->row)));
        in_doubt_[entry] = student.handin->name;
      }
      student.match = Student::Match::ambiguous;
      student.remark = "it matches lines " + join(lines, " and ") + " of the roster";
    }
  }

  /// Which of one person's two submissions counts is for the instructor to say.
  void mark_rivals() {
    std::map<std::pair<const RosterEntry*, std::string>, std::vector<Student*>> claims;
    for (Student& student : students_) {
      const std::string key = student.entry != nullptr ? "" : student.person.id + student.person.email;
      if (student.entry != nullptr || !key.empty()) claims[{student.entry, key}].push_back(&student);
    }
    for (const auto& [person, rivals] : claims) {
      if (rivals.size() == 1) continue;
      has_rivals_ = true;
      std::vector<std::string> names;
      for (const Student* rival : rivals) names.push_back(rival->handin->name);
      for (Student* rival : rivals) {
        rival->match = Student::Match::ambiguous;
        rival->remark = "one person handed in " + join(names, " and ");
      }
    }
  }

  /// Whether there is work that may be anybody's. One of a person's two submissions may bear a mistyped id.
  bool any_handin_is_astray() const {
    const auto is_astray = [](const Student& student) {
      return student.may_be_group || (student.match == Student::Match::unmatched && !student.disowned);
    };
    return has_rivals_ || download_.layout == Layout::one || std::ranges::any_of(students_, is_astray);
  }

  void add_the_absent() {
    Entries present;
    for (const Student& student : students_) present.insert(student.entry);
    const bool any_may_have = any_handin_is_astray();
    for (const RosterEntry& entry : roster_->entries) {
      if (present.contains(&entry)) continue;
      Student& student = students_.emplace_back(label_of(entry), Person{}, Student::Match::missing, nullptr, &entry);
      student.may_have_handed_in = any_may_have;
      if (!in_doubt_.contains(&entry)) continue;
      student.match = Student::Match::ambiguous;
      student.remark = fmt::format("{} may be theirs", in_doubt_.at(&entry));
    }
  }

  void name_uniquely() {
    std::set<std::string> taken;
    for (Student& student : students_) {
      const std::string name = printable_line(student.name);
      student.name = name;
      for (int copy = 2; !taken.insert(student.name).second; ++copy) student.name = fmt::format("{}~{}", name, copy);
    }
    std::sort(students_.begin(), students_.end(), [](const Student& a, const Student& b) {
      return std::pair(to_lower(a.name), a.name) < std::pair(to_lower(b.name), b.name);
    });
  }

  std::map<std::string, const Owners*> owners_;
  const Download& download_;
  const Roster* roster_;
  std::optional<Directory> directory_;
  std::vector<Student> students_;
  /// Entries that match a hand-in, but not alone.
  std::map<const RosterEntry*, std::string> in_doubt_;
  bool has_rivals_ = false;
};

void warn_of_unused_owners(const Assignment& assignment, const Download& download) {
  std::set<std::string> names;
  for (const Handin& handin : download.handins) names.insert({handin.name, handin.people.front().name});
  for (const Owners& owners : assignment.owners) {
    const Given& name = owners.submission;
    if (download.layout == Layout::one || names.contains(name.text)) continue;
    print_warning(Problem{name.file, name.line, fmt::format("no submission is named '{}'", name.text)}.text());
  }
}

}  // namespace

std::vector<Student> find_students(const Assignment& assignment, const Download& download, const Roster* roster) {
  warn_of_unused_owners(assignment, download);
  return Matcher(assignment, download, roster).match();
}

}  // namespace arena::referee::grading
