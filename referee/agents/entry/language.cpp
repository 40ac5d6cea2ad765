#include "referee/agents/entry/language.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/errors.hpp"
#include "arena/core/mapped.hpp"
#include "arena/core/suggest.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/build/sources.hpp"
#include "referee/agents/entry/java.hpp"
#include "referee/agents/entry/native.hpp"
#include "referee/agents/entry/programs.hpp"
#include "referee/agents/java/java_files.hpp"

namespace arena::referee {
namespace {

constexpr const char* script_language = "script";
constexpr const char* binary_language = "binary";

bool is_compiled(const ArchivedFile& file) { return file.content.starts_with("\177ELF"); }

/// A compiled file is not source, whatever it is called. Plugins stay, since one may play in place of Python.
bool is_disguised(const ArchivedFile& file) { return is_compiled(file) && !to_lower(file.path).ends_with(".so"); }

const ArchivedFile* first_compiled_file(const Submission& submission) {
  const auto found = std::ranges::find_if(submission.files, is_compiled);
  return found == submission.files.end() ? nullptr : &*found;
}

/// A jar may hold native libraries, and one may lie beside a plugin.
bool is_compiled_java(const Submission& submission) {
  return has_compiled_java(submission) &&
         (first_compiled_file(submission) == nullptr || !submission.paths_ending({".class"}).empty());
}

bool is_binary(const Submission& submission) {
  return first_compiled_file(submission) != nullptr || has_compiled_java(submission);
}

std::shared_ptr<const Agent> prepare_binary(const Submission& submission, const Game* game,
                                            const PrepareOptions& options) {
  return (is_compiled_java(submission) ? prepare_java : prepare_native)(submission, game, options);
}

bool is_cpp_alone(const Submission& submission) {
  return !compiled_sources(submission).empty() && !is_java(submission);
}

bool is_lone_script(const Submission& submission) {
  return submission.files.size() == 1 && submission.files.front().content.starts_with("#!");
}

Language language_by(const Recipe& recipe) {
  return {.name = recipe.name,
          .title = recipe.name,
          .claims = [recipe](const Submission& submission) { return !recipe.sources(submission).empty(); },
          .prepare = std::bind_front(prepare_by_recipe, recipe)};
}

Language javascript() {
  const Recipe recipe{
      .name = "javascript", .extensions = {".js", ".mjs", ".cjs"}, .run = {"node", "{main}"}, .json = false};
  Language language = language_by(recipe);
  language.title = "JavaScript";
  // Beside a plugin or classes, scripts are most likely those of its documentation.
  language.claims = [recipe](const Submission& submission) {
    return !recipe.sources(submission).empty() && submission.paths_ending({".so", ".class"}).empty();
  };
  return language;
}

/// An object file or a plugin beside C++ is nearly always left over from a build, so it alone says nothing.
bool may_load_compiled_code(const Submission& submission) {
  const std::vector<std::string> sources = compiled_sources(submission);
  return sources.empty() || std::ranges::any_of(submission.files, [&](const ArchivedFile& file) {
           return std::ranges::count(sources, file.path) > 0 && file.content.find("dlopen") != std::string::npos;
         });
}

}  // namespace

std::vector<Language> all_languages(const Recipes& recipes) {
  std::vector<Language> languages = mapped(recipes, language_by);
  languages.insert(languages.end(), {{"cpp", "C/C++", "agent.cpp", is_cpp_alone, prepare_native},
                                     {"java", "Java", "MyAgent.java", is_java, prepare_java},
                                     {"python", "Python", "agent.py", is_python, prepare_python},
                                     javascript(),
                                     {script_language, "a #! script", "", is_lone_script, prepare_native},
                                     {binary_language, "a compiled file", "", is_binary, prepare_binary}});
  return languages;
}

std::optional<Language> language_of(const Submission& submission, const Recipes& recipes) {
  std::optional<Submission> plain;
  if (std::ranges::any_of(submission.files, is_disguised)) {
    std::ranges::remove_copy_if(submission.files, std::back_inserter(plain.emplace().files), is_disguised);
  }
  for (Language& language : all_languages(recipes)) {
    if (language.claims(plain && language.name != binary_language ? *plain : submission)) return std::move(language);
  }
  return std::nullopt;
}

bool has_source(const Submission& submission, const Recipes& recipes) {
  const std::optional<Language> language = language_of(submission, recipes);
  return language && language->name != script_language && language->name != binary_language;
}

void Languages::accept(const std::string& name) {
  const std::vector<std::string> names = mapped(all_languages(own), &Language::name);
  if (std::ranges::count(names, name) == 0) throw InputError(not_found("language", name, names));
  if (std::ranges::count(accepted, name) == 0) accepted.push_back(name);
}

bool Languages::accepts(const std::string& name) const {
  return accepted.empty() || std::ranges::count(accepted, name) > 0;
}

std::string Languages::accepted_in_words() const {
  const std::vector<Language> languages = all_languages(own);
  std::string words;
  for (std::size_t i = 0; i < accepted.size(); ++i) {
    if (i > 0) words += i + 1 == accepted.size() ? " or " : ", ";
    words += std::ranges::find(languages, accepted[i], &Language::name)->title;
  }
  return words;
}

std::optional<std::string> Languages::refusal(const Submission& submission) const {
  const std::optional<Language> language = language_of(submission, own);
  if (!language || accepts(language->name)) return std::nullopt;
  return fmt::format("it is {}{}, which is not accepted; hand in {}", language->title,
                     language->name == binary_language ? " with no source" : "", accepted_in_words());
}

std::optional<std::string> source_remark(const Submission& submission, const Recipes& recipes) {
  if (!is_binary(submission)) return std::nullopt;
  if (!has_source(submission, recipes)) return "no source";
  if (const std::vector<std::string> jars = java_libraries(submission); !jars.empty() && is_java(submission)) {
    return fmt::format("its source may use the library '{}'", excerpt(jars.front()));
  }
  const ArchivedFile* compiled = first_compiled_file(submission);
  if (compiled == nullptr || !may_load_compiled_code(submission)) return std::nullopt;
  return fmt::format("its source may load the compiled file '{}'", excerpt(compiled->path));
}

}  // namespace arena::referee
