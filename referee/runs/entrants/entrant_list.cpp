#include "referee/runs/entrants/entrant_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "arena/core/mapped.hpp"
#include "arena/core/suggest.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/grpc/endpoint.hpp"
#include "referee/agents/model/model.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/base/system/threads.hpp"
#include "referee/runs/tournament/instance_files.hpp"
#include "referee/runs/tournament/progress_bar.hpp"
#include "referee/sandbox/protocol/orders.hpp"

namespace arena::referee {
namespace {

bool is_address_or_command(const std::string& text) {
  return is_command(text) || text.starts_with("unix:") || (text.starts_with("grpc") && text.find(':') < text.find('='));
}

/// Where NAME ends. Both a name and an AGENT may hold "=", so it is the first one after which there stands an agent.
std::size_t name_end(const Given& given) {
  const auto stands_alone = [&](const std::string& text) {
    std::error_code ignored;
    return is_address_or_command(text) || (!text.empty() && std::filesystem::exists(given.base() / text, ignored));
  };
  if (stands_alone(given.text)) return std::string::npos;
  for (std::size_t equals = given.text.find('='); equals != std::string::npos;
       equals = given.text.find('=', equals + 1)) {
    if (stands_alone(given.text.substr(equals + 1))) return equals;
  }
  return given.text.rfind('=');
}

Entry entry_from(const Given& given) {
  const std::size_t equals = name_end(given);
  if (equals == std::string::npos) return {"", given};
  Entry entry{printable_line(given.text.substr(0, equals)), {given.text.substr(equals + 1), given.file, given.line}};
  if (entry.name.empty() || entry.name.size() > longest_name || entry.agent.text.empty()) {
    given.fail(fmt::format("'{}' must be NAME=AGENT, with a name of 1 to {} bytes", excerpt(given.text), longest_name));
  }
  return entry;
}

/// Files of one stem, such as a/agent.cpp and b/agent.cpp, are told apart as instances are.
void name_the_unnamed(std::vector<Entry>& entries) {
  std::map<std::string, std::vector<Entry*>> namesakes;
  for (Entry& entry : entries) {
    if (!entry.name.empty()) continue;
    entry.name = printable_line(default_entrant_name(entry.agent.text));
    if (is_command(entry.agent.text) || !is_address_or_command(entry.agent.text))
      namesakes[entry.name].push_back(&entry);
  }
  for (const auto& [name, group] : namesakes) {
    const std::vector<fs::path> paths = mapped(group, [](const Entry* entry) {
      const Given& agent = entry->agent;
      const fs::path code = is_command(agent.text) ? code_of(agent.text, agent.base()).value_or("") : agent.path();
      return fs::absolute(code / ".").lexically_normal().parent_path();
    });
    if (group.size() == 1 || std::set(paths.begin(), paths.end()).size() < paths.size()) continue;
    const std::vector<std::string> names = unique_names(paths);
    for (std::size_t i = 0; i < group.size(); ++i) group[i]->name = names[i];
  }
}

struct Addressee {
  std::size_t entry = 0;
  /// The text after its name and the separator.
  Given rest;
};

/// The entry whose name, or else whose AGENT, stands before a `separator`. The longest wins, since names and all that
/// follows them may hold separators.
std::optional<Addressee> addressee_of(const Given& given, const std::vector<Entry>& entries, char separator) {
  std::optional<Addressee> best;
  const auto consider = [&](std::size_t index, const std::string& label) {
    if (!given.text.starts_with(label + separator)) return;
    const std::string rest = given.text.substr(label.size() + 1);
    if (!best || rest.size() < best->rest.text.size()) best = {index, {rest, given.file, given.line}};
  };
  for (std::size_t index = 0; index < entries.size(); ++index) consider(index, entries[index].name);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const std::string& agent = entries[index].agent.text;
    const auto is_namesake = [&](const Entry& other) { return other.agent.text == agent; };
    if (given.text.starts_with(agent) && std::ranges::count_if(entries, is_namesake) == 1) consider(index, agent);
  }
  return best;
}

/// For each entry, the first that has the same agent and model.
std::vector<std::size_t> firsts_of_their_agents(const std::vector<Entry>& entries) {
  std::map<std::tuple<std::string, fs::path, fs::path>, std::size_t> seen;
  std::vector<std::size_t> firsts;
  firsts.reserve(entries.size());
  for (const Entry& entry : entries) {
    const std::tuple agent(entry.agent.text, entry.agent.base(), entry.model.value_or(Given()).path());
    firsts.push_back(seen.try_emplace(agent, firsts.size()).first->second);
  }
  return firsts;
}

/// Canonical, or empty for one that has no code here or is refused later.
fs::path real_code_of(const Entry& entry) {
  std::error_code unreachable;
  try {
    return fs::canonical(code_of(entry.agent.text, entry.agent.base()).value_or(""), unreachable);
  } catch (const InputError&) {
    return {};
  }
}

/// The code of the other entries. A command may load from all around its script, so its code is the widest folder
/// there that does not hold `own`. The same code is no rival.
std::vector<fs::path> rivals_of(const fs::path& own, const std::vector<Entry>& entries,
                                const std::vector<fs::path>& codes) {
  const auto holds_own = [&](const fs::path& path) { return host::is_within(own.native(), path.native()); };
  std::vector<fs::path> rivals;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    fs::path code = codes[index];
    if (code.empty() || holds_own(code)) continue;
    const bool widens = !own.empty() && is_command(entries[index].agent.text);
    while (widens && code.parent_path() != "/" && !holds_own(code.parent_path())) code = code.parent_path();
    rivals.push_back(std::move(code));
  }
  return rivals;
}

