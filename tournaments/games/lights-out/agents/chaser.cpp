// The presses in the top row decide all others, since a light can then be put out only from below. It tries them all.
#include <arena/custom.hpp>

using namespace arena::custom;

struct Chaser {
  std::vector<Json> plan;

  /// Empty if these presses of the top row leave a light on.
  static std::vector<Json> chase(const Json& rows, unsigned top) {
    const int size = static_cast<int>(rows.size());
    std::vector<Json> presses;
    unsigned above = 0;
    unsigned here = top;
    for (int y = 0; y < size; ++y) {
      unsigned lit = above ^ here ^ here << 1 ^ here >> 1;
      for (int x = 0; x < size; ++x) {
        if (rows[y].text()[x] == '#') lit ^= 1U << x;
        if ((here >> x & 1) != 0) presses.push_back(Json::array({x, y}));
      }
      above = std::exchange(here, lit & ((1U << size) - 1));
    }
    return here == 0 ? presses : std::vector<Json>();
  }

  static std::vector<Json> shortest_plan(const Json& rows) {
    std::vector<Json> best;
    for (unsigned top = 0; top < 1U << rows.size(); ++top) {
      std::vector<Json> presses = chase(rows, top);
      if (!presses.empty() && (best.empty() || presses.size() < best.size())) best = std::move(presses);
    }
    return best;
  }

  Json act(const Json& observation) {
    if (plan.empty()) plan = shortest_plan(observation["rows"]);
    // A board from a file may have no solution.
    if (plan.empty()) return observation["actions"][0];
    Json press = plan.back();
    plan.pop_back();
    return press;
  }
};

ARENA_AGENT(Chaser)
