// Turns an agent struct into the C interface of abi.h. Agents include their game's header, not this one.
//
// A game's header supplies a Protocol: the types Briefing, View (what `act` is given) and Action; the game's `id`; and
// the functions read_briefing, first_view, observe and write.
#pragma once

#include <exception>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>

#include "abi.h"
#include "params.hpp"
#include "random.hpp"
#include "wire.hpp"

namespace arena::sdk {

template <class Protocol, class Agent, class = void>
inline constexpr bool can_act = false;
template <class Protocol, class Agent>
inline constexpr bool can_act<Protocol, Agent,
                              std::enable_if_t<std::is_convertible_v<
                                  decltype(std::declval<Agent&>().act(std::declval<const typename Protocol::View&>())),
                                  typename Protocol::Action>>> = true;

template <class Protocol, class Agent>
inline constexpr bool takes_briefing = std::is_constructible_v<Agent, const typename Protocol::Briefing&>;

template <class Protocol, class Agent>
inline constexpr bool can_be_made = takes_briefing<Protocol, Agent> || std::is_default_constructible_v<Agent>;

/// Reads an arena.v1.Start.
template <class Protocol>
typename Protocol::Briefing read_start(std::string_view start) {
  typename Protocol::Briefing briefing;
  for (wire::Reader in(start); in.next();) {
    if (in.field() == 2) briefing.seed = in.number();
    if (in.field() == 4) Protocol::read_briefing(in.bytes(), briefing);
    if (in.field() == 5) briefing.seat = static_cast<int>(in.number());
    if (in.field() == 6) briefing.seats = static_cast<int>(in.number());
    if (in.field() != 3) continue;
    std::string_view key;
    std::string_view value;
    for (wire::Reader param(in.bytes()); param.next();) {
      if (param.field() == 1) key = param.bytes();
      if (param.field() == 2) value = param.bytes();
    }
    briefing.params.set(std::string(key), std::string(value));
  }
  return briefing;
}

/// All of a plugin that does not depend on its agent. It takes longer to compile than most agents, so the referee
/// compiles it once for each game. Only members that are defined outside the class can be left to that.
template <class Protocol>
class Messenger {
 public:
  explicit Messenger(arena_bytes start);
  ~Messenger();

  const typename Protocol::Briefing& briefing() const { return briefing_; }
  const typename Protocol::View& observe(arena_bytes observation);
  /// Valid until the next call.
  arena_bytes write(const typename Protocol::Action& action);
  static std::int32_t failed(arena_bytes* reply, const char* what);

 private:
  static std::string_view view_of(arena_bytes bytes) { return {reinterpret_cast<const char*>(bytes.data), bytes.size}; }
  static arena_bytes bytes_of(const std::string& text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
  }

  typename Protocol::Briefing briefing_;
  typename Protocol::View view_;
  wire::Writer reply_;
};

template <class Protocol>
Messenger<Protocol>::Messenger(arena_bytes start)
    : briefing_(read_start<Protocol>(view_of(start))), view_(Protocol::first_view(briefing_)) {}

template <class Protocol>
Messenger<Protocol>::~Messenger() = default;

template <class Protocol>
const typename Protocol::View& Messenger<Protocol>::observe(arena_bytes observation) {
  Protocol::observe(view_of(observation), view_);
  return view_;
}

template <class Protocol>
arena_bytes Messenger<Protocol>::write(const typename Protocol::Action& action) {
  reply_.clear();
  Protocol::write(action, view_, reply_);
  return bytes_of(reply_.bytes());
}

template <class Protocol>
std::int32_t Messenger<Protocol>::failed(arena_bytes* reply, const char* what) {
  static thread_local std::string reason;
  reason = std::string("uncaught exception: ") + what;
  *reply = bytes_of(reason);
  return ARENA_FAILED;
}

/// One agent in one episode.
template <class Protocol, class Agent>
class Plugin {
 public:
  static constexpr arena_plugin describe() {
    // A wrong agent has failed ARENA_AGENT's own checks; going on would only bury their message.
    if constexpr (can_act<Protocol, Agent> && can_be_made<Protocol, Agent>) {
      return {ARENA_ABI_VERSION, sizeof(arena_plugin), Protocol::id, create, step, destroy};
    } else {
      return {};
    }
  }

 private:
  explicit Plugin(arena_bytes start) : messenger_(start), agent_(make_agent(messenger_.briefing())) {}

  static Agent make_agent([[maybe_unused]] const typename Protocol::Briefing& briefing) {
    if constexpr (takes_briefing<Protocol, Agent>) {
      return Agent(briefing);
    } else {
      return Agent();
    }
  }

  static std::int32_t create(arena_bytes start, void** agent, arena_bytes* reply) {
    return guarded(reply, [&] { *agent = new Plugin(start); });
  }

  // Not called `act`, so that a debugger's "break act" stops only in the agent's.
  static std::int32_t step(void* agent, arena_bytes observation, arena_bytes* reply) {
    return guarded(reply, [&] {
      Plugin& self = *static_cast<Plugin*>(agent);
      const typename Protocol::Action action = self.agent_.act(self.messenger_.observe(observation));
      *reply = self.messenger_.write(action);
    });
  }

  static void destroy(void* agent) { delete static_cast<Plugin*>(agent); }

  template <class Call>
  static std::int32_t guarded(arena_bytes* reply, Call call) {
    try {
      call();
      return ARENA_OK;
    } catch (const std::bad_array_new_length& error) {
      return Messenger<Protocol>::failed(reply, error.what());
    } catch (const std::bad_alloc&) {
      *reply = {};
      return ARENA_OUT_OF_MEMORY;
    } catch (const std::exception& error) {
      return Messenger<Protocol>::failed(reply, error.what());
    } catch (const std::string& text) {
      return Messenger<Protocol>::failed(reply, text.c_str());
    } catch (const char* text) {
      return Messenger<Protocol>::failed(reply, text);
    } catch (...) {
      return Messenger<Protocol>::failed(reply, "something that is no std::exception");
    }
  }

  Messenger<Protocol> messenger_;
  Agent agent_;
};

}  // namespace arena::sdk

#define ARENA_DEFINE_PLUGIN(Protocol, Agent, signature)                                                        \
  static_assert(::arena::sdk::can_act<Protocol, Agent>, #Agent " needs a public member function: " signature); \
  static_assert(::arena::sdk::can_be_made<Protocol, Agent>,                                                    \
                #Agent " needs a public constructor that takes (const Briefing&), or one that takes nothing"); \
  ARENA_EXPORT const arena_plugin arena_agent_plugin = ::arena::sdk::Plugin<Protocol, Agent>::describe();
