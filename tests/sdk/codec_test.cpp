// The SDK's own wire codec, held against libprotobuf on random messages.
#include <gtest/gtest.h>

#include <arena/maze.hpp>
#include <arena/micromouse.hpp>
#include <arena/minesweeper.hpp>

#include "arena/core/text.hpp"
#include "arena/maze/v1/maze.pb.h"
#include "arena/micromouse/v1/micromouse.pb.h"
#include "arena/minesweeper/v1/minesweeper.pb.h"
#include "arena/v1/agent.pb.h"

namespace arena {
namespace {

constexpr int trials = 500;

class Codec : public testing::Test {
 protected:
  /// Of every length on the wire, zero and negative ones too.
  int any_int() { return static_cast<int>(random.next()) >> random.below(32); }

  std::string any_bytes() {
    std::string bytes;
    for (int left = random.below(8); left > 0; --left)
      bytes += random.below(2) == 0 ? "é€𝄞" : std::string(1, static_cast<char>(random.next()));
    return bytes;
  }

  /// With fields of every wire type that a later release might add.
  std::string serialized(google::protobuf::Message& message) {
    google::protobuf::UnknownFieldSet& unknown = *message.GetReflection()->MutableUnknownFields(&message);
    unknown.AddVarint(90, random.next());
    unknown.AddFixed32(91, 7);
    unknown.AddFixed64(92, random.next());
    unknown.AddLengthDelimited(93, any_bytes());
    return message.SerializeAsString();
  }

  template <class Protocol, class View = typename Protocol::View>
  std::string written(const typename Protocol::Action& action, View&& view) {
    sdk::wire::Writer out;
    Protocol::write(action, view, out);
    return out.bytes();
  }

