#include "arena/core/game.hpp"

#include <fmt/core.h>

#include "arena/core/errors.hpp"
#include "arena/core/json_view.hpp"
#include "arena/core/keyed_stream.hpp"
#include "arena/flags/match.hpp"
#include "arena/flags/messages.hpp"
#include "arena/flags/tools.hpp"
#include "arena/minesweeper/formats/board_files.hpp"
#include "arena/minesweeper/formats/file_kind.hpp"
#include "arena/minesweeper/generators/generators.hpp"

namespace arena::games::flags {
namespace {

class Flags final : public Game {
 public:
  const GameInfo& info() const override { return info_; }

  bool recognises(const SourceFile& file) const override {
    return minesweeper::kind_of(file) != minesweeper::FileKind::unknown;
  }

  std::string read(const SourceFile& file) const override {
    Board board = minesweeper::read_board(file);
    board.start.reset();
    return minesweeper::encode(board);
  }

  WrittenFile write(const Instance& instance, const Settings& /*settings*/, std::string_view format) const override {
    return minesweeper::write_board(decode_board(instance.data), format);
  }

  std::optional<Generator> generator(std::string_view name) const override {
    const auto size = minesweeper::board_size_named(name == "standard" ? "16x16/51" : name);
    if (!size) return std::nullopt;
    if (const auto problem = board_problem(size->grid, size->mines)) {
      throw InputError(fmt::format("{}: {}", name, *problem));
    }
    return [size = *size](KeyedStream& random, std::size_t) {
      const minesweeper::ShuffledBoard shuffled{size.grid, size.mines, random.next_key()};
      return minesweeper::encode(minesweeper::lay_mines(shuffled, 0, minesweeper::FirstClick::unprotected));
    };
  }

  std::optional<std::string> skip_reason(const Instance& instance, const Settings& /*settings*/) const override {
    const Board board = decode_board(instance.data);
    return board_problem(board.grid, static_cast<int>(board.mines.size()));
  }

  std::size_t seats(const Settings& /*settings*/) const override { return 2; }

  std::unique_ptr<Match> start_match(const Instance& instance, const Settings& /*settings*/) const override {
    return std::make_unique<FlagsMatch>(decode_board(instance.data));
  }

  std::string action_json(std::string_view action) const override { return action_as_json(action); }

  const JsonView* json_view() const override { return &json_view_; }

  const GameTools* tools() const override { return &tools_; }

 private:
  ProtoJsonView json_view_{"arena.flags.v1"};
  FlagsTools tools_;
  GameInfo info_{
      .id = "flags",
      .summary = "Minesweeper for two: be the first to find more than half of the mines",
      .score_kind = ScoreKind::higher_is_better,
      .metrics = {"mines"},
      .default_set = "standard:50",
      .example_generators = {"standard", "9x9/15"},
      .file_formats = {"plain", "mbf", "rawvf"},
      .highest_score = 1,
  };
};

}  // namespace

std::unique_ptr<Game> make_game() { return std::make_unique<Flags>(); }

}  // namespace arena::games::flags
