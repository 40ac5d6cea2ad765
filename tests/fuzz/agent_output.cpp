// Any bytes as what an agent says: as actions, apart by the byte FE, and as the stdout of a program.
#include <cstdint>

#include "arena/builtin_games.hpp"
#include "arena/core/errors.hpp"
#include "arena/core/keyed_stream.hpp"
#include "arena/core/text.hpp"
#include "arena/core/text_protocol.hpp"
#include "referee/agents/stdio/json_lines.hpp"

namespace {

using namespace arena;

std::unique_ptr<Match> fresh_match(const Game& game) {
  static std::map<std::string, Instance> instances;
  const auto [instance, is_new] = instances.try_emplace(game.info().id);
  if (is_new) {
    const std::string& set = game.info().default_set;
    KeyedStream random(hash_of({"fuzz"}));
    instance->second.data = game.generator(set.substr(0, set.rfind(':'))).value()(random, 0);
  }
  return game.start_match(instance->second, complete_settings(game, {}));
}

/// Every seat that is to move sends the same.
void play(Match& match, std::string_view action) { match.play(std::vector(match.movers().size(), Ply(action))); }

void as_actions(const Game& game, std::string_view bytes) {
  const std::unique_ptr<Match> match = fresh_match(game);
  for (const std::string_view action : split(bytes, "\xFE")) {
    if (match->movers().empty()) return;
    match->observation_for(match->movers().front());
    play(*match, action);
  }
}

void as_text(const Game& game, const std::unique_ptr<TextProtocol>& protocol, std::string_view output) try {
  const std::unique_ptr<Match> match = fresh_match(game);
  std::string log;
  while (protocol && !match->movers().empty()) {
    protocol->input_for(match->observation_for(match->movers().front()));
    const std::optional<std::string> action = protocol->take_action(output, true, log);
    if (!action) return;
    play(*match, *action);
  }
} catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer.
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const GameRegistry games = builtin_games();
  const std::string bytes(data, data + size);
  for (const auto& game : games.all()) {
    as_actions(*game, bytes);
    as_text(*game, game->text_protocol(), bytes);
    as_text(*game, referee::make_json_lines(*game->json_view(), ""), bytes);
  }
  return 0;
}
