#include "referee/agents/stdio/json_lines.hpp"

#include <fmt/core.h>

#include <utility>

#include "arena/core/errors.hpp"
#include "arena/core/json.hpp"
#include "arena/core/proto_json.hpp"
#include "arena/core/text.hpp"
#include "arena/v1/agent.pb.h"

namespace arena::referee {
namespace {

std::string start_line(const JsonView& view, std::string_view bytes) {
  v1::Start start;
  parse_untrusted(bytes, start);
  Json params = Json::object();
  for (const v1::Param& param : start.params()) params[param.key()] = param.value();
  const std::string seat =
      start.seats() > 1 ? fmt::format(R"("seat":{},"seats":{},)", start.seat(), start.seats()) : "";
  return fmt::format(R"({{"game":{},"seed":{},{}"params":{},"briefing":{}}})"
                     "\n",
                     dumped(start.game()), start.seed(), seat, dumped(params), view.briefing(start.briefing()));
}

/// Whether it begins as an object does in JSON, and not as one does when Node or Python prints it.
bool is_meant_as_action(std::string_view line) {
  if (!line.starts_with('{')) return false;
  const std::string_view rest = trim(line.substr(1));
  return rest.starts_with('"') || rest == "}";
}

class JsonLines final : public TextProtocol {
 public:
  JsonLines(const JsonView& view, std::string_view start) : view_(view), preface_(start_line(view, start)) {}

  Input input_for(std::string_view observation) override {
    objection_.reset();
    opened_object_ = false;
    return {std::exchange(preface_, "") + view_.observation(observation) + '\n'};
  }

  std::optional<std::string> take_action(std::string_view& output, bool ended, std::string& log) override {
    while (!output.empty()) {
      const std::size_t end = output.find('\n', searched_);
      searched_ = end == std::string_view::npos && !ended ? output.size() : 0;
      if (searched_ > 0) return std::nullopt;
      const std::string_view taken = output.substr(0, end == std::string_view::npos ? end : end + 1);
      output.remove_prefix(taken.size());
      const std::string_view line = trim(taken.starts_with(byte_order_mark) ? taken.substr(3) : taken);
      if (is_meant_as_action(line)) return action_in(line);
      if (line.empty()) continue;
      log += taken;
      // The last line that opens an object was most likely meant, or else the last of all.
      if (!line.starts_with('{') && opened_object_) continue;
      opened_object_ = line.starts_with('{');
      objection_ = refusal(line, "an action is a JSON object on one line, with its keys in double quotes");
    }
    return std::nullopt;
  }

  std::optional<std::string> objection() const override { return objection_; }

 private:
  static constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

  static std::string refusal(std::string_view line, std::string_view cause) {
    return fmt::format("'{}' is no action: {}", excerpt(line, 120), cause);
  }

  std::string action_in(std::string_view line) const {
    try {
      return view_.action_from(line);
    } catch (const InputError& error) {
      throw InputError(refusal(line, error.problems().front().cause));
    }
  }

  const JsonView& view_;
  std::string preface_;
  /// So much of the unread output is known to hold no line's end.
  std::size_t searched_ = 0;
  std::optional<std::string> objection_;
  bool opened_object_ = false;
};

}  // namespace

std::unique_ptr<TextProtocol> make_json_lines(const JsonView& view, std::string_view start) {
  return std::make_unique<JsonLines>(view, start);
}

}  // namespace arena::referee
