#include "referee/agents/entry/language.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/errors.hpp"
#include "arena/core/suggest.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/sources.hpp"
#include "referee/agents/entry/programs.hpp"

namespace arena::referee {
namespace {

constexpr std::array<std::string_view, language_names.size()> language_titles = {"C/C++", "Python", "a #! script",
                                                                                 "a compiled file"};

std::string_view title_of(Language language) { return language_titles[static_cast<std::size_t>(language)]; }

bool is_compiled(const ArchivedFile& file) { return file.content.starts_with("\177ELF"); }

/// A compiled file is not source, whatever it is called. Plugins stay, since one may play in place of Python.
Submission without_disguised_files(Submission submission) {
  std::erase_if(submission.files,
                [](const ArchivedFile& file) { return is_compiled(file) && !to_lower(file.path).ends_with(".so"); });
  return submission;
}

const ArchivedFile* first_compiled_file(const Submission& submission) {
  const auto found = std::ranges::find_if(submission.files, is_compiled);
  return found == submission.files.end() ? nullptr : &*found;
}

/// An object file or a plugin beside C++ is nearly always left over from a build, so it alone says nothing.
bool may_load_compiled_code(const Submission& submission) {
  const std::vector<std::string> sources = compiled_sources(submission);
  return is_python(submission) || std::ranges::any_of(submission.files, [&](const ArchivedFile& file) {
           return std::ranges::count(sources, file.path) > 0 && file.content.find("dlopen") != std::string::npos;
         });
}

}  // namespace

std::string name_of(Language language) { return std::string(language_names[static_cast<std::size_t>(language)]); }

Language language_named(const std::string& name) {
  const auto* const found = std::ranges::find(language_names, name);
  if (found != language_names.end()) return static_cast<Language>(found - language_names.begin());
  throw InputError(not_found("language", name, {language_names.begin(), language_names.end()}));
}

std::string languages_in_words(const Languages& languages) {
  std::string words;
  for (std::size_t i = 0; i < languages.size(); ++i) {
    if (i > 0) words += i + 1 == languages.size() ? " or " : ", ";
    words += title_of(languages[i]);
  }
  return words;
}

std::optional<Language> language_of(const Submission& submission) {
  const Submission plain = without_disguised_files(submission);
  if (is_python(plain)) return Language::python;
  if (!compiled_sources(plain).empty()) return Language::cpp;
  if (submission.files.size() == 1 && submission.files.front().content.starts_with("#!")) return Language::script;
  if (first_compiled_file(submission) != nullptr) return Language::binary;
  return std::nullopt;
}

std::optional<std::string> language_refusal(const Submission& submission, const Languages& accepted) {
  const std::optional<Language> language = language_of(submission);
  if (accepted.empty() || !language || std::ranges::count(accepted, *language) > 0) return std::nullopt;
  return fmt::format("it is {}{}, which is not accepted; hand in {}", title_of(*language),
                     language == Language::binary ? " with no source" : "", languages_in_words(accepted));
}

std::optional<std::string> source_remark(const Submission& submission) {
  const ArchivedFile* compiled = first_compiled_file(submission);
  if (compiled == nullptr) return std::nullopt;
  if (language_of(submission) == Language::binary) return "no source";
  if (!may_load_compiled_code(submission)) return std::nullopt;
  return fmt::format("its source may load the compiled file '{}'", excerpt(compiled->path));
}

}  // namespace arena::referee
