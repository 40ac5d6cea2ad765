// What a referee and a plugin's host say to each other: a header, then `size` bytes, over a pipe each way.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace arena::host {

inline constexpr int request_descriptor = 3;
inline constexpr int reply_descriptor = 4;

enum class FrameKind : std::uint32_t {
  // To the host. Only `describe`, `observation` and `rules` are answered.
  describe = 1,
  /// The id of the game that the plugin must play.
  game,
  /// An arena.v1.Start.
  start,
  observation,
  /// To a game's host: a request of sdk/include/arena/game_abi.h, which is answered by an `action` or by `failed`.
  rules,

  // From the host. Untrusted code shares its process, so these may be forged. All but the first two end the episode.
  action = 0x4172'6e00,
  /// The game's id.
  description,
  /// With the reason.
  not_loaded,
  /// With the id of the game that it plays.
  other_game,
  /// With the plugin's own message.
  failed,
  /// With the message of an exception that nothing caught.
  terminated,
  out_of_memory,
  stack_overflow,
  null_pointer,
  /// With a system call's number, as an int.
  denied,
};

struct FrameHeader {
  FrameKind kind{};
  std::uint32_t size = 0;
};

void append_frame(std::string& bytes, FrameKind kind, std::string_view payload);

/// Reads frames from a blocking pipe, with one system call for each in the usual case.
class FrameReader {
 public:
  /// The next frame's header, or nothing if the pipe closed first. It ends the life of the last payload.
  std::optional<FrameHeader> header(int pipe);
  /// Memory is taken as the bytes arrive, so a header that lies about `size` costs nothing.
  std::optional<std::string_view> payload(int pipe, std::size_t size) { return take(pipe, size); }

 private:
  std::optional<std::string_view> take(int pipe, std::size_t size);

  std::string buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

}  // namespace arena::host
