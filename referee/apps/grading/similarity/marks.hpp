#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "arena/core/game.hpp"
#include "referee/runs/store/action_log.hpp"

namespace arena::referee::grading {

/// A hash of how an episode began, up to some step: of the whole actions, or of one of their fields.
using Mark = std::uint64_t;

/// What is compared of one episode.
struct Trace {
  /// Sorted. Empty for an agent that did next to nothing.
  std::vector<Mark> marks;
  /// Of all the actions that were read.
  Mark whole = 0;
};

/// Traces the episodes of one instance. It reads actions as the game's JSON, so that their encoding does not matter,
/// and reads none twice.
class Tracer {
 public:
  explicit Tracer(const Game& game) : game_(game) {}

  /// It lasts as long as this object. Throws `InputError` if the log is damaged.
  const Trace& trace(const ActionLog& log);

  /// One field of an action, or all of it.
  struct Value {
    Mark field = 0;
    Mark exact = 0;
    /// The same whatever the order of its lists.
    Mark unordered = 0;
    /// The numbers and words in it.
    std::size_t size = 0;
  };

 private:
  struct Action {
    std::vector<Value> values;
    std::size_t cost = 0;
  };

  const Action& read(const std::string& action);

  const Game& game_;
  /// By the hash of their bytes.
  std::unordered_map<std::size_t, Action> actions_;
  std::unordered_map<std::size_t, Trace> traces_;
};

}  // namespace arena::referee::grading
