// Turns a `Game` into the C interface of game_abi.h. Authors include game.hpp, not this.
#pragma once

#include <algorithm>
#include <bitset>

#include "game.hpp"
#include "game_abi.h"

namespace arena::game::detail {

/// Whether they have the same keys and the same kinds of value throughout. Whole numbers must fit an int.
inline bool fits(const Json& value, const Json& example) {
  if (value.kind() != example.kind()) return false;
  if (value.is_integer()) return std::abs(value.number()) <= INT32_MAX;
  if (example.is_integer()) return false;
  if (value.kind() == Json::Kind::object) {
    return value.size() == example.size() && std::all_of(example.begin(), example.end(), [&](const Json& model) {
             return value.has(model.key()) && fits(value[model.key()], model);
           });
  }
  return value.kind() != Json::Kind::array || std::all_of(value.begin(), value.end(), [&](const Json& item) {
           return std::any_of(example.begin(), example.end(), [&](const Json& model) { return fits(item, model); });
         });
}

class Rules {
 public:
  int32_t answer(Game& game, arena_bytes request, arena_bytes* reply) {
    game_ = &game;
    reply_.clear();
    int32_t status = ARENA_OK;
    try {
      serve({reinterpret_cast<const char*>(request.data), request.size});
    } catch (...) {
      reply_ = failure();
      status = ARENA_FAILED;
    }
    *reply = {reinterpret_cast<const std::uint8_t*>(reply_.data()), reply_.size()};
    return status;
  }

 private:
  static std::string_view next_line(std::string_view& rest) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    return line;
  }

  std::string failure() const {
    try {
      throw;
    } catch (const std::exception& error) {
      return method_ + std::string("\n") + error.what();
    } catch (...) {
      return method_ + std::string("\nit threw something that is no std::exception");
    }
  }

  /// The game, with a note of which of its functions is to be blamed.
  Game& game(const char* method) {
    method_ = method;
    return *game_;
  }

  std::string& begin_line(char tag, int seat) {
    if (!reply_.empty()) reply_ += '\n';
    reply_ += tag;
    return reply_ += static_cast<char>('0' + seat);
  }
  void add_text(char tag, int seat, std::string_view text) {
    begin_line(tag, seat);
    for (const char letter : text) {
      if (letter != '\r') reply_ += letter == '\n' ? '\r' : letter;
    }
  }

  void serve(std::string_view rest) {
    const std::string_view verb = next_line(rest);
    if (verb == "turn") return turn(rest);
    const About about = game("about").about();
    if (verb == "describe") return describe(about).dump_to(begin_line('v', 0));
    open_actions_ = about.open_actions;
    const Json given = Json::parse(next_line(rest));
    game_->settings = given["settings"];
    game_->seats = given["seats"].integer();
    game_->random = Chance(key_in(given["key"].text()));
    if (verb == "start") return start(given["value"], !rest.empty());
    try {
      value_for(verb, given["value"]).dump_to(begin_line('v', 0));
    } catch (const Refused& refusal) {
      reply_.clear();
      add_text('x', 0, std::to_string(refusal.line) + " " + refusal.what());
    }
  }

  static std::array<std::uint32_t, 8> key_in(const std::string& hex) {
    std::array<std::uint32_t, 8> key{};
    for (std::size_t byte = 0; byte < sizeof key; ++byte) {
      key[byte / 4] |= static_cast<std::uint32_t>(std::stoul(hex.substr(2 * byte, 2), nullptr, 16)) << 8 * (byte % 4);
    }
    return key;
  }

  static Json describe(const About& about) {
    return Json::object({{"summary", about.summary},
                         {"name", about.name},
                         {"scores", Json::array({about.scores.first, about.scores.second})},
                         {"win_rate", about.win_rate},
                         {"metrics", about.metrics},
                         {"generators", about.generators},
                         {"step_limit", about.step_limit},
                         {"open_actions", about.open_actions},
                         {"cpu_seconds", about.cpu_seconds},
                         {"memory_mib", about.memory_mib},
                         {"settings", about.settings},
                         {"seats", about.seats}});
  }

  Json value_for(std::string_view verb, const Json& value) {
    if (verb == "generate") return game("generate").generate(value.text());
    if (verb == "read") return game("read").read(value.text());
    if (verb == "write") return game("write").write(value);
    game("check_settings").check_settings();
    return {};
  }

  static Json an_object(Json value) {
    if (value.kind() != Json::Kind::object) throw std::logic_error("it must return a Json::object");
    return value;
  }

