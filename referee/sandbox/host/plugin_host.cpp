#include "referee/sandbox/host/plugin_host.hpp"

#include <arena/game_abi.h>
#include <dlfcn.h>

#include <boost/dll/shared_library.hpp>
#include <cstddef>
#include <iostream>
#include <optional>

#include "referee/sandbox/host/stack_teller.hpp"
#include "referee/sandbox/host/traps.hpp"

namespace arena::host {
namespace {

/// Boost's own message ends in an unrelated `errno`, so only the loader's part is shown.
[[noreturn]] void refuse_unloadable() {
  if (errno == ENOMEM) end_with(FrameKind::out_of_memory);
  const char* reason = ::dlerror();
  end_with(FrameKind::not_loaded,
           std::string("it cannot be loaded: ") + (reason != nullptr ? reason : "no reason given"));
}

/// Fields are only added at the end. Read a later one only where the plugin's `size` covers it.
constexpr std::size_t version_1_size = offsetof(arena_plugin, destroy) + sizeof(arena_plugin::destroy);

const arena_plugin& plugin_of(const boost::dll::shared_library& library) {
  if (!library.has(ARENA_PLUGIN_SYMBOL)) {
    end_with(FrameKind::not_loaded, "it is not an Arena plugin: it exports no " ARENA_PLUGIN_SYMBOL
                                    "; end its source with ARENA_AGENT(YourAgent)");
  }
  const auto& plugin = library.get<const arena_plugin>(ARENA_PLUGIN_SYMBOL);
  if (plugin.abi_version != ARENA_ABI_VERSION) {
    end_with(FrameKind::not_loaded, "it was built for plugin ABI version " + std::to_string(plugin.abi_version) +
                                        ", but this referee has version " + std::to_string(ARENA_ABI_VERSION) +
                                        "; build it again with this referee's SDK");
  }
  if (plugin.size < version_1_size || plugin.game == nullptr || plugin.create == nullptr || plugin.act == nullptr) {
    end_with(FrameKind::not_loaded, "its " ARENA_PLUGIN_SYMBOL " does not follow the ABI: a field is missing");
  }
  return plugin;
}

arena_bytes bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

std::string_view checked(std::int32_t status, arena_bytes reply) {
  // It has a buffer of its own after `sync_with_stdio(false)`.
  if (std::streambuf* printed = std::cout.rdbuf()) printed->pubsync();
  const std::string_view bytes(reinterpret_cast<const char*>(reply.data), reply.size);
  if (status == ARENA_OUT_OF_MEMORY) end_with(FrameKind::out_of_memory);
  if (status != ARENA_OK) end_with(FrameKind::failed, bytes);
  return bytes;
}

/// The plugin's side of one episode after another.
class Player {
 public:
  explicit Player(const arena_plugin& plugin) : plugin_(plugin) {}

  void handle(FrameKind kind, std::string_view payload) {
    const arena_bytes bytes = bytes_of(payload);
    arena_bytes reply{};
    if (kind == FrameKind::observation) {
      const std::int32_t status = plugin_.act(agent_, bytes, &reply);
      send_frame(FrameKind::action, checked(status, reply));
    } else if (kind == FrameKind::start) {
      if (std::exchange(created_, true) && plugin_.destroy != nullptr) plugin_.destroy(agent_);
      const std::int32_t status = plugin_.create(bytes, &agent_, &reply);
      checked(status, reply);
    } else if (kind == FrameKind::describe) {
      send_frame(FrameKind::description, plugin_.game);
    } else if (payload != plugin_.game) {
      end_with(FrameKind::other_game, plugin_.game);
    }
  }

 private:
  const arena_plugin& plugin_;
  void* agent_ = nullptr;
  bool created_ = false;
};

void answer_for_game(const boost::dll::shared_library& library, std::string_view request) {
  static const arena_game& game = library.get<const arena_game>(ARENA_GAME_SYMBOL);
  if (game.abi_version != ARENA_GAME_ABI_VERSION || game.size < sizeof game || game.answer == nullptr) {
    end_with(FrameKind::not_loaded, "its " ARENA_GAME_SYMBOL " does not follow this referee's version of the ABI");
  }
  arena_bytes reply{};
  const std::int32_t status = game.answer(bytes_of(request), &reply);
  send_frame(FrameKind::action, checked(status, reply));
}

}  // namespace

void host_plugin(const Order& order) {
  emulate_trapped_calls(order.plugin.c_str());
  // A sanitizer's own handlers say more.
  if (!order.terms.sanitized) report_crashes();
  tell_stack_when_asked(order.plugin.c_str());
  errno = 0;
  std::error_code error;
  const boost::dll::shared_library library(order.plugin, error, boost::dll::load_mode::rtld_now);
  if (error) refuse_unloadable();

  std::optional<Player> player;
  FrameReader reader;
  while (const std::optional<FrameHeader> header = reader.header(request_descriptor)) {
    const std::optional<std::string_view> payload = reader.payload(request_descriptor, header->size);
    if (!payload) break;
    if (header->kind == FrameKind::rules) {
      answer_for_game(library, *payload);
      continue;
    }
    if (!player) player.emplace(plugin_of(library));
    player->handle(header->kind, *payload);
  }
  ::_exit(0);
}

}  // namespace arena::host