bool is_for_all(const Given& model) {
  std::error_code unreachable;
  return model.text.find('=') == std::string::npos || fs::is_directory(model.path(), unreachable);
}

/// For each entry, its own model or else that of all, if any. A folder is opened once.
std::vector<std::shared_ptr<const Model>> models_of(const std::vector<Entry>& entries, const PrepareOptions& options) {
  std::map<fs::path, std::shared_ptr<const Model>> opened;
  return mapped(entries, [&](const Entry& entry) {
    if (!entry.model) return options.model;
    std::shared_ptr<const Model>& model = opened[entry.model->path()];
    if (!model) model = open_model(*entry.model, options);
    return model;
  });
}

void refuse_rivals_code(const Model& model, const fs::path& own, const std::vector<fs::path>& codes) {
  for (const fs::path& code : codes) {
    if (!code.empty() && code != own) model.refuse_to_hold(code, "a rival's code");
  }
}

std::shared_ptr<const Agent> prepare_entry(const Entry& entry, const Game& game, const GameRegistry& games,
                                           const PrepareOptions& options) {
  try {
    return prepare_agent(entry.agent.text, &game, games, options);
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("'{}' could not be built: {}", entry.name, error.what()));
  }
}

}  // namespace

std::vector<Entry> entries_from(const std::vector<Given>& agents, const std::vector<Given>& params) {
  std::vector<Entry> entries;
  entries.reserve(agents.size());
  for (const Given& agent : agents) {
    if (agent.text.empty()) agent.fail("an agent is empty");
    entries.push_back(entry_from(agent));
    entries.back().place = entries.size() - 1;
  }
  name_the_unnamed(entries);
  std::set<std::string> taken;
  for (const Entry& entry : entries) {
    if (!taken.insert(entry.name).second) {
      entry.agent.fail(fmt::format("two entrants are called '{}'; give one another name, as in {}", entry.name,
                                   shell_quoted("second=" + entry.agent.text)));
    }
  }
  for (const Given& given : params) {
    const AddressedParam param = addressed_param(given, entries, "param", "AGENT.KEY=VALUE");
    entries[param.entry].params[param.key] = param.value;
  }
  return entries;
}

