#include "arena/maze/maze_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "arena/core/text.hpp"
#include "arena/maze/layout.hpp"
#include "arena/maze/words.hpp"

namespace arena::games::maze {
namespace {

constexpr double largest_coordinate = 1e15;

/// One room as the file gives it.
struct Listing {
  Room room = 0;
  std::uint32_t line = 0;
  Point place;
  /// Its neighbours, as a range of all the ends in the file.
  std::uint32_t first_end = 0;
  std::uint32_t last_end = 0;
};

/// The words from the first line that begins with a number.
Words after_title(const SourceFile& file) {
  Words words(file.text());
  while (!words.peek().empty() && !parse_real(words.peek())) {
    words.take();
    words.skip_rest_of_line();
  }
  return words;
}

/// Whether a bracket comes after no more than a few numbers.
bool bracket_is_near(Words words) {
  for (int numbers = 0; numbers < 16 && parse_real(words.peek()); ++numbers) words.take();
  return words.take() == "(";
}

/// The first hallway that `from` lists and `to` does not.
std::optional<Hallway> one_ended_hallway(const Maze& maze) {
  std::vector<std::uint32_t> first_lister(maze.size() + 1);
  for (const Room end : maze.ends) ++first_lister[end];
  std::partial_sum(first_lister.begin(), first_lister.end(), first_lister.begin());
  Rooms listers(maze.ends.size());
  for (Room room = 0; room < maze.size(); ++room) {
    for (const Room neighbour : maze.neighbours(room)) listers[--first_lister[neighbour]] = room;
  }
  Rooms lists(maze.size(), -1);
  for (Room room = 0; room < maze.size(); ++room) {
    for (std::uint32_t i = first_lister[room]; i < first_lister[room + 1]; ++i) lists[listers[i]] = room;
    for (const Room neighbour : maze.neighbours(room)) {
      if (lists[neighbour] != room) return Hallway{room, neighbour};
    }
  }
  return std::nullopt;
}

void append_integer(std::string& text, std::int64_t number) {
  const fmt::format_int digits(number);
  text.append(digits.data(), digits.size());
}

/// A program is sent the maze in every episode, and whole numbers print several times as fast.
void append_coordinate(std::string& text, double coordinate) {
  if (std::abs(coordinate) > largest_coordinate || coordinate != std::trunc(coordinate)) {
    text += fmt::format("{}", coordinate);
  } else {
    append_integer(text, static_cast<std::int64_t>(coordinate));
  }
}

class Reader {
 public:
  explicit Reader(const SourceFile& file) : file_(file), words_(after_title(file)) {}

  Maze read() {
    read_header();
    while (listings_.size() < rooms_ && !words_.peek().empty()) read_room();
    order_rooms();
    refuse_further_room();
    return assemble();
  }

  void refuse_all_but_numbers() {
    for (std::string_view word = words_.take(); !word.empty(); word = words_.take()) {
      if (!parse_integer(word))
        fail(fmt::format("'{}' follows the last room, where only an answer may", excerpt(word)));
    }
  }

  std::string_view rest() const { return words_.rest(); }

 private:
  [[noreturn]] void fail(std::string cause) const { file_.fail(words_.line(), std::move(cause)); }

  [[noreturn]] void expected(std::string_view what, std::string_view found) const {
    const std::string where = room_ ? fmt::format("room {}: ", *room_) : "";
    fail(found.empty() ? fmt::format("{}the file ends before {}", where, what)
                       : fmt::format("{}expected {}, but found '{}'", where, what, excerpt(found)));
  }

  std::int64_t take_integer(std::string_view what) {
    const std::string_view word = words_.take();
    const std::optional<std::int64_t> value = parse_integer(word);
    if (!value) expected(what, word);
    return *value;
  }

  double take_coordinate(std::string_view what) {
    const std::string_view word = words_.take();
    const std::optional<double> value = parse_real(word);
    if (!value) expected(what, word);
    if (std::abs(*value) > largest_coordinate) fail(fmt::format("{} is beyond the limit of 1e15", excerpt(word)));
    return *value;
  }

  void take_exactly(std::string_view wanted, std::string_view what) {
    if (const std::string_view word = words_.take(); word != wanted) expected(what, word);
  }

  bool is_room(std::int64_t number) const { return number >= 0 && static_cast<std::size_t>(number) < rooms_; }

  std::string numbering() const { return fmt::format("the header numbers the rooms from 0 to {}", rooms_ - 1); }

  Room take_room(std::string_view what) {
    const std::int64_t number = take_integer(what);
    if (!is_room(number)) fail(fmt::format("{} is {}, but {}", what, number, numbering()));
    return static_cast<Room>(number);
  }

  void read_header() {
    if (words_.peek().empty()) file_.fail(0, "there is no maze here: one begins with its number of rooms");
    if (const double claimed = *parse_real(words_.peek()); claimed < 1 || claimed > most_rooms) {
      const std::string_view word = words_.take();
      fail(fmt::format("{} rooms: the limit is from 1 to {}", excerpt(word), most_rooms));
    }
    rooms_ = take_integer("the number of rooms");
    start_ = take_room("the start room");
    finish_ = take_room("the finish room");
    // Drawings take their bounds from the rooms themselves.
    for (int bound = 0; bound < 4; ++bound)
      take_coordinate("the four bounds (least x, greatest x, least y, greatest y)");
  }

