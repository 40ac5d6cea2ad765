// A flood-fill mouse for the mms simulator. It uses nothing of Arena: commands go to stdout, replies come on stdin.
// It feels its way to the centre and back, then races along the cheapest route that it has seen, and exits.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <limits>
#include <queue>
#include <string>
#include <utility>
#include <vector>

namespace {

std::string ask(const std::string& command) {
  std::cout << command << '\n' << std::flush;
  std::string reply;
  if (!(std::cin >> reply)) std::exit(EXIT_FAILURE);
  return reply;
}

/// Headings are 0 to 3, clockwise from north.
constexpr int turned(int heading, int quarters) { return (heading + quarters) & 3; }

enum class Edge { unseen, open, wall };

/// What the mouse has seen. A cell is the number x * height + y.
class Map {
 public:
  Map(int width, int height) : width_(width), height_(height), edges_(width * height) {
    for (int cell = 0; cell < size(); ++cell) {
      for (int heading = 0; heading < 4; ++heading) {
        if (!has_neighbour(cell, heading)) edges_[cell][heading] = Edge::wall;
      }
    }
  }

  int size() const { return width_ * height_; }
  int next(int cell, int heading) const { return cell + std::array{1, height_, -1, -height_}[heading]; }
  Edge edge(int cell, int heading) const { return edges_[cell][heading]; }
  std::string name(int cell) const { return std::to_string(cell / height_) + ' ' + std::to_string(cell % height_); }

  std::vector<int> centre() const {
    std::vector<int> cells;
    for (int x = (width_ - 1) / 2; x <= width_ / 2; ++x) {
      for (int y = (height_ - 1) / 2; y <= height_ / 2; ++y) cells.push_back(x * height_ + y);
    }
    return cells;
  }

  void set(int cell, int heading, Edge state) {
    edges_[cell][heading] = state;
    edges_[next(cell, heading)][turned(heading, 2)] = state;
  }

 private:
  bool has_neighbour(int cell, int heading) const {
    const int x = cell / height_;
    const int y = cell % height_;
    return std::array{y + 1 < height_, x + 1 < width_, y > 0, x > 0}[heading];
  }

  int width_;
  int height_;
  std::vector<std::array<Edge, 4>> edges_;
};

/// The cheapest way to the targets from every cell and heading, in mms's own prices: 1 for a turn, and for a move of
/// d cells, d up to 2 and d/2 + 1 beyond.
class Flood {
 public:
  struct Choice {
    double cost = std::numeric_limits<double>::infinity();
    /// Either a turn of 1 or -1, or a move of so many cells; neither on a target.
    int turn = 0;
    int cells = 0;
  };

  Flood(const Map& map, const std::vector<int>& targets, bool trust_unseen) : choices_(4 * map.size()) {
    for (const int target : targets) {
      for (int heading = 0; heading < 4; ++heading) offer(target, heading, {0, 0, 0});
    }
    while (!queue_.empty()) {
      const auto [cost, state] = queue_.top();
      queue_.pop();
      if (cost == choices_[state].cost) spread(map, state / 4, state % 4, trust_unseen);
    }
  }

  const Choice& at(int cell, int heading) const { return choices_[4 * cell + heading]; }

 private:
  void spread(const Map& map, int cell, int heading, bool trust_unseen) {
    const double cost = at(cell, heading).cost;
    for (const int turn : {1, -1}) offer(cell, turned(heading, -turn), {cost + 1, turn, 0});
    const int back = turned(heading, 2);
    for (int cells = 1;; ++cells) {
      const Edge edge = map.edge(cell, back);
      if (edge == Edge::wall || (edge == Edge::unseen && !trust_unseen)) return;
      cell = map.next(cell, back);
      offer(cell, heading, {cost + std::min(1.0 * cells, cells / 2.0 + 1), 0, cells});
    }
  }

  void offer(int cell, int heading, Choice choice) {
    if (choice.cost >= at(cell, heading).cost) return;
    choices_[4 * cell + heading] = choice;
    queue_.emplace(choice.cost, 4 * cell + heading);
  }

  using Entry = std::pair<double, int>;
  std::vector<Choice> choices_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

class Mouse {
 public:
  explicit Mouse(Map map) : map_(std::move(map)) {}

  const Map& map() const { return map_; }

  /// While exploring, it hopes that unseen edges are open, and floods again whenever one proves to be a wall.
  void go_to(const std::vector<int>& targets, bool exploring) {
    Flood flood(map_, targets, exploring);
    while (true) {
      if (look() && exploring) flood = Flood(map_, targets, exploring);
      const Flood::Choice choice = flood.at(cell_, heading_);
      if (choice.turn == 0 && choice.cells == 0) return;
      if (choice.turn != 0) {
        ask(choice.turn == 1 ? "turnRight" : "turnLeft");
        heading_ = turned(heading_, choice.turn);
      } else {
        advance(choice.cells, exploring ? 'c' : 'g');
      }
    }
  }

 private:
  /// Whether it saw a new wall.
  bool look() {
    bool new_wall = false;
    for (const auto& [query, quarters] : {std::pair{"wallFront", 0}, {"wallRight", 1}, {"wallLeft", -1}}) {
      const int heading = turned(heading_, quarters);
      if (map_.edge(cell_, heading) != Edge::unseen) continue;
      const bool wall = ask(query) == "true";
      map_.set(cell_, heading, wall ? Edge::wall : Edge::open);
      if (wall) std::cout << "setWall " << map_.name(cell_) << ' ' << "nesw"[heading] << '\n';
      new_wall = new_wall || wall;
    }
    return new_wall;
  }

  /// Moves up to `most` cells, as far as the way is known to be open.
  void advance(int most, char colour) {
    int cells = 0;
    for (; cells < most && map_.edge(cell_, heading_) == Edge::open; ++cells) {
      cell_ = map_.next(cell_, heading_);
      std::cout << "setColor " << map_.name(cell_) << ' ' << colour << '\n';
    }
    ask("moveForward " + std::to_string(cells));
  }

  Map map_;
  int cell_ = 0;
  int heading_ = 0;
};

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  const int width = std::stoi(ask("mazeWidth"));
  const int height = std::stoi(ask("mazeHeight"));
  Mouse mouse(Map(width, height));
  const std::vector<int> centre = mouse.map().centre();
  mouse.go_to(centre, true);
  mouse.go_to({0}, true);
  mouse.go_to(centre, false);
}
