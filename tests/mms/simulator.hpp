#pragma once

#include <memory>
#include <string>

#include "arena/core/playthrough.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "arena/core/text_protocol.hpp"
#include "tests/support/games.hpp"

namespace arena::games::mms {

/// The centre is (2,2). The plain way there is north 4, east 2, south 2; a staircase leads east from (0,1).
inline const std::string yard =
    "+---+---+---+---+---+\n"
    "|                   |\n"
    "+   +---+   +---+   +\n"
    "|   |   |   |       |\n"
    "+   +   +   +---+   +\n"
    "|   |   |   |       |\n"
    "+   +---+---+   +---+\n"
    "|       |       |   |\n"
    "+   +   +   +---+   +\n"
    "|   |               |\n"
    "+---+---+---+---+---+\n";
inline const std::string to_centre = "moveForward 4\nturnRight\nmoveForward 2\nturnRight\nmoveForward 2\n";

/// An episode, driven through the text protocol as a program drives it.
class Simulator {
 public:
  explicit Simulator(const std::string& maze = yard, const Settings& settings = {})
      : played_{{"yard", game_->read(SourceFile("yard.txt", maze))}, complete_settings(*game_, settings)},
        episode(game_->start(played_.instance, played_.settings)) {
    protocol->input_for(episode->observation());
  }

  /// The replies to whole lines of output, with spaces between them.
  std::string send(std::string_view output, bool ended = false) {
    std::vector<std::string> replies;
    while (!episode->outcome()) {
      const std::optional<std::string> action = protocol->take_action(output, ended, log);
      if (!action) break;
      played_.actions.push_back(*action);
      episode->apply(*action);
      const std::string reply = episode->outcome() ? "" : protocol->input_for(episode->observation()).text;
      if (!reply.empty()) replies.push_back(reply.substr(0, reply.rfind('\n')));
    }
    return join(replies, " ");
  }

  Outcome exit() {
    send("", true);
    return episode->outcome().value();
  }

  const Game& game() const { return *game_; }
  Playthrough playthrough(Outcome outcome) const {
    return {played_.instance, played_.settings, played_.actions, std::move(outcome)};
  }

 private:
  std::unique_ptr<Game> game_ = make_game();
  Playthrough played_;

 public:
  std::unique_ptr<Episode> episode;
  std::unique_ptr<TextProtocol> protocol = game_->text_protocol();
  std::string log;
};

}  // namespace arena::games::mms
