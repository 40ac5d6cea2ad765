#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "referee/agents/build/submission.hpp"

// What can be told of Python sources without running them.
namespace arena::referee {

/// The top-level modules that the import statements of `source` name.
std::set<std::string> imported_modules(std::string_view source);

/// The files and packages in `folder` that are any of `modules`. Links are not followed.
std::vector<std::filesystem::path> modules_in(const std::filesystem::path& folder,
                                              const std::set<std::string>& modules);

/// The `imported_modules` of all its Python files.
std::set<std::string> all_imports(const Submission& submission);

/// Whether any of the submission's Python files imports `module`.
bool imports(const Submission& submission, const std::string& module);

/// Whether it has a method `act`, and nothing that would read the input of a program.
bool is_only_an_agent_class(const Submission& submission);

/// `submission`, with each script that Python would refuse for its encoding (UTF-16, Windows-1252) as UTF-8.
Submission with_readable_scripts(Submission submission);

/// The path of the Python file that a submission starts from. Throws `InputError` if several could be.
std::string entry_script(const Submission& submission);

/// For a submission with an `entry_script`: says which plays, if another file looks like an agent too.
std::optional<std::string> unplayed_script_remark(const Submission& submission);

}  // namespace arena::referee
