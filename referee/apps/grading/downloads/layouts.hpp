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
bool is_canvas_file(const std::filesystem::path& entry);
std::vector<Handin> take_canvas_files(Paths& entries, const std::filesystem::path& scratch, const FileNames& asked_for);

bool is_moodle_entry(const std::filesystem::path& entry);
std::vector<Handin> take_moodle_entries(Paths& entries, const std::filesystem::path& scratch);

bool is_gradescope_metadata(const std::filesystem::path& entry);
std::vector<Handin> take_gradescope_folders(Paths& entries);

/// Whether a folder's entries are the files of one program, and not a file or folder for each student.
bool belong_together(const Paths& entries);

/// A folder's entries in order, without hidden ones and those that file managers leave.
Paths entries_of(const std::filesystem::path& folder);

/// A file's name up to its extension, or a folder's whole name.
std::string bare_name(const std::filesystem::path& entry);

/// C, C++ or Python, or a built plugin.
bool is_code(const std::filesystem::path& file);
/// An archive that is no office document.
bool is_packed(const std::filesystem::path& file);
/// The first `most` bytes; empty if it is no ordinary file that can be read.
std::string head_of(const std::filesystem::path& file, std::size_t most = mebibyte);
/// Whether source text defines an agent or a program.
bool has_entry_point(const std::string& source);
/// Whether source text includes, imports or opens a file of this name.
bool mentions(const std::string& source, const std::filesystem::path& name);

}  // namespace arena::referee::grading
