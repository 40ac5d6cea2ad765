#include "referee/agents/recipe/recipe.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/json.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/stdio/command.hpp"
#include "referee/base/config/config_table.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/terminal.hpp"

namespace arena::referee {
namespace {

/// It becomes part of a folder's name.
bool is_plain_name(std::string_view name) {
  constexpr std::size_t longest = 40;
  return !name.empty() && name.size() <= longest &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+#_-") == std::string_view::npos;
}

std::vector<std::string> read_extensions(const ConfigTable& table) {
  std::vector<std::string> extensions;
  for (const Given& given : table.list("extensions")) {
    const std::string name = to_lower(trim(given.text, "*. "));
    if (!is_plain_name(name))
      given.fail(fmt::format("'{}' is no file extension, such as \".rs\"", excerpt(given.text)));
    extensions.push_back("." + name);
  }
  if (extensions.empty())
    table.fail("extensions", R"(a language needs its files' endings, as in extensions = [".rs"])");
  return extensions;
}

std::vector<std::string> read_run_command(const ConfigTable& table) {
  const Given run = table.required("run");
  if (trim(run.text).empty()) run.fail(R"(a language needs a command, as in run = "./agent")");
  // No path of the organiser's own may make it one word.
  std::vector<std::string> words = run.blamed([&] { return command_words(run.text + " ", {}); });
  for (const char* sign : {"&&", "||", "|", ";", "<", ">"}) {
    if (std::ranges::count(words, sign) == 0) continue;
    run.fail(fmt::format("'run' starts one program and has no shell, so '{}' belongs in 'build'", sign));
  }
  return words;
}

Recipe read_recipe(const std::string& name, const ConfigTable& table) {
  table.allow_only({"extensions", "build", "run", "protocol", "tools", "starter"});
  Recipe recipe{.name = name,
                .extensions = read_extensions(table),
                .build = table.text("build"),
                .run = read_run_command(table),
                .json = table.text("protocol", "json") == "json"};
  if (!recipe.json && table.text("protocol") != "text") table.fail("protocol", R"(a protocol is "json" or "text")");
  for (const Given& folder : table.list("tools")) {
    if (!fs::path(folder.text).is_absolute() || fs::path(folder.text).lexically_normal() == "/") {
      folder.fail(R"(tools are given by absolute paths, as in tools = ["/opt/rust"])");
    }
    recipe.tools.emplace_back(folder.text);
  }
  if (!table.has("starter")) {
    table.fail("starter",
               fmt::format("a language needs a program that is known to work, as in starter = \"starter{}\", so that "
                           "broken tools are not blamed on a submission",
                           recipe.extensions.front()));
  }
  recipe.starter = read_submission(table.required("starter").path());
  if (recipe.sources(recipe.starter).empty()) {
    table.fail("starter", fmt::format("this starter has no {} file", join(recipe.extensions, " or ")));
  }
  return recipe;
}

std::string toml_list(const std::vector<std::string>& items) {
  return "[" + join(mapped(items, toml_string), ", ") + "]";
}

}  // namespace

std::vector<std::string> Recipe::sources(const Submission& submission) const {
  std::vector<std::string> paths;
  for (const ArchivedFile& file : submission.files) {
    if (std::ranges::count(extensions, to_lower(fs::path(file.path).extension().native())) > 0)
      paths.push_back(file.path);
  }
  return paths;
}

Recipes read_recipes(const ConfigTable& top) {
  const std::optional<ConfigTable> languages = top.table("language");
  if (!languages) return {};
  Recipes recipes;
  for (const std::string& key : languages->keys()) {
    if (!is_plain_name(to_lower(key))) {
      languages->fail(key, fmt::format("'{}' is no name for a language, as in [language.rust]", excerpt(key)));
    }
    recipes.push_back(read_recipe(to_lower(key), languages->table(key).value()));
  }
  return recipes;
}

std::string recipe_toml(const Recipe& recipe) {
  std::string text =
      fmt::format("\n[language.{}]\nextensions = {}\nrun = {}\nprotocol = \"{}\"\n", toml_string(recipe.name),
                  toml_list(recipe.extensions), toml_string(join(mapped(recipe.run, shell_quoted), " ")),
                  recipe.json ? "json" : "text");
  // A script's lines must stay lines, and JSON's strings are TOML's too.
  if (!recipe.build.empty()) text += fmt::format("build = {}\n", dumped(recipe.build));
  if (!recipe.tools.empty()) text += fmt::format("tools = {}\n", toml_list({recipe.tools.begin(), recipe.tools.end()}));
  return text + fmt::format("starter = {}\n", toml_string(recipe.starter_folder()));
}

}  // namespace arena::referee
