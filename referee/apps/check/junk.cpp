#include "referee/apps/check/junk.hpp"

namespace arena::referee {
namespace {

std::vector<Json> extremes_like(const Json& value) {
  if (value.is_number_float()) return {0, -1.5, 1e-300, 1e300, -1e300};
  if (value.is_number()) return {0, -1, 1000, INT32_MAX, -INT32_MAX, value.get<double>() + 0.5};
  if (value.is_boolean()) return {value != true};
  if (value.is_string())
    return {"", " ", junk_markup, "é\n\u202e", std::string(1, '\0'), std::string(50'000, 'x'), "-1"};
  if (!value.is_array() || value.empty()) return {};
  return {Json::array(), Json::array({value.front()}), Json(value.size() + 1, value.front()),
          Json(2000, value.front())};
}

/// `value`, and in turn each of its first parts, at each extreme.
std::vector<Json> variants_of(const Json& value) {
  constexpr std::size_t most_parts = 6;
  std::vector<Json> variants = extremes_like(value);
  if (!value.is_structured()) return variants;
  for (std::size_t index = 0; index < std::min(value.size(), most_parts); ++index) {
    const auto offset = static_cast<std::ptrdiff_t>(index);
    for (Json& part : variants_of(*std::next(value.begin(), offset))) {
      *std::next(variants.emplace_back(value).begin(), offset) = std::move(part);
    }
  }
  return variants;
}

/// Its keys and kinds of value, with one item standing for each array. Its strings are added to `texts`.
std::string shape_of(const Json& value, std::string& texts) {
  if (value.is_string()) texts += dumped(value);
  std::string shape = value.is_number_float() ? "real" : value.type_name();
  if (value.is_array() && !value.empty()) return shape + shape_of(value.front(), texts);
  if (!value.is_object()) return shape;
  for (const auto& [key, member] : value.items()) shape += dumped(key) + shape_of(member, texts);
  return shape;
}

}  // namespace

bool ShapeSampler::takes(const Json& action) {
  constexpr std::size_t most_shapes = 12, most_of_a_shape = 4;
  std::string texts;
  const std::string shape = shape_of(action, texts);
  if (texts_by_shape_.size() == most_shapes && !texts_by_shape_.contains(shape)) return false;
  std::set<std::string>& taken = texts_by_shape_[shape];
  return taken.size() < most_of_a_shape && taken.insert(action.is_string() ? "" : texts).second;
}

std::vector<std::string> junk_actions(const Json& actions) {
  constexpr std::size_t most_examples = 4, most_variants = 60;
  std::set<std::string> junk = {"",   "null", "true", "0.5",      "1e999",       "NaN",        "{}",
                                "[]", "[[]]", "{",    "\"\xff\"", R"("\ud800")", R"({"a":1})", std::string(5000, '[')};
  for (std::size_t index = 0; index < std::min(actions.size(), most_examples); ++index) {
    const std::vector<Json> variants = variants_of(actions[index]);
    for (std::size_t at = 0; at < variants.size(); at += 1 + variants.size() / most_variants)
      junk.insert(dumped(variants[at]));
  }
  return {junk.begin(), junk.end()};
}

}  // namespace arena::referee
