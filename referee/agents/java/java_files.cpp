#include "referee/agents/java/java_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

bool is_class_file(const ArchivedFile& file) {
  return file.path.ends_with(".class") && file.content.starts_with("\xCA\xFE\xBA\xBE");
}

bool is_java_source(const ArchivedFile& file) { return file.path.ends_with(".java"); }

bool is_jar(const ArchivedFile& file) { return file.path.ends_with(".jar") && file.content.starts_with("PK"); }

bool is_library(const ArchivedFile& file) {
  const fs::path path = to_lower(file.path);
  const fs::path folder = path.parent_path().filename();
  const auto is_its_name = [&](const char* start) { return path.filename().string().starts_with(start); };
  // A class path cannot name a file with a colon.
  return is_jar(file) && (folder == "lib" || folder == "libs") && file.path.find(':') == std::string::npos &&
         std::ranges::none_of(std::array{"junit", "hamcrest", "opentest4j", "apiguardian"}, is_its_name);
}

Submission with_jar_unpacked(Submission submission) {
  std::vector<ArchivedFile> jars;
  for (const ArchivedFile& file : submission.files) {
    if (is_jar(file) && !is_library(file)) jars.push_back(file);
  }
  if (jars.size() > 1) {
    throw InputError(
        fmt::format("it has no source and several jars, such as '{}' and '{}', so it is not clear which "
                    "one plays; put libraries in a folder called lib",
                    excerpt(jars[0].path), excerpt(jars[1].path)));
  }
  if (jars.empty()) return submission;
  Submission unpacked = submission_in_archive(jars[0].path, jars[0].content);
  for (ArchivedFile& file : submission.files) {
    // Hidden, so that it cannot meet a name from the jar.
    if (is_library(file)) unpacked.files.push_back({".beside/" + file.path, std::move(file.content)});
  }
  return unpacked;
}

}  // namespace

bool has_java_source(const Submission& submission) { return std::ranges::any_of(submission.files, is_java_source); }

bool has_compiled_java(const Submission& submission) {
  return std::ranges::any_of(submission.files, is_class_file) || std::ranges::any_of(submission.files, is_jar);
}

std::vector<std::string> java_libraries(const Submission& submission) {
  std::vector<std::string> paths;
  for (const ArchivedFile& file : submission.files) {
    if (is_library(file)) paths.push_back(file.path);
  }
  return paths;
}

Submission with_java_tidied(Submission submission) {
  if (!has_java_source(submission) && std::ranges::none_of(submission.files, is_class_file)) {
    submission = with_jar_unpacked(std::move(submission));
  }
  if (!has_java_source(submission)) return submission;
  std::erase_if(submission.files, [](const ArchivedFile& file) { return file.path.ends_with(".class"); });
  for (ArchivedFile& file : submission.files) {
    if (is_java_source(file)) file.content = decode_text(file.content);
  }
  return submission;
}

}  // namespace arena::referee
