#include "arena/mms/episode.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/proto_json.hpp"
#include "arena/core/text.hpp"

namespace arena::games::mms {

MmsEpisode::MmsEpisode(Maze maze, const Settings& settings)
    : maze_(std::move(maze)), rules_(rules_for(maze_, settings)), stats_(rules_.unit) {
  arrive({});
}

std::string MmsEpisode::briefing() const {
  v1::Briefing message;
  message.set_width(maze_.width());
  message.set_height(maze_.height());
  message.set_move_limit(rules_.move_limit);
  message.set_query_limit(rules_.query_limit);
  return message.SerializeAsString();
}

void MmsEpisode::apply(std::string_view action) {
  observation_.clear_reply();
  observation_.clear_number();
  if (!parse_untrusted(action, action_)) {
    action_.Clear();
    return stop(Verdict::illegal_action, "the action is not an mms Action message");
  }
  const v1::Command command = action_.command();
  if (command == v1::COMMAND_UNSPECIFIED || !v1::Command_IsValid(command)) {
    return stop(Verdict::illegal_action, fmt::format("there is no command number {}", static_cast<int>(command)));
  }
  if (command == v1::COMMAND_EXIT) return exit();
  if (command <= v1::COMMAND_ACK_RESET) return move();
  if (command <= v1::COMMAND_GET_STAT) query();
  if (!outcome()) count_query();
}

void MmsEpisode::move() {
  v1::Reply reply = v1::REPLY_ACK;
  switch (action_.command()) {
    case v1::COMMAND_MOVE_FORWARD:
      reply = forward(std::int64_t{2} * action_.count());
      break;
    case v1::COMMAND_MOVE_FORWARD_HALF:
      reply = forward(action_.count());
      break;
    case v1::COMMAND_TURN_LEFT:
      turn(-2);
      break;
    case v1::COMMAND_TURN_RIGHT:
      turn(2);
      break;
    case v1::COMMAND_TURN_LEFT_45:
      turn(-1);
      break;
    case v1::COMMAND_TURN_RIGHT_45:
      turn(1);
      break;
    default:
      stats_.reset();
      arrive({});
  }
  observation_.set_reply(reply);
  crashes_ += reply == v1::REPLY_CRASH ? 1 : 0;
  idle_queries_ = 0;
  reset_polls_ = 0;
  if (++moves_ >= rules_.move_limit) {
    stop(Verdict::step_limit, fmt::format("it reached the limit of {} moves and turns", rules_.move_limit));
  }
}

v1::Reply MmsEpisode::forward(std::int64_t half_steps) {
  constexpr std::int64_t across_any_maze = 2 * micromouse::longest_side;
  const int taken = free_half_steps(maze_, pose_, std::clamp<std::int64_t>(half_steps, 0, across_any_maze));
  if (taken == 0) return v1::REPLY_CRASH;
  if (pose_.cell() == maze_.start()) stats_.start_run();
  stats_.add_move(half_steps);
  arrive(pose_.advanced(taken));
  return taken == half_steps ? v1::REPLY_ACK : v1::REPLY_CRASH;
}

void MmsEpisode::turn(int eighths_clockwise) {
  stats_.add_turn();
  arrive(pose_.turned(eighths_clockwise));
}

void MmsEpisode::arrive(Pose pose) {
  pose_ = pose;
  if (maze_.is_goal(pose.cell())) stats_.finish_run();
  if (pose.cell() == maze_.start()) stats_.give_up_run();

  observation_.set_half_x(pose.place.x);
  observation_.set_half_y(pose.place.y);
  observation_.set_heading(static_cast<v1::Heading>(v1::HEADING_NORTH + pose.heading));
  observation_.set_wall_front(wall_within(0, 1));
  observation_.set_wall_right(wall_within(2, 1));
  observation_.set_wall_back(wall_within(4, 1));
  observation_.set_wall_left(wall_within(6, 1));
  observation_.set_finished_runs(stats_.finished_runs());
}

bool MmsEpisode::wall_within(int eighths_clockwise, int half_steps) const {
  return free_half_steps(maze_, pose_.turned(eighths_clockwise), half_steps) < half_steps;
}

void MmsEpisode::query() {
  if (stats_.best()) {
    ++idle_queries_;
    reset_polls_ = action_.command() == v1::COMMAND_WAS_RESET ? reset_polls_ + 1 : 0;
  }
  switch (action_.command()) {
    case v1::COMMAND_MAZE_WIDTH:
      return reply_with(maze_.width());
    case v1::COMMAND_MAZE_HEIGHT:
      return reply_with(maze_.height());
    case v1::COMMAND_WAS_RESET:
      return observation_.set_reply(v1::REPLY_FALSE);
    case v1::COMMAND_GET_STAT:
      if (const std::optional<double> value = stats_.named(action_.text())) return reply_with(*value);
      return stop(Verdict::illegal_action, fmt::format("there is no statistic '{}'", excerpt(action_.text())));
    default:
      const bool wall = wall_within(action_.command() - v1::COMMAND_WALL_FRONT, std::max(action_.count(), 1));
      observation_.set_reply(wall ? v1::REPLY_TRUE : v1::REPLY_FALSE);
  }
}

void MmsEpisode::reply_with(double number) {
  observation_.set_reply(v1::REPLY_NUMBER);
  observation_.set_number(number);
}

void MmsEpisode::count_query() {
  if (++queries_ >= rules_.query_limit) {
    stop(Verdict::step_limit,
         fmt::format("it reached the limit of {} queries and drawing commands", rules_.query_limit));
  } else if (idle_queries_ >= rules_.idle_limit) {
    stop(Verdict::step_limit, fmt::format("it sent {} queries without moving", rules_.idle_limit));
  } else if (reset_polls_ >= rules_.poll_limit) {
    stop(Verdict::step_limit, "it only waited for a reset");
  }
}

void MmsEpisode::exit() {
  end(stats_.best() ? outcome_with(Verdict::solved, "") : outcome_with(Verdict::failed, "it stopped" + progress()));
}

void MmsEpisode::stop(Verdict verdict, const std::string& cause) {
  end(abandoned({verdict, stats_.best() ? cause : cause + progress()}));
}

std::string MmsEpisode::progress() const {
  if (moves_ == 0) return " before its first move";
  std::string text = " before reaching the centre; the mouse was on " + to_text(pose_.cell());
  if (crashes_ > 0) text += fmt::format(", and {} had crashed", counted(crashes_, "move"));
  return text;
}

Outcome MmsEpisode::abandoned(const Fault& fault) const {
  if (fault.verdict == Verdict::referee_error || !stats_.best()) {
    Outcome outcome = outcome_with(fault.verdict, fault.detail);
    outcome.score = worst_score;
    return outcome;
  }
  // Refereeing a record again hands its own detail back as the fault.
  const std::string preface = "the finished run stands; afterwards, ";
  return outcome_with(Verdict::solved, fault.detail.starts_with(preface) ? fault.detail : preface + fault.detail);
}

Outcome MmsEpisode::outcome_with(Verdict verdict, std::string detail) const {
  const Tally best = stats_.best().value_or(Tally{});
  return {verdict,
          stats_.score(),
          {{"best_run_turns", best.turns},
           {"best_run_effective_distance", best.effective_distance},
           {"total_turns", stats_.total().turns},
           {"total_effective_distance", stats_.total().effective_distance},
           {"finished_runs", static_cast<double>(stats_.finished_runs())},
           {"crashes", static_cast<double>(crashes_)}},
          std::move(detail)};
}

}  // namespace arena::games::mms
