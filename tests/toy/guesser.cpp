// Plays the toy game. Its `method` param is "halve" (the default), "count" (1, 2, 3, ...) or "throw".
// `pause` is the microseconds that it sleeps before its first guess.
#include <unistd.h>

#include <arena/plugin.hpp>

namespace {

/// Just enough for the SDK to read the params; the toy game's own messages are plain text.
struct Protocol {
  using Briefing = arena::sdk::CommonBriefing;
  static void read_briefing(std::string_view /*bytes*/, Briefing& /*briefing*/) {}
};

struct Guesser {
  std::string method;
  int low = 1;
  int high = 100;
  int last = 0;
  std::string reply;
};

std::string_view view_of(arena_bytes bytes) { return {reinterpret_cast<const char*>(bytes.data), bytes.size}; }

std::int32_t create(arena_bytes start, void** agent, arena_bytes* /*reply*/) {
  const arena::sdk::Params params = arena::sdk::read_start<Protocol>(view_of(start)).params;
  if (params.has("pause")) ::usleep(static_cast<unsigned>(params.number("pause")));
  *agent = new Guesser{params.text("method", "halve")};
  return ARENA_OK;
}

std::int32_t act(void* agent, arena_bytes observation, arena_bytes* reply) {
  Guesser& self = *static_cast<Guesser*>(agent);
  if (view_of(observation) == "higher") self.low = self.last + 1;
  if (view_of(observation) == "lower") self.high = self.last - 1;
  self.last = self.method == "count" ? self.low : (self.low + self.high) / 2;
  self.reply = self.method == "throw" ? "I give up" : std::to_string(self.last);
  *reply = {reinterpret_cast<const std::uint8_t*>(self.reply.data()), self.reply.size()};
  return self.method == "throw" ? ARENA_FAILED : ARENA_OK;
}

void destroy(void* agent) { delete static_cast<Guesser*>(agent); }

}  // namespace

ARENA_EXPORT const arena_plugin arena_agent_plugin = {
    ARENA_ABI_VERSION, sizeof(arena_plugin), "guess", create, act, destroy};
