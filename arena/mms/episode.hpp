#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "arena/core/episode.hpp"
#include "arena/mms/messages.hpp"
#include "arena/mms/rules.hpp"

namespace arena::games::mms {

/// The simulator. Once a run has finished, the episode is solved however it ends.
class MmsEpisode final : public Episode {
 public:
  /// `maze` has been through `with_mms_marks`.
  MmsEpisode(Maze maze, const Settings& settings);

  std::string briefing() const override;
  std::string observation() const override { return observation_.SerializeAsString(); }
  void apply(std::string_view action) override;
  Outcome abandoned(const Fault& fault) const override;

  const Maze& maze() const { return maze_; }
  Pose pose() const { return pose_; }
  const Stats& stats() const { return stats_; }
  /// The latest action and its reply.
  const v1::Action& last_action() const { return action_; }
  v1::Reply last_reply() const { return observation_.reply(); }

 private:
  void move();
  v1::Reply forward(std::int64_t half_steps);
  void turn(int eighths_clockwise);
  void arrive(Pose pose);
  void query();
  void reply_with(double number);
  void count_query();
  bool wall_within(int eighths_clockwise, int half_steps) const;
  void exit();
  void stop(Verdict verdict, const std::string& cause);
  std::string progress() const;
  Outcome outcome_with(Verdict verdict, std::string detail) const;

  Maze maze_;
  Rules rules_;
  Stats stats_;
  Pose pose_;
  int moves_ = 0;
  int queries_ = 0;
  int idle_queries_ = 0;
  int reset_polls_ = 0;
  int crashes_ = 0;
  // Kept between commands, so that a command allocates nothing.
  v1::Observation observation_;
  v1::Action action_;
};

}  // namespace arena::games::mms