  sdk::Random random{2024};
};

TEST_F(Codec, ReadsAStartAndAMicromouseBriefing) {
  for (int trial = 0; trial < trials; ++trial) {
    micromouse::v1::Briefing sent;
    sent.set_width(any_int());
    sent.set_height(any_int());
    sent.set_step_limit(any_int());
    sent.mutable_start()->set_y(any_int());
    for (int left = random.below(4); left > 0; --left) sent.add_goals()->set_x(any_int());
    v1::Start start;
    start.set_seed(random.next());
    start.set_briefing(serialized(sent));
    start.add_params()->set_key("depth");
    start.mutable_params(0)->set_value(printable(any_bytes()));

    const micromouse::Briefing got = sdk::read_start<micromouse::Protocol>(serialized(start));
    EXPECT_EQ(got.seed, start.seed());
    EXPECT_EQ(got.params.text("depth", "absent"), start.params(0).value());
    EXPECT_EQ(std::tie(got.width, got.height, got.step_limit, got.start.y),
              std::tuple(sent.width(), sent.height(), sent.step_limit(), sent.start().y()));
    ASSERT_EQ(got.goals.size(), sent.goals_size());
    for (int i = 0; i < sent.goals_size(); ++i) EXPECT_EQ(got.goals[i].x, sent.goals(i).x());
  }
}

TEST_F(Codec, ReadsSensesAndWritesMoves) {
  micromouse::Senses got;
  for (int trial = 0; trial < trials; ++trial) {
    micromouse::v1::Observation sent;
    sent.mutable_cell()->set_x(any_int());
    sent.mutable_cell()->set_y(any_int());
    sent.set_run(random.below(3));
    sent.set_on_goal(random.below(2) == 0);
    sent.set_open_up(any_int());
    sent.set_open_right(any_int());
    sent.set_open_down(any_int());
    sent.set_open_left(any_int());
    micromouse::Protocol::observe(serialized(sent), got);
    EXPECT_EQ(std::tie(got.cell.x, got.cell.y, got.run, got.on_goal),
              std::tuple(sent.cell().x(), sent.cell().y(), sent.run(), sent.on_goal()));
    EXPECT_EQ(got.open_cells, (std::array{sent.open_up(), sent.open_right(), sent.open_down(), sent.open_left()}));

    using namespace micromouse::v1;
    const int way = random.below(4);
    const micromouse::Move move{micromouse::directions[way], any_int()};
    Action expected;
    expected.set_direction(std::array{DIRECTION_UP, DIRECTION_RIGHT, DIRECTION_DOWN, DIRECTION_LEFT}[way]);
    expected.set_length(move.length);
    EXPECT_EQ(written<micromouse::Protocol>(move, got), expected.SerializeAsString());
  }
  micromouse::v1::Action ending;
  ending.set_end_exploration(true);
  EXPECT_EQ(written<micromouse::Protocol>(micromouse::end_exploration(), got), ending.SerializeAsString());
}

TEST_F(Codec, ReadsGraphs) {
  for (int trial = 0; trial < trials; ++trial) {
    maze::v1::Observation sent;
    sent.set_start(random.below(1000));
    sent.set_finish(random.below(1000));
    std::vector<std::vector<int>> neighbours(random.below(6));
    for (std::vector<int>& around : neighbours) {
      around.resize(random.below(4));
      for (int& room : around) sent.add_neighbours(room = random.below(1 << 22));
      sent.add_degrees(around.size());
      sent.add_x(random.real() - 0.5);
      sent.add_y(any_int());
    }
    maze::Maze got;
    maze::Protocol::observe(serialized(sent), got);
    EXPECT_EQ(std::tie(got.start, got.finish), std::tuple(sent.start(), sent.finish()));
    ASSERT_EQ(got.neighbours, neighbours);
    for (int room = 0; room < got.size(); ++room) {
      EXPECT_EQ(std::tie(got.positions[room].x, got.positions[room].y), std::tuple(sent.x(room), sent.y(room)));
    }
  }
}

TEST_F(Codec, WritesAnswersWithEmptyAndMissingPartsApart) {
  for (int trial = 0; trial < trials; ++trial) {
    maze::Answer answer;
    maze::v1::Action expected;
    for (const auto& [part, field] : {std::pair{&answer.dfs, &maze::v1::Action::mutable_dfs},
                                      {&answer.bfs, &maze::v1::Action::mutable_bfs},
                                      {&answer.coloring, &maze::v1::Action::mutable_coloring}}) {
      if (random.below(3) == 0) continue;
      maze::v1::Rooms& rooms = *(expected.*field)();
      for (int& room : part->emplace(random.below(4))) rooms.add_rooms(room = any_int());
    }
    EXPECT_EQ(written<maze::Protocol>(answer, {}), expected.SerializeAsString());
  }
}

TEST_F(Codec, KeepsTheVisibleBoardAndWritesReveals) {
  for (int trial = 0; trial < trials; ++trial) {
    const int width = 1 + random.below(200);
    minesweeper::Board board(width, 50, 1);
    const minesweeper::Cell cell{random.below(width), random.below(50)};
    minesweeper::v1::Observation sent;
    sent.add_cells(cell.y * width + cell.x);
    sent.add_numbers(random.below(9));
    minesweeper::Protocol::observe(serialized(sent), board);
    EXPECT_EQ(board.number(cell), sent.numbers(0));
    EXPECT_EQ(board.revealed_count(), 1);

    minesweeper::Move move({cell, {width, -1}});
    move.note = any_bytes();
    minesweeper::v1::Action got;
    ASSERT_TRUE(got.ParseFromString(written<minesweeper::Protocol>(move, board))) << printable(move.note);
    EXPECT_EQ(got.reveal(0), sent.cells(0));
    EXPECT_EQ(std::tuple(got.reveal_at(0).x(), got.reveal_at(0).y()), std::tuple(width, -1));
    EXPECT_EQ(got.note() == move.note, is_utf8(move.note));
  }
}

TEST_F(Codec, ReadsRepeatedFieldsPackedOrNotAndRefusesACutOffMessage) {
  std::vector<int> values;
  for (sdk::wire::Reader in("\x08\x05\x0A\x02\x06\x07"); in.next();) in.append_to(values);
  EXPECT_EQ(values, (std::vector{5, 6, 7}));
  EXPECT_THROW(sdk::wire::Reader("\x0A\x05x").next(), std::runtime_error);
}

}  // namespace
}  // namespace arena