  void start(const Json& instance, bool draws) {
    game("start").start(instance);
    for (int seat = 0; seat < game_->seats; ++seat)
      an_object(game("briefing").briefing(seat)).dump_to(begin_line('b', seat));
    go_on();
    if (draws) draw();
  }

  void turn(std::string_view rest) {
    std::vector<int> failed;
    bool played = false;
    for (; !rest.empty() && rest.front() != 'd'; played = true) {
      const std::string_view line = next_line(rest);
      const int seat = line[1] - '0';
      if (line.front() == 'f' || !apply(seat, line.substr(2))) failed.push_back(seat);
    }
    if (played && (failed.empty() || plays_on_without(failed))) {
      game("end_turn").end_turn();
      game_->steps = ++steps_;
      go_on();
    }
    if (!rest.empty()) draw();
  }

  bool apply(int seat, std::string_view text) {
    try {
      Json sent;
      const Json& action = admitted(text, listed_.at(seat), sent);
      game("apply").apply(seat, action);
      return true;
    } catch (const Refused& refusal) {
      add_text('x', seat, refusal.what());
      return false;
    }
  }

  /// The rules' own value for a listed action, or else `sent` in the shape of an example.
  const Json& admitted(std::string_view text, const Json& listed, Json& sent) const {
    try {
      sent = Json::parse(text);
    } catch (const std::invalid_argument&) {
      throw Refused("it is not JSON");
    }
    if (const auto own = std::find(listed.begin(), listed.end(), sent); own != listed.end()) return *own;
    if (!open_actions_) throw Refused("it is not among the legal actions");
    if (std::none_of(listed.begin(), listed.end(), [&](const Json& example) { return fits(sent, example); })) {
      throw Refused("it has not the shape of any example");
    }
    return sent;
  }

  bool plays_on_without(const std::vector<int>& failed) {
    for (const int seat : failed) out_.set(seat);
    return game_->seats - static_cast<int>(out_.count()) > 1 &&
           std::all_of(failed.begin(), failed.end(), [&](int seat) { return game("forfeit").forfeit(seat); });
  }

  void go_on() {
    if (game("over").over()) return add_results();
    const std::vector<int> movers = game("to_move").to_move();
    if (movers.empty()) throw std::logic_error("no seat is to move, but the game is not over");
    for (const int seat : movers) {
      method_ = "to_move";
      if (seat < 0 || seat >= game_->seats || out_[seat]) {
        throw std::logic_error("seat " + std::to_string(seat) + " is not in the game");
      }
      const Json& listed = listed_.at(seat) = game("actions").actions(seat);
      if (listed.kind() != Json::Kind::array) throw std::logic_error("it must return a Json::array");
      if (listed.size() == 0) throw std::logic_error("there is no legal action, but the game is not over");
      const Json seen = an_object(game("observe").observe(seat));
      if (seen.has("actions")) throw std::logic_error("the key \"actions\" is kept for the list that Arena adds");
      seen.dump_to(begin_line('o', seat));
      reply_.pop_back();
      listed.dump_to(reply_ += seen.size() > 0 ? ",\"actions\":" : "\"actions\":");
      reply_ += '}';
    }
  }

  void add_results() {
    for (int seat = 0; seat < game_->seats; ++seat) {
      if (out_[seat]) continue;
      const Result result = game("result").result(seat);
      Json metrics = Json::object();
      for (const auto& [name, value] : result.metrics) metrics.set(name, value);
      Json::object(
          {{"score", result.score}, {"solved", result.solved}, {"detail", result.detail}, {"metrics", metrics}})
          .dump_to(begin_line('r', seat));
    }
  }

  /// A drawing that fails costs only the picture, or an agent could void its loss by what it leaves to draw.
  void draw() {
    const Chance luck = game_->random;
    for (int seat = 0; seat < game_->seats; ++seat) {
      try {
        add_text('d', seat, game("draw").draw(seat));
      } catch (...) {
        add_text('e', seat, failure());
      }
    }
    game_->random = luck;
  }

  Game* game_ = nullptr;
  const char* method_ = "";
  bool open_actions_ = false;
  int steps_ = 0;
  std::array<Json, 8> listed_;
  std::bitset<8> out_;
  std::string reply_;
};

template <class Own>
int32_t answer(arena_bytes request, arena_bytes* reply) {
  static Own game;
  static Rules rules;
  return rules.answer(game, request, reply);
}

}  // namespace arena::game::detail

#define ARENA_GAME(Own)                                                                          \
  ARENA_EXPORT const arena_game arena_game_plugin = {ARENA_GAME_ABI_VERSION, sizeof(arena_game), \
                                                     ::arena::game::detail::answer<Own>};
