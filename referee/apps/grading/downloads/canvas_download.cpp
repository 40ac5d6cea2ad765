// Canvas's download is flat: NAME[_LATE]_USER_ATTACHMENT_FILE, or [LATE_]anon_ID_ATTACHMENT_FILE.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <map>

#include "arena/core/text.hpp"
#include "referee/apps/grading/downloads/layouts.hpp"
#include "referee/apps/grading/downloads/unpacking.hpp"
#include "referee/base/sheets/names.hpp"

namespace arena::referee::grading {
namespace {

struct Upload {
  fs::path path;
  std::string user_name;
  std::string user_id;
  bool late = false;
  /// Later uploads have higher numbers.
  std::int64_t attachment = 0;
  /// Empty for a text entry or a link.
  std::string file;
};

/// Reads `name` on the assumption that the user's id begins at `id_at`.
std::optional<Upload> read_name_at(std::string_view name, std::size_t id_at) {
  std::string_view before = name.substr(0, id_at);
  const std::size_t id_end = name.find('_', id_at);
  if (id_end == std::string_view::npos) return std::nullopt;
  Upload upload{.user_id = std::string(name.substr(id_at, id_end - id_at))};
  const bool anonymous = before == "anon_" || before == "LATE_anon_";
  if (!anonymous && !is_digits(upload.user_id)) return std::nullopt;
  upload.late = before.ends_with("_LATE_") || before == "LATE_anon_";
  before.remove_suffix(before.ends_with("_LATE_") ? 6 : 1);
  upload.user_name = anonymous ? "anon" : before;

  const std::string_view after = name.substr(id_end + 1);
  if (after == "text.html" || after == "link.html") return upload;
  const std::string_view attachment = after.substr(0, after.find('_'));
  if (!is_digits(attachment) || attachment.size() + 1 >= after.size()) return std::nullopt;
  upload.attachment = parse_integer(attachment).value_or(0);
  upload.file = after.substr(attachment.size() + 1);
  return upload;
}

/// There are several where the user's name ends in a number, or the file's begins with one.
std::vector<Upload> readings_of_name(const fs::path& entry) {
  std::vector<Upload> readings;
  const std::string name = entry.filename();
  for (std::size_t gap = name.find('_'); gap != std::string::npos; gap = name.find('_', gap + 1)) {
    std::optional<Upload> upload = read_name_at(name, gap + 1);
    if (!upload && !readings.empty()) break;
    if (!upload) continue;
    upload->path = entry;
    if (upload->file == "." || upload->file == "..") upload->file = name;
    readings.push_back(*upload);
    if (upload->late || upload->user_name == "anon") break;
  }
  return readings;
}

std::vector<Upload> readings_of(const fs::path& entry) {
  return is_folder(entry) && !is_link(entry) ? std::vector<Upload>{} : readings_of_name(entry);
}

int attachment_digits(const Upload& upload) { return static_cast<int>(std::to_string(upload.attachment).size()); }

/// One assignment's attachment numbers lie close together. Empty if no name shows one beyond doubt.
std::optional<int> usual_attachment_digits(const Paths& entries) {
  std::vector<int> digits;
  for (const fs::path& entry : entries) {
    const std::vector<Upload> readings = readings_of(entry);
    if (readings.size() == 1 && !readings[0].file.empty()) digits.push_back(attachment_digits(readings[0]));
  }
  if (digits.empty()) return std::nullopt;
  std::sort(digits.begin(), digits.end());
  return digits[digits.size() / 2];
}

/// The first of those whose numbers look most like Canvas's own, which are longer than the 1 of "team_1".
const Upload& likeliest(const std::vector<Upload>& readings, std::optional<int> usual_digits) {
  return *std::ranges::min_element(readings, {}, [&](const Upload& upload) {
    constexpr int fewest_digits = 3;
    const bool short_id = std::ssize(upload.user_id) < fewest_digits;
    if (upload.file.empty()) return std::pair(0, short_id);
    const int digits = attachment_digits(upload);
    return std::pair(std::abs(digits - usual_digits.value_or(digits)), short_id || digits < fewest_digits);
  });
}

/// Without the dash and UUID that Canvas adds in place of an eighth counter.
std::string without_uuid(std::string name) {
  constexpr std::string_view shape = "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  const auto fits = [](char letter, char wanted) {
    return wanted == '-' ? letter == '-' : std::isxdigit(static_cast<unsigned char>(letter)) != 0;
  };
  const auto found = std::find_end(name.begin(), name.end(), shape.begin(), shape.end(), fits);
  if (found != name.begin() && found != name.end()) name.erase(found, found + shape.size());
  return name;
}

/// Without the "-2" that Canvas puts before one of the dots of a name that it has seen before.
std::string without_counter(std::string name) {
  for (std::size_t dash = name.rfind('-'); dash != std::string::npos && dash > 0; dash = name.rfind('-', dash - 1)) {
    const std::size_t length = std::min(name.find('.', dash), name.size()) - dash;
    if (is_digits(std::string_view(name).substr(dash + 1, length - 1))) return name.erase(dash, length);
  }
  return name;
}

/// The name under which an upload is built: a later one with the same name replaces an earlier one.
std::string restored_name(const Upload& upload, const std::vector<Upload>& all, const std::string& sources,
                          const FileNames& asked_for) {
  const auto is_asked_for = [&](const std::string& name) {
    return std::ranges::count(asked_for, to_lower(name), to_lower) > 0;
  };
  if (is_asked_for(upload.file)) return upload.file;
  const std::string unsuffixed = without_uuid(upload.file);
  std::string plain = unsuffixed != upload.file ? unsuffixed : without_counter(upload.file);
  // No Java class has a hyphen in its name.
  if (is_asked_for(plain) || to_lower(plain).ends_with(".java")) return plain;
  if (mentions(sources, upload.file)) return upload.file;
  if (unsuffixed != upload.file) return plain;
  // A module may be loaded by its name in quotes.
  if (to_lower(plain).ends_with(".py") && mentions(sources, fs::path(plain).stem())) return plain;
  const bool has_predecessor = std::ranges::count(all, plain, &Upload::file) > 0;
  const bool is_whole = is_packed(upload.path) || has_entry_point(head_of(upload.path));
  return has_predecessor || is_whole || mentions(to_lower(sources), to_lower(plain)) ? plain : upload.file;
}

/// Whether another program among the uploads uses `file`, so that a `main` in it is only for trying it out.
bool is_helper(const fs::path& file, const std::vector<Upload>& all) {
  const std::string source = head_of(file);
  if (is_sdk_agent(source)) return false;
  return std::ranges::any_of(all, [&](const Upload& other) {
    const std::string text = head_of(other.path);
    return is_code(other.path) && text != source && has_entry_point(text) && mentions(text, file.filename());
  });
}

/// `name`, unless the upload would then take the place of the program without being one.
std::string harmless_name(const Upload& upload, const std::vector<Upload>& all, const fs::path& folder,
                          const std::string& name) {
  const fs::path earlier = folder / name;
  std::error_code absent;
  if (!fs::exists(earlier, absent) || !may_hold_program(earlier)) return name;
  if (may_hold_program(upload.path) || is_helper(earlier, all)) return name;
  return upload.file != name ? upload.file : fmt::format("{}-{}", upload.attachment, name);
}

/// Whether `later` may be a new version of the program `earlier` under another name, as "agent (1).py" is.
bool may_supersede(const Upload& later, const Upload& earlier, const std::string& sources) {
  const fs::path name = to_lower(later.file);
  const std::string stem = name.stem();
  const fs::path old_name = to_lower(earlier.file);
  const auto is_in_name = [&](const char* word) { return stem.find(word) != std::string::npos; };
  if (later.attachment <= earlier.attachment || name.extension() != old_name.extension() || !is_code(later.path) ||
      std::ranges::any_of(std::array{"test", "old", "backup"}, is_in_name)) {
    return false;
  }
  if (later.late == earlier.late && !stem.starts_with(old_name.stem().string())) return false;
  const auto is_used = [&](const Upload& upload) {
    return mentions(sources, upload.file) || mentions(sources, fs::path(upload.file).stem());
  };
  return has_entry_point(head_of(later.path)) && has_entry_point(head_of(earlier.path)) && !is_used(later) &&
         !is_used(earlier);
}

/// `kept` has each upload under the name that it is built with.
void withhold_if_two_versions(Handin& handin, const std::map<std::string, Upload>& kept, const std::string& sources) {
  for (const auto& [name, later] : kept) {
    for (const auto& [old_name, earlier] : kept) {
      if (!may_supersede(later, earlier, sources)) continue;
      return handin.withhold(
          fmt::format("{} and the later {} may be two versions of one program; remove the one that does not count",
                      old_name, name));
    }
  }
}

Handin gather(std::vector<Upload> uploads, const fs::path& folder, const FileNames& asked_for) {
  std::sort(uploads.begin(), uploads.end(),
            [](const Upload& a, const Upload& b) { return a.attachment < b.attachment; });
  const Upload last = uploads.back();
  Handin handin = handin_by({last.user_name + "_" + last.user_id, last.user_id, last.user_name}, folder);
  handin.marked_late = last.late;
  std::erase_if(uploads, [](const Upload& upload) { return upload.file.empty(); });
  if (uploads.empty()) handin.refusal = "it is a text entry or a link, with no file";

  std::string sources;
  for (const Upload& upload : uploads) sources += is_code(upload.path) ? head_of(upload.path) : "";
  std::map<std::string, Upload> kept;
  for (const Upload& upload : uploads) {
    const std::string wanted = restored_name(upload, uploads, sources, asked_for);
    const std::string name = harmless_name(upload, uploads, folder, wanted);
    if (name != wanted)
      handin.notes.push_back(fmt::format("{} has no entry point, so it did not replace {}", upload.file, wanted));
    std::error_code absent;
    if (fs::remove(folder / name, absent))
      handin.notes.push_back(fmt::format("the later upload of {} was graded", name));
    copy_into(handin, upload.path, name);
    (kept[name] = upload).file = name;
  }
  // A part that names its file leaves no doubt.
  if (asked_for.empty()) withhold_if_two_versions(handin, kept, sources);
  return handin;
}

}  // namespace

bool is_canvas_name(const std::string& name) { return !readings_of_name(name).empty(); }

bool is_canvas_file(const fs::path& entry) { return !readings_of(entry).empty(); }

std::vector<Handin> take_canvas_files(Paths& entries, const fs::path& scratch, const FileNames& asked_for) {
  const std::optional<int> usual_digits = usual_attachment_digits(entries);
  std::map<std::pair<std::string, std::string>, std::vector<Upload>> by_user;
  std::erase_if(entries, [&](const fs::path& entry) {
    const std::vector<Upload> readings = readings_of(entry);
    if (readings.empty()) return false;
    const Upload& upload = likeliest(readings, usual_digits);
    by_user[{upload.user_id, upload.user_name}].push_back(upload);
    return true;
  });
  std::vector<Handin> handins;
  handins.reserve(by_user.size());
  for (auto& [user, uploads] : by_user) {
    handins.push_back(gather(std::move(uploads), scratch / fmt::format("user-{}", handins.size()), asked_for));
  }
  return handins;
}

}  // namespace arena::referee::grading