std::optional<Given> model_for_all(const std::vector<Given>& models) {
  const auto last = std::find_if(models.rbegin(), models.rend(), is_for_all);
  return last == models.rend() ? std::nullopt : std::optional(*last);
}

void hand_out_models(const std::vector<Given>& models, std::vector<Entry>& entries) {
  const std::optional<Given> for_all = model_for_all(models);
  for (Entry& entry : entries) entry.model = for_all;
  for (const Given& model : models) {
    if (is_for_all(model)) continue;
    const std::size_t equals = model.text.find('=');
    const std::optional<Addressee> owner = addressee_of(model, entries, '=');
    if (!owner)
      model.fail("for a model, " + not_found("agent", model.text.substr(0, equals), mapped(entries, &Entry::name)));
    if (is_endpoint(entries[owner->entry].agent.text))
      model.fail("a remote agent runs elsewhere, so it cannot be given a model");
    entries[owner->entry].model = owner->rest;
  }
}

AddressedParam addressed_param(const Given& param, const std::vector<Entry>& entries, const std::string& noun,
                               std::string_view form) {
  const std::optional<Addressee> owner = addressee_of(param, entries, '.');
  if (!owner) {
    const std::size_t dot = param.text.substr(0, param.text.find('=')).rfind('.');
    if (dot == std::string::npos) param.fail(fmt::format("a {} is {}, not '{}'", noun, form, excerpt(param.text)));
    param.fail(
        fmt::format("in a {}, {}", noun, not_found("agent", param.text.substr(0, dot), mapped(entries, &Entry::name))));
  }
  auto [key, value] = key_and_value(owner->rest, "--" + noun);
  if (!is_utf8(key) || !is_utf8(value)) param.fail(fmt::format("the {} '{}' is not UTF-8", noun, excerpt(param.text)));
  return {owner->entry, std::move(key), std::move(value)};
}

std::vector<Entrant> prepare_entrants(const std::vector<Entry>& entries, const Game& game, const GameRegistry& games,
                                      const PrepareOptions& options, std::size_t jobs) {
  std::vector<Entrant> entrants(entries.size());
  std::vector<ProblemList> refusals(entries.size());
  const std::vector<fs::path> codes = mapped(entries, real_code_of);
  const std::vector<std::size_t> firsts = firsts_of_their_agents(entries);
  const std::vector<std::shared_ptr<const Model>> models = models_of(entries, options);
  std::set<fs::path> model_folders;
  for (const std::shared_ptr<const Model>& model : models) {
    if (model) model_folders.insert(model->places().front());
  }
  const auto prepare = [&](std::size_t index) {
    const Entry& entry = entries[index];
    PrepareOptions own = options;
    own.base = entry.agent.base();
    own.model = models[index];
    own.all_models.assign(model_folders.begin(), model_folders.end());
    refusals[index].attempt([&] {
      if (own.model) refuse_rivals_code(*own.model, codes[index], codes);
      if (is_command(entry.agent.text)) own.rivals = rivals_of(codes[index], entries, codes);
      entrants[index] = {entry.name, entry.params,
                         entry.agent.blamed([&] { return prepare_entry(entry, game, games, own); })};
    });
  };
  const std::set<std::size_t> distinct(firsts.begin(), firsts.end());
  const std::vector<std::size_t> builds(distinct.begin(), distinct.end());
  ProgressBar bar("agents built");
  parallel_for(
      builds.size(), jobs, [&](std::size_t at) { prepare(builds[at]); },
      [&](std::size_t done) { bar.update(done, builds.size()); });

  ProblemList problems;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (const std::shared_ptr<const Agent> agent = entrants[firsts[index]].agent; agent && firsts[index] != index) {
      entrants[index] = {entries[index].name, entries[index].params, agent};
      // A process that lives on would take what it made of one entrant's params to the next. The build is cached.
      if (options.reuse_process) prepare(index);
    }
    problems.attempt([&] { refusals[index].throw_if_any(); });
  }
  problems.throw_if_any();
  return entrants;
}

}  // namespace arena::referee
