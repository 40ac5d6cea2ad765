#include "referee/results/report/replay_choice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Only "*" is special. fnmatch would misread names that hold brackets or backslashes.
bool fits(std::string_view pattern, std::string_view name) {
  std::size_t star = pattern.find('*');
  if (star == npos) return pattern == name;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  name.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  while ((star = pattern.find('*')) != npos) {
    const std::size_t found = name.find(pattern.substr(0, star));
    if (found == npos) return false;
    name.remove_prefix(found + star);
    pattern.remove_prefix(star + 1);
  }
  return name.ends_with(pattern);
}

}  // namespace

bool ReplayChoice::Pattern::matches(std::string_view agent, std::string_view instance) const {
  const std::string_view term = text;
  for (std::size_t at = term.find('@'); at != npos; at = term.find('@', at + 1)) {
    if (fits(term.substr(0, at), agent) && fits(term.substr(at + 1), instance)) return true;
  }
  return false;
}

std::vector<std::string> ReplayChoice::Pattern::literal_instances() const {
  std::vector<std::string> names;
  for (std::size_t at = text.find('@'); at != npos; at = text.find('@', at + 1)) {
    if (text.find('*', at) == npos) names.push_back(text.substr(at + 1));
  }
  return names;
}

ReplayChoice::ReplayChoice(const std::vector<std::string>& terms) : sample_(terms.empty()) {
  for (const std::string& term : terms) {
    if (term == "sample") {
      sample_ = true;
    } else if (term == "all") {
      all_ = true;
    } else if (term == "unsolved") {
      unsolved_ = true;
    } else if (term.find('@') != npos) {
      patterns_.push_back({term});
    } else if (term != "none") {
      throw InputError(fmt::format(
          "--replays takes sample, all, none, unsolved or AGENT@INSTANCE, not '{0}'; for one agent's, write '{0}@*'",
          excerpt(term)));
    }
    if (term != "sample" && term != "none") named_.push_back(term);
  }
}

bool ReplayChoice::names(std::string_view agent, std::string_view instance, Verdict verdict) const {
  return all_ || (unsolved_ && verdict != Verdict::solved) ||
         std::ranges::any_of(patterns_, [&](const Pattern& pattern) { return pattern.matches(agent, instance); });
}

}  // namespace arena::referee
