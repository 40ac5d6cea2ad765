// Moodle's download has folders named NAME_PARTICIPANT_assignsubmission_file, or files with _FILE after that.
#include <algorithm>
#include <map>

#include "arena/core/text.hpp"
#include "referee/apps/grading/downloads/layouts.hpp"

namespace arena::referee::grading {
namespace {

struct Entry {
  Person person;
  /// Whether it holds uploads, and not online text or comments.
  bool uploaded = false;
  /// Empty for a folder.
  std::string file;
};

std::optional<Entry> read_entry(const fs::path& path) {
  constexpr std::string_view marker = "_assignsubmission_";
  const std::string name = path.filename();
  const std::size_t marker_at = name.find(marker);
  if (marker_at == std::string::npos) return std::nullopt;
  const std::string label = name.substr(0, marker_at);
  const std::size_t gap = label.rfind('_');
  if (gap == std::string::npos || !parse_integer(label.substr(gap + 1))) return std::nullopt;
  // A file from Moodle may have been handed in again on Canvas, whose part of the name then comes first.
  if (is_canvas_name(label)) return std::nullopt;

  const std::string rest = name.substr(marker_at + marker.size());
  Entry entry{{label, label.substr(gap + 1), label.substr(0, gap)}, rest == "file" || rest.starts_with("file_")};
  if (entry.uploaded && !is_folder(path)) {
    entry.file = rest.substr(std::min(rest.size(), std::string_view("file_").size()));
    if (trim(entry.file, ".").empty()) entry.file = name;
  }
  return entry;
}

}  // namespace

bool is_moodle_entry(const fs::path& entry) { return read_entry(entry).has_value(); }

std::vector<Handin> take_moodle_entries(Paths& entries, const fs::path& scratch) {
  std::map<std::string, Handin> by_label;
  std::erase_if(entries, [&](const fs::path& path) {
    const std::optional<Entry> entry = read_entry(path);
    if (!entry) return false;
    const fs::path folder = scratch / ("participant-" + std::to_string(by_label.size()));
    Handin& handin = by_label.try_emplace(entry->person.label, handin_by(entry->person, folder)).first->second;
    if (entry->uploaded) copy_into(handin, path, entry->file);
    return true;
  });
  std::vector<Handin> handins;
  for (auto& [label, handin] : by_label) {
    if (handin.sources.empty()) handin.refusal = "it is online text, with no file";
    handins.push_back(std::move(handin));
  }
  return handins;
}

}  // namespace arena::referee::grading
