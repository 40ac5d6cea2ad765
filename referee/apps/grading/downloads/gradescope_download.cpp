// Gradescope's export has a folder for each submission, and a YAML file that says whose it is.
#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "arena/core/errors.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/apps/grading/downloads/layouts.hpp"

namespace arena::referee::grading {
namespace {

namespace fs = std::filesystem;

/// Ruby writes a colon before each key.
YAML::Node field(const YAML::Node& map, const std::string& key) { return map[":" + key] ? map[":" + key] : map[key]; }

std::string text_of(const YAML::Node& map, const std::string& key) {
  const YAML::Node value = field(map, key);
  return value && value.IsScalar() ? value.Scalar() : "";
}

Person read_person(const YAML::Node& submitter) {
  Person person{
      .id = text_of(submitter, "sid"), .name = text_of(submitter, "name"), .email = text_of(submitter, "email")};
  const std::string& key = person.id.empty() ? person.email : person.id;
  person.label = person.name.empty() || key.empty() ? person.name + key : person.name + "_" + key;
  return person;
}

Handin read_handin(const std::string& folder, const YAML::Node& facts, const fs::path& metadata) {
  std::vector<Person> people;
  for (const YAML::Node& submitter : field(facts, "submitters")) people.push_back(read_person(submitter));
  std::erase_if(people, [](const Person& person) { return person.label.empty(); });
  if (people.empty()) people.push_back({folder});
  Handin handin{people.front().label, {}, people};
  const std::string created = text_of(facts, "created_at");
  handin.submitted = parse_moment(created, "UTC");
  if (!created.empty() && !handin.submitted) {
    throw InputError(metadata.filename(), field(facts, "created_at").Mark().line + 1,
                     fmt::format("'{}' is not a time", excerpt(created)));
  }
  return handin;
}

std::vector<Handin> take_listed(const fs::path& metadata, Paths& entries) {
  const YAML::Node listed = YAML::Load(decode_text(read_file(metadata)));
  if (!listed.IsMap()) throw InputError(metadata.filename(), 0, "this does not list any submissions");
  std::vector<Handin> handins;
  for (const auto& submission : listed) {
    const std::string& folder = submission.first.Scalar();
    Handin& handin = handins.emplace_back(read_handin(folder, submission.second, metadata));
    const auto entry =
        std::ranges::find(entries, folder, [](const fs::path& path) { return path.filename().string(); });
    if (entry == entries.end() || fs::is_symlink(*entry)) {
      handin.refusal = fmt::format("the export has no files in {}", excerpt(folder));
    } else {
      handin.path = *entry;
      entries.erase(entry);
    }
  }
  return handins;
}

}  // namespace

bool is_gradescope_metadata(const fs::path& entry) { return entry.filename() == "submission_metadata.yml"; }

std::vector<Handin> take_gradescope_folders(Paths& entries) {
  const auto found = std::ranges::find_if(entries, is_gradescope_metadata);
  if (found == entries.end()) throw InputError("a Gradescope export needs its submission_metadata.yml");
  const fs::path metadata = std::move(*found);
  entries.erase(found);
  try {
    return take_listed(metadata, entries);
  } catch (const YAML::Exception& error) {
    throw InputError(metadata.filename(), error.mark.line + 1, error.msg);
  }
}

}  // namespace arena::referee::grading
