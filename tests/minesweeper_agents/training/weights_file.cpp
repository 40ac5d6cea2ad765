#include "tests/minesweeper_agents/training/weights_file.hpp"

#include <fmt/core.h>

#include <bit>
#include <fstream>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"

namespace arena::strategy {

std::string format_model(const Model& model, std::string_view comment) {
  std::string text = fmt::format("// {}", printable_line(comment));
  const auto weights = std::bit_cast<FlatModel>(model);
  for (std::size_t index = 0; index < weights.size(); ++index) {
    text += fmt::format("{}{:.4f},", index % Row::width == 0 ? "\n" : "", weights[index]);
  }
  return text + "\n";
}

Model read_model(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw InputError(path, 0, "cannot be read");
  std::vector<float> weights;
  std::size_t line_number = 0;
  for (std::string line; std::getline(file, line);) {
    ++line_number;
    if (line.starts_with("//")) continue;
    for (const std::string_view word : split(line, ", \r")) {
      const std::optional<double> weight = parse_real(word);
      if (!weight) throw InputError(path, line_number, fmt::format("'{}' is no weight", excerpt(word)));
      weights.push_back(static_cast<float>(*weight));
    }
  }
  FlatModel flat;
  if (weights.size() != flat.size()) {
    throw InputError(path, 0, fmt::format("has {} weights, but the model has {}", weights.size(), flat.size()));
  }
  std::ranges::copy(weights, flat.begin());
  return std::bit_cast<Model>(flat);
}

}  // namespace arena::strategy