  void read_room() {
    room_.reset();
    room_ = take_room("a room's number");
    Listing listing{.room = *room_, .line = static_cast<std::uint32_t>(words_.line())};
    listing.place = read_place();
    listing.first_end = ends_.size();
    read_neighbours(listing.line);
    listing.last_end = ends_.size();
    listings_.push_back(listing);
  }

  /// A file either brackets every room's coordinates or none, so that a room without any is caught.
  Point read_place() {
    if (listings_.empty()) bracketed_ = bracket_is_near(words_);
    if (bracketed_) take_exactly("(", "its coordinates, as in (2,0)");
    const double x = take_coordinate("its x coordinate");
    const double y = take_coordinate("its y coordinate");
    if (bracketed_) take_exactly(")", "')' after two coordinates (a decimal mark must be a point)");
    return {x, y};
  }

  void read_neighbours(std::size_t line) {
    for (std::string_view word = words_.take(); word != "-1"; word = words_.take()) {
      if (word == "(") file_.fail(line, fmt::format("room {}: its neighbours must end with -1", *room_));
      const std::optional<std::int64_t> number = parse_integer(word);
      if (!number) expected("a neighbour or the closing -1", word);
      if (!is_room(*number)) fail(fmt::format("room {} lists {}, but {}", *room_, *number, numbering()));
      if (ends_.size() == 2 * most_hallways) fail(fmt::format("more than the limit of {} hallways", most_hallways));
      ends_.push_back(static_cast<Room>(*number));
    }
  }

  /// Leaves each room's listing at its own index.
  void order_rooms() {
    if (listings_.size() < rooms_) refuse_missing_room();
    for (Listing& listing : listings_) {
      while (&listings_[listing.room] != &listing) {
        Listing& home = listings_[listing.room];
        if (home.room == listing.room) {
          const auto [first, second] = std::minmax(home.line, listing.line);
          file_.fail(second, fmt::format("room {} was already listed on line {}", listing.room, first));
        }
        std::swap(home, listing);
      }
    }
  }

  [[noreturn]] void refuse_missing_room() const {
    std::vector<bool> listed(listings_.size() + 1);
    for (const Listing& listing : listings_) {
      if (static_cast<std::size_t>(listing.room) < listed.size()) listed[listing.room] = true;
    }
    fail(fmt::format("the header says {}, but the file ends after {}: room {} is missing", counted(rooms_, "room"),
                     listings_.size(), std::find(listed.begin(), listed.end(), false) - listed.begin()));
  }

  void refuse_further_room() const {
    Words ahead = words_;
    if (parse_integer(ahead.take()) && ahead.take() == "(") {
      file_.fail(ahead.line(), fmt::format("the header says {}, but here is one more", counted(rooms_, "room")));
    }
  }

  Maze assemble() const {
    Maze maze{.start = start_, .finish = finish_};
    maze.places.reserve(rooms_);
    maze.ends.reserve(ends_.size());
    // A second hallway between the same two rooms changes no answer, so it is dropped.
    Rooms last_lister(rooms_, -1);
    for (const Listing& listing : listings_) {
      for (std::uint32_t i = listing.first_end; i < listing.last_end; ++i) {
        if (std::exchange(last_lister[ends_[i]], listing.room) != listing.room) maze.ends.push_back(ends_[i]);
      }
      maze.places.push_back(listing.place);
      maze.first_end.push_back(maze.ends.size());
    }
    if (const std::optional<Hallway> hallway = one_ended_hallway(maze)) {
      file_.fail(listings_[hallway->from].line,
                 fmt::format("room {0} lists {1}, but room {1} (line {2}) does not list {0}", hallway->from,
                             hallway->to, listings_[hallway->to].line));
    }
    return maze;
  }

  const SourceFile& file_;
  Words words_;
  std::size_t rooms_ = 0;
  Room start_ = 0;
  Room finish_ = 0;
  bool bracketed_ = true;
  /// The room being read.
  std::optional<Room> room_;
  std::vector<Listing> listings_;
  Rooms ends_;
};

}  // namespace

bool looks_like_maze(const SourceFile& file) {
  // Numbers and then a bracket, within the header or just after it: no other game's files have that.
  Words words = after_title(file);
  for (int numbers = 0; numbers < 4; ++numbers) {
    if (!parse_real(words.take())) return false;
  }
  return bracket_is_near(words);
}

MazeAndRest read_maze_and_rest(const SourceFile& file) {
  Reader reader(file);
  Maze maze = reader.read();
  return {std::move(maze), reader.rest()};
}

Maze read_maze(const SourceFile& file) {
  Reader reader(file);
  Maze maze = reader.read();
  reader.refuse_all_but_numbers();
  return maze;
}

std::string write_maze(const Maze& maze) {
  const Box box = box_around(maze.places);
  std::string text = fmt::format("{}\n{}\n{}\n{} {} {} {}\n", maze.size(), maze.start, maze.finish, box.least.x,
                                 box.greatest.x, box.least.y, box.greatest.y);
  for (Room room = 0; room < maze.size(); ++room) {
    append_integer(text, room);
    append_coordinate(text += " (", maze.places[room].x);
    append_coordinate(text += ',', maze.places[room].y);
    text += ") ";
    for (const Room neighbour : maze.neighbours(room)) append_integer(text += ' ', neighbour);
    text += " -1\n";
  }
  return text;
}

}  // namespace arena::games::maze
