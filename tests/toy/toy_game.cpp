#include "tests/toy/toy_game.hpp"

#include "arena/core/hash.hpp"
#include "arena/core/keyed_stream.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"

namespace arena::test {
namespace {

constexpr int guess_limit = 100;
constexpr double fault_score = 1000;

class ToyEpisode : public Episode {
 public:
  explicit ToyEpisode(std::int64_t number) : number_(number) {}

  std::string briefing() const override { return ""; }
  std::string observation() const override { return hint_; }

  void apply(std::string_view action) override {
    const auto guess = parse_integer(action);
    if (!guess) return end(abandoned({Verdict::illegal_action, "'" + excerpt(action) + "' is no number"}));
    ++guesses_;
    if (*guess == number_) return end({Verdict::solved, guesses_, {{"guesses", guesses_}}, ""});
    if (guesses_ == guess_limit) return end(abandoned({Verdict::step_limit, "too many guesses"}));
    hint_ = *guess < number_ ? "higher" : "lower";
  }

  Outcome abandoned(const Fault& fault) const override {
    return {fault.verdict, fault_score, {{"guesses", guesses_}}, fault.detail};
  }

 private:
  std::int64_t number_;
  double guesses_ = 0;
  std::string hint_;
};

class ToyGame : public Game {
 public:
  const GameInfo& info() const override { return info_; }

  bool recognises(const SourceFile& file) const override { return file.text().starts_with("number"); }

  std::string read(const SourceFile& file) const override {
    const auto words = split(file.text());
    if (words.size() != 2 || words[0] != "number" || !parse_integer(words[1])) file.fail(1, "expected 'number N'");
    return std::string(words[1]);
  }

  WrittenFile write(const Instance& instance, const Settings& /*settings*/,
                    std::string_view /*format*/) const override {
    return {".txt", "number " + instance.data + "\n"};
  }

  std::optional<Generator> generator(std::string_view name) const override {
    if (name != "numbers") return std::nullopt;
    return [](KeyedStream& random, std::size_t /*index*/) { return std::to_string(random.between(1, 100)); };
  }

  std::optional<std::string> skip_reason(const Instance& instance, const Settings& settings) const override {
    if (instance.data == "13" && settings.at("superstitious") == "yes") return "it is unlucky";
    return std::nullopt;
  }

  std::unique_ptr<Episode> start(const Instance& instance, const Settings& /*settings*/) const override {
    return std::make_unique<ToyEpisode>(parse_integer(instance.data).value());
  }

  std::string action_json(std::string_view action) const override {
    const auto guess = parse_integer(action);
    return guess ? R"({"guess":)" + std::to_string(*guess) + "}" : R"({"malformed":")" + to_hex(action) + R"("})";
  }

 private:
  GameInfo info_{.id = "guess",
                 .summary = "Find a number.",
                 .score_kind = ScoreKind::lower_is_better,
                 .metrics = {"guesses"},
                 .settings = {{"superstitious", "no", {"no", "yes"}, "Whether 13 is skipped."}},
                 .default_set = "numbers:20",
                 .example_generators = {"numbers"},
                 .file_formats = {"text"}};
};

}  // namespace

std::unique_ptr<Game> make_toy_game() { return std::make_unique<ToyGame>(); }

}  // namespace arena::test
