#include "referee/apps/grading/downloads/unpacking.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/base/system/mended_archive.hpp"

namespace arena::referee::grading {
namespace {

constexpr ArchiveLimits download_limits{.most_mib = 4096, .most_files = 500'000};

/// Whether a build would pass over this file of the download in `top`.
bool is_beside_the_point(const fs::path& file, const fs::path& top) {
  if (is_document(file)) return true;
  fs::path path = top;
  for (const fs::path& part : file) {
    std::error_code absent;
    if (is_hidden(part) || fs::exists(path / "pyvenv.cfg", absent)) return true;
    path /= part;
  }
  return false;
}

bool is_program(const ArchivedFile& file) {
  return is_code(file.path) && (to_lower(file.path).ends_with(".so") || has_entry_point(file.content));
}

/// One that cannot be opened may hold anything.
bool may_hold(const fs::path& archive, bool (*is_wanted)(const ArchivedFile&)) {
  try {
    return std::ranges::any_of(read_archive(archive, read_file(archive), {}), is_wanted);
  } catch (const std::exception&) {
    return true;
  }
}

bool may_hold_code(const fs::path& archive) {
  return may_hold(archive, [](const ArchivedFile& file) { return is_code(file.path); });
}

bool is_named_like_work(const fs::path& file) {
  const std::string extension = to_lower(file.extension().string());
  return is_code(file) || std::ranges::count(split(".zip .tar .gz .tgz .bz2 .xz .zst .7z .rar .jar"), extension) > 0;
}

/// By their paths inside a folder, without any virtual environment.
struct Contents {
  Paths files, lost_links;
};

bool leads_to_own_file(const fs::path& link, const fs::path& top) {
  std::error_code dangling;
  const fs::path target = fs::canonical(link, dangling);
  return fs::is_regular_file(target, dangling) && *target.lexically_relative(top).begin() != "..";
}

Contents contents_of(const fs::path& top) {
  Contents contents;
  std::error_code absent;
  for (auto entry = fs::recursive_directory_iterator(top); entry != fs::recursive_directory_iterator(); ++entry) {
    const fs::path name = entry->path().lexically_relative(top);
    if (is_link(*entry) && !leads_to_own_file(*entry, top)) {
      contents.lost_links.push_back(name);
    } else if (entry->is_regular_file(absent)) {
      contents.files.push_back(name);
    } else if (entry->path().filename() == ".git" || fs::exists(entry->path() / "pyvenv.cfg", absent)) {
      entry.disable_recursion_pending();
    }
  }
  std::ranges::sort(contents.lost_links);
  return contents;
}

void drop_lost_links(Handin& handin, const fs::path& spare) {
  const fs::path top = fs::canonical(handin.path);
  const Contents contents = contents_of(top);
  if (contents.lost_links.empty()) return;
  // With no code beside it, a link of any name may stand for the folder that has the code.
  const bool has_work = std::ranges::any_of(contents.files, is_named_like_work);
  for (const fs::path& link : contents.lost_links) {
    if (!is_beside_the_point(link, top) && (is_named_like_work(link) || !has_work))
      return withhold_if_link(handin, top / link);
  }
  make_folder(spare);
  for (const fs::path& file : contents.files) {
    fs::create_directories((spare / file).parent_path());
    fs::copy_file(top / file, spare / file);
  }
  handin.path = spare;
}

}  // namespace

Gaps unpack_download(const fs::path& archive, const fs::path& into) {
  const MendedArchive unpacked =
      read_mended_archive(archive, read_file(archive, download_limits.most_mib), download_limits);
  make_folder(into);
  for (const ArchivedFile& file : unpacked.files)
    write_file_unsynced(into / file.path, file.content, file.executable ? 0777 : 0666);
  Gaps gaps;
  for (const auto& [path, cause, was_link] : unpacked.losses) {
    std::error_code clash;
    fs::create_directories((into / path).parent_path(), clash);
    if (!clash && was_link) fs::create_symlink(fs::path(path).filename(), into / path, clash);
    if (!clash && was_link) continue;
    if (!clash && !is_link(into / path) && !fs::exists(into / path)) write_file_unsynced(into / path, "");
    if (is_beside_the_point(path, into)) continue;
    for (fs::path part = path; !part.empty(); part = part.parent_path()) gaps.try_emplace(into / part, cause);
  }
  return gaps;
}

void settle_links(Handin& handin, const fs::path& spare) {
  if (handin.refusal || !is_folder(handin.path)) return;
  try {
    drop_lost_links(handin, spare);
  } catch (const fs::filesystem_error& error) {
    handin.withhold(fmt::format("cannot read {}: {}", error.path1().filename().string(), error.code().message()));
  }
}

bool may_hold_program(const fs::path& file) {
  return is_packed(file) ? may_hold(file, is_program) : is_program({file, head_of(file)});
}

void look_inside(Handin& handin) {
  if (handin.refusal || !is_folder(handin.path)) return;
  Paths archives;
  for (const fs::path& entry : entries_of(handin.path)) {
    if (is_code(entry) || is_folder(entry)) return;
    if (!is_link(entry) && is_packed(entry)) archives.push_back(entry);
  }
  if (archives.empty()) return;
  handin.path = archives.back();
  if (archives.size() == 1) return;
  std::erase_if(archives,
                std::not_fn(std::ranges::any_of(archives, may_hold_program) ? may_hold_program : may_hold_code));
  const auto is_like_first = [&](const fs::path& other) {
    return head_of(other, SIZE_MAX) == head_of(archives[0], SIZE_MAX);
  };
  if (!std::ranges::all_of(archives, is_like_first)) {
    const auto names = mapped(archives, [](const fs::path& path) { return path.filename().string(); });
    return handin.withhold(
        fmt::format("{} each hold a program; remove all but one from the download", join(names, " and ")));
  }
  if (!archives.empty()) handin.path = archives.back();
  handin.notes.push_back(fmt::format("of the archives, {} was graded", handin.path.filename().string()));
}

}  // namespace arena::referee::grading
