// Gradescope's export has a folder for each submission, and a YAML file that says whose it is.
#include <fmt/core.h>
#include <yaml-cpp/yaml.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "arena/core/errors.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/apps/grading/downloads/layouts.hpp"

namespace arena::referee::grading {
namespace {

/// Ruby writes a colon before each key.
YAML::Node field(const YAML::Node& map, const std::string& key) {
  if (!map.IsMap()) return {};
  return map[":" + key] ? map[":" + key] : map[key];
}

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

Handin read_handin(const std::string& folder, const YAML::Node& facts) {
  std::vector<Person> people;
  if (const YAML::Node submitters = field(facts, "submitters"); submitters && submitters.IsSequence()) {
    for (const YAML::Node& submitter : submitters) people.push_back(read_person(submitter));
  }
  std::erase_if(people, [](const Person& person) { return person.label.empty(); });
  if (people.empty()) people.push_back({folder});
  Handin handin{people.front().label, {}, people};
  handin.submitted = parse_moment(text_of(facts, "created_at"), "UTC");
  return handin;
}

/// Ruby ends a document wherever an output ends in blank lines, so the list may run through several.
std::map<std::string, YAML::Node> listed_in(const fs::path& metadata) {
  std::map<std::string, YAML::Node> listed;
  for (const YAML::Node& document : YAML::LoadAll(decode_text(read_file(metadata)))) {
    if (!document.IsMap()) continue;
    for (const auto& submission : document) listed.emplace(submission.first.Scalar(), submission.second);
  }
  if (listed.empty()) throw InputError(metadata.filename(), 0, "this does not list any submissions");
  return listed;
}

std::vector<Handin> take_listed(const fs::path& metadata, Paths& entries) {
  std::map<std::string, fs::path> unclaimed;
  for (const fs::path& entry : entries) unclaimed[entry.filename()] = entry;
  std::vector<Handin> handins;
  for (const auto& [folder, facts] : listed_in(metadata)) {
    Handin& handin = handins.emplace_back(read_handin(folder, facts));
    if (const auto entry = unclaimed.extract(folder)) {
      handin.path = entry.mapped();
      handin.sources = {handin.path};
      withhold_if_link(handin, handin.path);
    } else {
      handin.withhold(fmt::format("the export has no files in {}", excerpt(folder)));
    }
  }
  entries = mapped(unclaimed, [](const auto& entry) { return entry.second; });
  return handins;
}

std::string text_at(const nlohmann::json& json, const std::string& pointer) {
  const nlohmann::json::json_pointer path(pointer);
  if (!json.contains(path) || json[path].is_null()) return {};
  return json[path].is_string() ? json[path].get<std::string>() : json[path].dump();
}

std::optional<Moment> moment_at(const nlohmann::json& json, const std::string& pointer,
                                const std::filesystem::path& file) {
  const std::string text = text_at(json, pointer);
  const std::optional<Moment> moment = parse_moment(text, "");
  if (!moment && !text.empty())
    throw InputError(file, 0, fmt::format("'{}' at {} is not a time", excerpt(text), pointer));
  return moment;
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

void apply_gradescope_metadata(const std::filesystem::path& file, Handin& handin, LatePolicy& late) {
  const nlohmann::json metadata = nlohmann::json::parse(decode_text(read_file(file)), nullptr, false);
  if (!metadata.is_object()) throw InputError(file, 0, "this is not Gradescope's submission_metadata.json");
  handin.submitted = moment_at(metadata, "/created_at", file);
  const std::optional<Moment> general_due = moment_at(metadata, "/assignment/due_date", file);
  if (!late.due) late.due = general_due;

  std::vector<Person> people;
  for (const nlohmann::json& user : metadata.value("users", nlohmann::json::array())) {
    const std::string name = text_at(user, "/name");
    const Person& person = people.emplace_back(name, text_at(user, "/sid"), name, text_at(user, "/email"));
    const std::optional<Moment> own_due = moment_at(user, "/assignment/due_date", file);
    if (!own_due || own_due == general_due) continue;
    // Later extensions win, so those of the assignment file stay last.
    late.extensions.insert(late.extensions.begin(), {{person.email.empty() ? name : person.email}, own_due});
  }
  if (people.empty()) return;
  handin.people = people;
  if (!people.front().label.empty()) handin.name = printable_line(people.front().label);
}

}  // namespace arena::referee::grading
