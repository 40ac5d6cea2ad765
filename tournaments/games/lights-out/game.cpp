#include <arena/game.hpp>
#include <sstream>

using namespace arena::game;

struct LightsOut : Game {
  static constexpr int most_presses = 60;
  /// Rows of '#' for a light that is on, and '.'.
  std::vector<std::string> rows;

  About about() override {
    About about;
    about.name = "lights-out";
    about.summary = "Turn every light off in few presses.";
    about.scores = {2 * most_presses, 0};
    about.metrics = {"lit"};
    about.generators = {"5x5", "7x7"};
    return about;
  }

  int size() const { return static_cast<int>(rows.size()); }
  int lit() const {
    int count = 0;
    for (const std::string& row : rows) count += static_cast<int>(std::count(row.begin(), row.end(), '#'));
    return count;
  }
  void press(int x, int y) {
    for (const auto& [at_x, at_y] : {std::pair(x, y), {x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
      if (at_x >= 0 && at_x < size() && at_y >= 0 && at_y < size()) rows[at_y][at_x] ^= '#' ^ '.';
    }
  }

  // Made by pressing, so that it can be solved.
  Json generate(const std::string& name) override {
    const int side = std::stoi(name);
    rows.assign(side, std::string(side, '.'));
    for (int presses = 0; presses < side * side || lit() == 0; ++presses) {
      const int cell = random.below(std::int64_t{side} * side);
      press(cell % side, cell / side);
    }
    return rows;
  }

  Json read(const std::string& text) override {
    std::istringstream lines(text);
    for (std::string row; lines >> row;) rows.push_back(row);
    if (size() < 1 || size() > 7) throw Refused("a board has from 1 to 7 rows");
    for (int y = 0; y < size(); ++y) {
      if (rows[y].size() != rows.size() || rows[y].find_first_not_of("#.") != std::string::npos) {
        throw Refused("a board is a square of # and .", y + 1);
      }
    }
    return rows;
  }

  std::string write(const Json& instance) override {
    std::string text;
    for (const Json& row : instance) text += row.text() + "\n";
    return text;
  }

  void start(const Json& instance) override {
    for (const Json& row : instance) rows.push_back(row.text());
  }

  Json observe(int /*seat*/) override { return Json::object({{"rows", rows}}); }

  Json actions(int /*seat*/) override {
    Json cells = Json::array();
    for (int cell = 0; cell < size() * size(); ++cell) cells.push(Json::array({cell % size(), cell / size()}));
    return cells;
  }

  void apply(int /*seat*/, const Json& action) override { press(action[0].integer(), action[1].integer()); }

  bool over() override { return lit() == 0 || steps == most_presses; }

  Result result(int /*seat*/) override {
    return {1.0 * steps + lit(), lit() == 0, std::to_string(lit()) + " lights were still on", {{"lit", lit()}}};
  }

  std::string draw(int /*seat*/) override {
    std::ostringstream svg;
    svg << "<svg viewBox='0 0 " << size() << ' ' << size() << "'>";
    for (int cell = 0; cell < size() * size(); ++cell) {
      svg << "<circle r='.42' cx='" << cell % size() << ".5' cy='" << cell / size() << ".5' fill='"
          << (rows[cell / size()][cell % size()] == '#' ? "#e69f00" : "#cbd2d9") << "'/>";
    }
    return svg.str() + "</svg>";
  }
};

ARENA_GAME(LightsOut)
