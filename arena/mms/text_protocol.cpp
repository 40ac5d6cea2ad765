#include "arena/mms/text_protocol.hpp"

#include <fmt/core.h>

#include "arena/core/proto_json.hpp"
#include "arena/mms/command_line.hpp"

namespace arena::games::mms {
namespace {

/// A longer line is no command, so it goes to the log as it comes and is never waited for.
constexpr std::size_t longest_line = 4096;

std::string reply_line(const v1::Observation& observation) {
  switch (observation.reply()) {
    case v1::REPLY_ACK:
      return "ack\n";
    case v1::REPLY_CRASH:
      return "crash\n";
    case v1::REPLY_TRUE:
      return "true\n";
    case v1::REPLY_FALSE:
      return "false\n";
    case v1::REPLY_NUMBER:
      return fmt::format("{}\n", observation.number());
    default:
      return "";
  }
}

class MmsProtocol final : public TextProtocol {
 public:
  Input input_for(std::string_view observation) override {
    parse_untrusted(observation, observation_);
    return {reply_line(observation_)};
  }

  std::optional<std::string> take_action(std::string_view& output, bool ended, std::string& log) override {
    while (!output.empty()) {
      const std::string_view line = output.substr(0, output.find('\n'));
      const bool whole = line.size() < output.size() || ended;
      const bool too_long = in_long_line_ || line.size() > longest_line;
      if (!whole && !too_long) return std::nullopt;

      const std::string_view taken = output.substr(0, line.size() + 1);
      output.remove_prefix(taken.size());
      in_long_line_ = !whole;
      if (!too_long && parse_command_line(line, action_)) return action_.SerializeAsString();
      log += taken;
    }
    if (!ended) return std::nullopt;
    action_.Clear();
    action_.set_command(v1::COMMAND_EXIT);
    return action_.SerializeAsString();
  }

  /// Many programs spin or sleep for ever once they are through.
  std::optional<double> patience() const override {
    constexpr double seconds = 0.5;
    return observation_.finished_runs() > 0 ? std::optional(seconds) : std::nullopt;
  }

 private:
  v1::Observation observation_;
  v1::Action action_;
  bool in_long_line_ = false;
};

}  // namespace

std::unique_ptr<TextProtocol> make_text_protocol() { return std::make_unique<MmsProtocol>(); }

}  // namespace arena::games::mms
