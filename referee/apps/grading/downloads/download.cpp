#include "referee/apps/grading/downloads/download.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"
#include "referee/apps/grading/downloads/layouts.hpp"
#include "referee/base/system/archive.hpp"

namespace arena::referee::grading {
namespace {

constexpr ArchiveLimits download_limits{.most_mib = 4096, .most_files = 500'000};

/// For a file or folder whose name may be an id, a name or an address.
Person known_only_as(const std::string& label, const std::string& name) { return {label, name, name, name}; }

fs::path unpack(const fs::path& archive, const fs::path& into) {
  const std::string bytes = read_file(archive, download_limits.most_mib);
  make_folder(into);
  for (const ArchivedFile& file : read_archive_mending_names(archive, bytes, download_limits)) {
    write_file(into / file.path, file.content, file.executable ? 0777 : 0666);
  }
  return into;
}

Paths candidates_in(const fs::path& folder, const Paths& not_submissions, std::vector<std::string>& passed_over) {
  Paths entries = entries_of(folder);
  std::erase_if(entries, [&](const fs::path& entry) {
    std::error_code absent;
    return std::ranges::any_of(not_submissions,
                               [&](const fs::path& own) { return fs::equivalent(entry, own, absent); });
  });
  std::erase_if(entries, [&](const fs::path& entry) {
    const bool is_readme = to_lower(entry.stem().string()) == "readme" && !is_code(entry) && !fs::is_directory(entry);
    if (is_readme) passed_over.push_back(entry.filename());
    return is_readme;
  });
  return entries;
}

std::optional<Layout> platform_layout(const Paths& entries) {
  if (std::ranges::any_of(entries, is_gradescope_metadata)) return Layout::gradescope;
  if (std::ranges::any_of(entries, is_moodle_entry)) return Layout::moodle;
  if (!entries.empty() && 2 * std::ranges::count_if(entries, is_canvas_file) >= std::ssize(entries))
    return Layout::canvas;
  return std::nullopt;
}

Layout guess_layout(const Paths& entries, bool was_packed) {
  if (const std::optional<Layout> layout = platform_layout(entries)) return *layout;
  const bool lone_file = was_packed && entries.size() == 1;
  return lone_file || belong_together(entries) ? Layout::one : Layout::folder;
}

/// Whether a folder that lies alone in the download only wraps it, and is not one student's.
bool is_wrapper(const fs::path& folder, std::optional<Layout> layout) {
  if (!fs::is_directory(folder) || fs::is_symlink(folder) || is_moodle_entry(folder)) return false;
  const Paths entries = entries_of(folder);
  if (platform_layout(entries)) return true;
  return !layout && !belong_together(entries) && std::ranges::count_if(entries, [](const fs::path& entry) {
                                                   return is_code(entry) || is_packed(entry) || fs::is_directory(entry);
                                                 }) > 1;
}

constexpr std::string_view late_mark = "_LATE";

std::string name_without_mark(const fs::path& entry) {
  std::string name = bare_name(entry);
  if (name.ends_with(late_mark) && name != late_mark) name.resize(name.size() - late_mark.size());
  return name;
}

std::vector<Handin> take_plain_entries(const Paths& entries) {
  std::map<std::string, int> uses;
  for (const fs::path& entry : entries) ++uses[name_without_mark(entry)];
  std::vector<Handin> handins;
  for (const fs::path& entry : entries) {
    const std::string name = name_without_mark(entry);
    Handin& handin =
        handins.emplace_back(handin_by(known_only_as(uses[name] > 1 ? entry.filename().string() : name, name), entry));
    handin.marked_late = name != bare_name(entry);
    // Unpacking a stranger's archive by hand can leave a link to any of the instructor's files.
    if (fs::is_symlink(entry)) handin.refusal = "it is a link; put the files themselves in its place";
  }
  return handins;
}

std::vector<Handin> take_entries(Layout layout, Paths entries, const fs::path& scratch, const FileNames& asked_for) {
  std::vector<Handin> handins;
  if (layout == Layout::canvas) handins = take_canvas_files(entries, scratch, asked_for);
  if (layout == Layout::moodle) handins = take_moodle_entries(entries, scratch);
  if (layout == Layout::gradescope) handins = take_gradescope_folders(entries);
  // What is left over is usually a late file that the instructor added.
  for (Handin& handin : take_plain_entries(entries)) {
    handin.added_by_hand = layout != Layout::folder;
    handins.push_back(std::move(handin));
  }
  return handins;
}

/// People upload an archive beside a report, or one archive after another. The last is the submission.
void look_inside(Handin& handin) {
  if (handin.refusal || !fs::is_directory(handin.path)) return;
  Paths archives;
  for (const fs::path& entry : entries_of(handin.path)) {
    if (is_code(entry) || fs::is_directory(entry)) return;
    if (!fs::is_symlink(entry) && is_packed(entry)) archives.push_back(entry);
  }
  if (archives.empty()) return;
  handin.path = std::ranges::max(archives, {}, [](const fs::path& path) { return bare_name(path); });
  if (archives.size() > 1) {
    handin.notes.push_back(
        fmt::format("of {} archives, {} was graded", archives.size(), handin.path.filename().string()));
  }
}

void name_uniquely(std::vector<Handin>& handins) {
  std::stable_sort(handins.begin(), handins.end(), [](const Handin& a, const Handin& b) { return a.name < b.name; });
  std::set<std::string> taken{std::string(weaker_reference), std::string(stronger_reference)};
  for (Handin& handin : handins) {
    const std::string name = printable_line(handin.name);
    handin.name = name;
    for (int copy = 2; !taken.insert(handin.name).second; ++copy) handin.name = fmt::format("{}~{}", name, copy);
    handin.people.front().label = handin.name;
  }
}

}  // namespace

Handin handin_by(const Person& person, fs::path path) { return {person.label, std::move(path), {person}}; }

Download open_download(const fs::path& source, std::optional<Layout> layout, const Paths& not_submissions,
                       const FileNames& asked_for) {
  std::error_code error;
  if (!fs::exists(source, error)) throw InputError(source, 0, error ? error.message() : "no such file or folder");
  Download download{.source = source, .scratch = std::make_unique<TemporaryFolder>()};
  const fs::path& scratch = download.scratch->path();
  const bool packed = is_packed(source);

  Paths entries;
  if (layout != Layout::one && (packed || fs::is_directory(source))) {
    entries =
        candidates_in(packed ? unpack(source, scratch / "download") : source, not_submissions, download.passed_over);
    while (entries.size() == 1 && is_wrapper(entries[0], layout)) {
      entries = candidates_in(entries[0], not_submissions, download.passed_over);
    }
    if (entries.empty()) throw InputError(source, 0, "there are no submissions here");
    download.layout = layout.value_or(guess_layout(entries, packed));
  }
  if (download.layout == Layout::one) {
    const std::string name = bare_name(fs::is_directory(source) ? fs::canonical(source) : source);
    download.handins = {handin_by(known_only_as(name, name), source)};
    download.passed_over.clear();
  } else {
    download.handins = take_entries(download.layout, entries, scratch, asked_for);
  }
  std::ranges::for_each(download.handins, look_inside);
  name_uniquely(download.handins);
  return download;
}

}  // namespace arena::referee::grading
