#include "tests/minesweeper_agents/training/weights_file.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <fstream>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"

namespace arena::strategy {
namespace {

constexpr std::streamsize longest_file = 1 << 20;

}  // namespace

std::string format_model(const Model& model, std::string_view comment) {
  std::string text = fmt::format("// {}", printable_line(comment));
  const auto weights = std::bit_cast<FlatModel>(model);
  for (std::size_t index = 0; index < weights.size(); ++index) {
    text += fmt::format("{}{:.4f},", index % Row::width == 0 ? "\n" : "", weights[index]);
  }
  return text + "\n";
}

Model parse_model(const SourceFile& file) {
  std::vector<float> weights;
  for (const Line& line : file.lines()) {
    if (trim(line.text).starts_with("//")) continue;
    for (const std::string_view word : split(line.text, ", \t")) {
      const std::optional<double> weight = parse_real(word);
      if (!weight || std::abs(*weight) > 1000) file.fail(line.number, fmt::format("'{}' is no weight", excerpt(word)));
      weights.push_back(static_cast<float>(*weight));
    }
  }
  FlatModel flat;
  if (weights.size() != flat.size()) {
    file.fail(0, fmt::format("has {} weights, but the model has {}", weights.size(), flat.size()));
  }
  std::ranges::copy(weights, flat.begin());
  return std::bit_cast<Model>(flat);
}

Model read_model(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes(longest_file, 0);
  bytes.resize(file.read(bytes.data(), longest_file).gcount());
  if (!file.eof()) throw InputError(path, 0, file ? "is too long for weights" : "cannot be read");
  return parse_model({path, bytes});
}

}  // namespace arena::strategy
