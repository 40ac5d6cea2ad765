#include "arena/minesweeper/web/board_json.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "arena/minesweeper/tools/review.hpp"

namespace arena::games::minesweeper {
namespace {

int commonest_doubt(const std::vector<int>& values) {
  std::array<int, 1001> counts{};
  for (const int value : values) ++counts[value];
  return static_cast<int>(std::max_element(counts.begin() + 1, counts.end() - 1) - counts.begin());
}

std::string faces_of(const Minefield& field) {
  std::string faces;
  for (int cell = 0; field.laid() && cell < field.grid().cells(); ++cell) {
    faces += field.number(cell) == mine_number ? '*' : static_cast<char>('0' + field.number(cell));
  }
  return faces;
}

}  // namespace

JsonText field_json(const Minefield& field) {
  return JsonText::object({{"width", field.grid().width},
                           {"height", field.grid().height},
                           {"mines", field.mines()},
                           {"faces", faces_of(field)},
                           {"opened", std::vector(field.opened().begin(), field.opened().end())}});
}

int thousandths(double risk) {
  if (risk == 0 || risk == 1) return static_cast<int>(1000 * risk);
  return std::clamp(static_cast<int>(std::lround(1000 * risk)), 1, 999);
}

JsonText RiskOverlay::next(const Position& position) {
  if (spent()) return {};
  const std::optional<std::vector<double>> risks = count_risks(position, budget_);
  too_hard_ = !risks;
  if (!risks) return {};

  std::vector<int> values(codes_.size());
  std::ranges::transform(*risks, values.begin(), thousandths);
  const int rest = commonest_doubt(values);
  JsonText changes = JsonText::array({rest});
  for (int cell = 0; cell < position.size(); ++cell) {
    const int code = values[cell] == rest ? same_as_rest : values[cell];
    if (position.is_clue(cell) || std::exchange(codes_[cell], code) == code) continue;
    changes.push(cell);
    changes.push(code);
    ++change_count_;
  }
  return changes;
}

}  // namespace arena::games::minesweeper
