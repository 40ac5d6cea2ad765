#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "referee/apps/grading/downloads/download.hpp"

// The ways in which submissions lie in a folder.
namespace arena::referee::grading {

using Paths = std::vector<std::filesystem::path>;

/// Each `take_` function removes the entries that it understands from `entries`, and returns them as hand-ins.
/// It may make folders in `scratch`.
bool is_canvas_name(const std::string& name);
bool is_canvas_file(const std::filesystem::path& entry);
std::vector<Handin> take_canvas_files(Paths& entries, const std::filesystem::path& scratch, const FileNames& asked_for);

bool is_moodle_entry(const std::filesystem::path& entry);
std::vector<Handin> take_moodle_entries(Paths& entries, const std::filesystem::path& scratch);

bool is_gradescope_metadata(const std::filesystem::path& entry);
std::vector<Handin> take_gradescope_folders(Paths& entries);

/// Whether a folder's entries are the files of one program, and not a file or folder for each student.
bool belong_together(const Paths& entries);

/// A folder's entries in order, without hidden ones.
Paths entries_of(const std::filesystem::path& folder);

/// A file's name up to its extension, or a folder's whole name.
std::string bare_name(const std::filesystem::path& entry);

/// These two are false, and do not throw, for what cannot be looked at, such as a link to itself.
bool is_folder(const std::filesystem::path& entry);
bool is_link(const std::filesystem::path& entry);
/// A hidden name, or one that file managers leave.
bool is_hidden(const std::filesystem::path& name);
/// A report, a picture or a film.
bool is_document(const std::filesystem::path& file);
/// Copies an entry of the download into a hand-in's folder. If that cannot be done, the hand-in is withheld.
void copy_into(Handin& handin, const std::filesystem::path& entry, const std::string& name);
/// Unpacking a stranger's archive by hand can leave a link to any of the instructor's files.
void withhold_if_link(Handin& handin, const std::filesystem::path& entry);

/// C, C++, Python or Java, or a built plugin.
bool is_code(const std::filesystem::path& file);
/// Code, an archive or a folder.
bool is_work(const std::filesystem::path& entry);
/// An archive that is no office document.
bool is_packed(const std::filesystem::path& file);
/// The first `most` bytes; empty if it is no ordinary file that can be read.
std::string head_of(const std::filesystem::path& file, std::size_t most = mebibyte);
/// Whether source text defines an agent or a program.
bool has_entry_point(const std::string& source);
/// Whether that is an agent on one of the SDKs, and no `main`.
bool is_sdk_agent(const std::string& source);
/// Whether source text includes, imports or opens a file of this name.
bool mentions(const std::string& source, const std::filesystem::path& name);

}  // namespace arena::referee::grading
