#include <fmt/core.h>

#include <array>
#include <set>

#include "arena/core/text.hpp"
#include "arena/minesweeper/tools/picture.hpp"

namespace arena::games::minesweeper {
namespace {

struct Look {
  std::string_view symbol;
  std::string_view style;
  std::string_view meaning;
};

/// In the order of `Face`.
constexpr std::array<Look, 9> face_looks = {{{".", "2", "hidden"},
                                             {"", "", ""},
                                             {"F", "1;33", "flag"},
                                             {"*", "1", "mine"},
                                             {"X", "1;97;41", "the mine that was hit"},
                                             {"S", "1;30;42", "certainly safe"},
                                             {"M", "1;97;41", "certainly a mine"},
                                             {"A", "1;97;44", "found by A"},
                                             {"B", "1;97;41", "found by B"}}};

/// In the order of `Mark`. The symbol stands just left of its cell.
constexpr std::array<Look, 6> mark_looks = {{{"", "", ""},
                                             {">", "1;32", "start"},
                                             {"?", "1;33", "guess"},
                                             {"!", "1;31", "conflict"},
                                             {">", "1", ""},
                                             {">", "1;33", "last pick"}}};

/// The colours that players know, by clue.
constexpr std::array<std::string_view, 9> clue_styles = {"2", "94", "32", "91", "35", "31", "36", "1", "1"};

Look look_of(Face face) { return face_looks[static_cast<int>(face)]; }
Look look_of(Mark mark) { return mark_looks[static_cast<int>(mark)]; }

std::string symbol_of(const Tile& tile) {
  if (tile.percent > 0) return fmt::format("{}%", tile.percent);
  if (tile.face != Face::clue) return std::string(look_of(tile.face).symbol);
  return tile.clue == 0 ? " " : std::to_string(tile.clue);
}

std::string_view style_of(const Tile& tile) {
  constexpr int low_risk = 20;
  constexpr int high_risk = 50;
  if (tile.mark == Mark::cursor) return "1;7";
  if (tile.percent >= high_risk) return "2;31";
  if (tile.percent > 0) return tile.percent <= low_risk ? "2;32" : "2;33";
  if (tile.face == Face::clue) return clue_styles[std::min<std::size_t>(tile.clue, clue_styles.size() - 1)];
  return look_of(tile.face).style;
}

std::string draw_tile(const Tile& tile, std::size_t pitch, bool colour) {
  const Look mark = tile.mark == Mark::cursor && colour ? Look{} : look_of(tile.mark);
  const std::string symbol = symbol_of(tile);
  return std::string(pitch - symbol.size() - mark.symbol.size(), ' ') +
         ansi(mark.symbol, mark.style, colour && !mark.symbol.empty()) + ansi(symbol, style_of(tile), colour);
}

/// Two lines where there are tens to tell: every x at a multiple of ten in full, and the last digit of each.
std::string ruler(const Panel& panel, std::size_t margin, std::size_t pitch, bool colour) {
  std::string tens;
  std::string units(margin, ' ');
  for (int x = panel.left; x < panel.left + panel.grid.width; ++x) {
    units += fmt::format("{:>{}}", x % 10, pitch);
    if (x % 10 == 0 && x > 0) tens += fmt::format("{:>{}}", x, units.size() - tens.size());
  }
  return (tens.empty() ? "" : ansi(tens, "2", colour) + '\n') + ansi(units, "2", colour) + '\n';
}

std::string key_of(const Picture& picture) {
  std::set<Face> faces;
  std::set<Mark> marks;
  bool percents = false;
  for (const Panel& panel : picture.panels) {
    for (const Tile& tile : panel.tiles) {
      if (tile.percent == 0) faces.insert(tile.face);
      marks.insert(tile.mark);
      percents = percents || tile.percent > 0;
    }
  }
  std::vector<std::string> entries;
  const auto explain = [&](const Look& look) {
    if (!look.meaning.empty()) entries.push_back(fmt::format("{} {}", look.symbol, look.meaning));
  };
  for (const Face face : faces) explain(look_of(face));
  for (const Mark mark : marks) explain(look_of(mark));
  if (percents) entries.emplace_back("% chance of a mine");
  constexpr std::size_t columns = 80;
  std::vector<std::string> lines;
  for (const std::string& entry : entries) {
    if (lines.empty() || lines.back().size() + entry.size() + 3 > columns) lines.emplace_back();
    lines.back() += (lines.back().empty() ? "" : "   ") + entry;
  }
  return join(lines, "\n");
}

}  // namespace

std::string draw_text(const Panel& panel, bool colour) {
  std::size_t pitch = 2;
  for (const Tile& tile : panel.tiles) pitch = std::max(pitch, symbol_of(tile).size() + 1);
  const std::size_t digits = std::to_string(panel.top + panel.grid.height - 1).size();
  std::string text = ruler(panel, digits + 2, pitch, colour);
  for (int y = 0; y < panel.grid.height; ++y) {
    text += ansi(fmt::format("{:>{}} |", panel.top + y, digits), "2", colour);
    for (int x = 0; x < panel.grid.width; ++x) text += draw_tile(panel.tiles[y * panel.grid.width + x], pitch, colour);
    text += ansi(" |", "2", colour) + '\n';
  }
  return text;
}

std::string draw_text(const Picture& picture, bool colour) {
  std::vector<std::string> blocks;
  blocks.reserve(picture.panels.size() + 1);
  for (const Panel& panel : picture.panels) {
    blocks.push_back((panel.title.empty() ? "" : ansi(panel.title, "1", colour) + '\n') + draw_text(panel, colour));
  }
  if (const std::string key = key_of(picture); !key.empty()) blocks.back() += ansi(key, "2", colour) + '\n';
  if (!picture.caption.empty()) blocks.push_back(join(picture.caption, "\n") + '\n');
  return join(blocks, "\n");
}

}  // namespace arena::games::minesweeper
