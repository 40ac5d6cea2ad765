// Agents for any game from outside: a struct with `Json act(const Json& observation)`.
// The game's README says what its observations hold. Each also has "actions", an array of what `act` may return.
#pragma once

#include <algorithm>

#include "json.hpp"
#include "plugin.hpp"

namespace arena::custom {

using sdk::Json;
using sdk::Params;
using sdk::Random;

/// Given to the agent's constructor, if it takes one.
struct Briefing : sdk::CommonBriefing {
  /// What the game tells before play.
  Json data = Json::object();
};

struct Protocol {
  using Briefing = custom::Briefing;
  using View = Json;
  using Action = Json;
  static constexpr const char* id = "custom";

  static void read_briefing(std::string_view bytes, Briefing& briefing) { briefing.data = Json::parse(bytes); }
  static Json first_view(const Briefing& /*briefing*/) { return {}; }
  static void observe(std::string_view bytes, Json& view) { view = Json::parse(bytes); }
  static void write(const Json& action, const Json& /*view*/, sdk::wire::Writer& out) { out.raw(action.dump()); }
};

}  // namespace arena::custom

#ifndef ARENA_AGENT
#define ARENA_AGENT(Agent) ARENA_DEFINE_PLUGIN(::arena::custom::Protocol, Agent, "Json act(const Json& observation)")
#endif
