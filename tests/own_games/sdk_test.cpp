#include <gtest/gtest.h>

#include <arena/chance.hpp>
#include <arena/json.hpp>
#include <cstring>

#include "arena/core/json.hpp"
#include "arena/core/keyed_stream.hpp"

namespace {

using SdkJson = arena::sdk::Json;

bool sdk_accepts(const std::string& text) try {
  SdkJson::parse(text);
  return true;
} catch (const std::invalid_argument&) {
  return false;
}

TEST(SdkJson, AcceptsAndReadsWhatTheLibraryDoes) {
  const std::string whole =
      R"( {"a": [1, -2.5e3, true, null, {}], "é\u00e9\ud83d\ude00😀": "\"\\\/\b\n", "z": 0.125} )";
  const std::string letters = "{}[],:\"\\ 0123456789eE+-.utfnd\x01\x80\xC3\xED\xF4";
  arena::KeyedStream random(arena::Digest{});
  int accepted = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string text = whole;
    for (int edits = random.between(0, 2); edits > 0; --edits) {
      text.replace(random.below(text.size()), random.below(3), random.below(2), letters[random.below(letters.size())]);
    }
    ASSERT_EQ(sdk_accepts(text), nlohmann::json::accept(text)) << text;
    if (!sdk_accepts(text)) continue;
    ++accepted;
    ASSERT_EQ(nlohmann::json::parse(SdkJson::parse(text).dump()), nlohmann::json::parse(text)) << text;
  }
  EXPECT_GT(accepted, 5000);
}

TEST(SdkJson, KeepsEveryDigitAndRefusesTheWrongKind) {
  EXPECT_EQ(SdkJson::parse("[9007199254740993]").dump(), "[9007199254740993]");
  EXPECT_EQ(SdkJson(0.1 + 0.2).number(), 0.1 + 0.2);
  EXPECT_EQ(SdkJson::parse(R"({"a": 1, "b": [2.0]})"), SdkJson::object({{"b", SdkJson::array({2})}, {"a", 1}}));
  EXPECT_NE(SdkJson(1), SdkJson(true));
  EXPECT_THROW(SdkJson(2.5).integer(), std::invalid_argument);
  EXPECT_THROW(SdkJson::array({1})[-1], std::invalid_argument);
  EXPECT_THROW(SdkJson::object()["a"], std::invalid_argument);
  EXPECT_FALSE(sdk_accepts(std::string(100, '[') + std::string(100, ']')));
}

TEST(SdkJson, WritesTextThatWasCutWithinALetterAsValidJson) {
  const std::string whole = "aé€😀\xED\xA0\x80\xC0\x80\xF4\x90\x80\x80";
  for (std::size_t from = 0; from < whole.size(); ++from) {
    for (std::size_t size = 1; from + size <= whole.size(); ++size) {
      EXPECT_TRUE(nlohmann::json::accept(SdkJson(whole.substr(from, size)).dump())) << from << " " << size;
    }
  }
  EXPECT_EQ(nlohmann::json::parse(SdkJson(whole.substr(0, 7)).dump()), "aé€\ufffd");
}

TEST(Chance, IsTheChaCha20OfLibsodium) {
  const arena::Digest digest = arena::hash_of({"key"});
  std::array<std::uint32_t, 8> key{};
  std::memcpy(key.data(), digest.data(), digest.size());
  arena::game::Chance chance(key);
  arena::KeyedStream library(digest);
  for (int draw = 0; draw < 500; ++draw) ASSERT_EQ(chance.next(), library.next()) << draw;
}

}  // namespace
