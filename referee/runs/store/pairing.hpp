// Who meets whom in a game of several seats.
//
// A hand is one entrant in one seat against particular rivals. The store keeps it as an entrant of its own, so a match
// is a record for each hand, and checksums, resuming and merging know nothing of seats.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace arena::referee {

enum class Scheme { round_robin, gauntlet, swiss, knockout };
/// As `--pairing` and run folders spell them, in the order of `Scheme`.
inline constexpr std::array<std::string_view, 4> scheme_names = {"round-robin", "gauntlet", "swiss", "knockout"};

struct PairingPlan {
  Scheme scheme = Scheme::round_robin;
  std::size_t seats = 1;
  /// In a gauntlet: each of so many first entrants meets each of the others.
  std::size_t hosts = 1;
  /// Of a Swiss; 0 for as many as its size calls for.
  std::size_t rounds = 0;

  bool operator==(const PairingPlan&) const = default;
  /// Whether a round depends on the results of those before it.
  bool is_adaptive() const { return scheme == Scheme::swiss || scheme == Scheme::knockout; }
};

/// Entrants who play each instance once in each rotation of the seats; or one entrant, who has a bye.
struct Pairing {
  /// From 1.
  std::size_t round = 1;
  /// Indices into the current entrants, by seat in the first rotation. A gauntlet's host may be in several seats.
  std::vector<std::size_t> players;
  /// The ids of the hands, rotation by rotation and seat by seat. The store fills them in.
  std::vector<std::int64_t> hands;

  bool is_bye() const { return players.size() == 1; }
  /// Which of `players` sits there.
  std::size_t place_at(std::size_t rotation, std::size_t seat) const { return (rotation + seat) % players.size(); }
  std::size_t player_at(std::size_t rotation, std::size_t seat) const { return players[place_at(rotation, seat)]; }
  std::int64_t hand_at(std::size_t rotation, std::size_t seat) const { return hands[rotation * players.size() + seat]; }
};

/// Where a hand sits. If a pairing is repeated, this is its first.
struct Chair {
  /// An index into the current pairings.
  std::size_t pairing = 0;
  std::size_t rotation = 0;
  std::size_t seat = 0;
};

}  // namespace arena::referee
