#include "referee/runs/games/drawings.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include <algorithm>

#include "arena/core/json_text.hpp"
#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t most_drawings = 500, most_album_bytes = 2 << 20, largest_drawing = 256 << 10;

std::string base64_of(std::string_view bytes) {
  std::string text(sodium_base64_ENCODED_LEN(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                    sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

/// A browser shows an image only if its root says that it is SVG.
std::string with_namespace(std::string svg) {
  const std::size_t root = svg.find("<svg");
  if (svg.find("xmlns=", root) > svg.find('>', root)) svg.insert(root + 4, R"( xmlns="http://www.w3.org/2000/svg")");
  return svg;
}

}  // namespace

std::string Drawing::stored() const { return fmt::format("{}\n{}\n{}\n{}", turn, own_actions, caption, content); }

Drawing Drawing::from_stored(std::string_view stored) {
  const auto next_line = [&] {
    const std::string_view line = stored.substr(0, stored.find('\n'));
    stored.remove_prefix(std::min(stored.size(), line.size() + 1));
    return line;
  };
  Drawing drawing;
  drawing.turn = parse_integer(next_line()).value_or(0);
  drawing.own_actions = parse_integer(next_line()).value_or(0);
  drawing.caption = next_line();
  drawing.content = stored;
  return drawing;
}

bool Drawing::is_svg() const {
  const std::string_view start = trim(content);
  return start.starts_with("<svg") || (start.starts_with("<?xml") && start.find("<svg") != std::string_view::npos);
}

std::string Drawing::text() const {
  if (is_svg())
    return "This game draws pictures, which its report shows, as do 'replay' and 'show' with --format svg.\n";
  return printable(content) + (content.empty() || content.ends_with('\n') ? "" : "\n");
}

std::string Drawing::svg() const {
  constexpr const char* root = R"(<svg xmlns="http://www.w3.org/2000/svg")";
  if (is_svg()) {
    return fmt::format(R"({}><image width="100%" height="100%" href="data:image/svg+xml;base64,{}"/></svg>)"
                       "\n",
                       root, base64_of(with_namespace(std::string(trim(content)))));
  }
  constexpr std::size_t line_height = 20, letter_width = 10;
  std::string lines;
  std::size_t rows = 0;
  std::size_t columns = 0;
  for (std::string_view rest = content; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    columns = std::max(columns, line.size());
    lines += fmt::format(R"(<text x="{}" y="{}">{}</text>)", letter_width, ++rows * line_height, escape_xml(line));
  }
  return fmt::format(R"({} width="{}" height="{}" font-family="monospace" font-size="16" xml:space="preserve">)"
                     R"(<rect width="100%" height="100%" fill="#fff"/>{}</svg>)"
                     "\n",
                     root, (columns + 2) * letter_width, rows * line_height + letter_width, lines);
}

void Album::add(Drawing drawing) {
  if (drawing.content.size() > largest_drawing) drawing.content = "This drawing is over 256 KiB, and was not kept.";
  if (!drawings_.empty() && drawings_.back().turn == drawing.turn) drawings_.pop_back();
  if (drawings_.size() >= most_drawings || bytes_ > most_album_bytes) {
    stride_ *= 2;
    std::erase_if(drawings_, [&](const Drawing& kept) { return !wants(kept.turn); });
    bytes_ = 0;
    for (const Drawing& kept : drawings_) bytes_ += kept.content.size();
  }
  bytes_ += drawing.content.size();
  drawings_.push_back(std::move(drawing));
}

std::vector<std::string> Album::stored() const {
  const bool draws = std::ranges::any_of(drawings_, [](const Drawing& kept) { return !kept.content.empty(); });
  return draws ? mapped(drawings_, &Drawing::stored) : std::vector<std::string>();
}

Drawing latest_drawing(const Playthrough& playthrough) {
  Drawing latest;
  for (const std::string& stored : playthrough.drawings) {
    Drawing drawing = Drawing::from_stored(stored);
    if (drawing.own_actions <= playthrough.actions.size()) latest = std::move(drawing);
  }
  return latest;
}

std::string drawings_scene(const Playthrough& playthrough) {
  if (playthrough.drawings.empty()) return "null";
  JsonText frames = JsonText::array();
  for (const std::string& stored : playthrough.drawings) {
    const Drawing drawing = Drawing::from_stored(stored);
    JsonText frame =
        JsonText::object({{"turn", drawing.turn}, {"actions", drawing.own_actions}, {"caption", drawing.caption}});
    frame.set(drawing.is_svg() ? "svg" : "text",
              drawing.is_svg() ? with_namespace(std::string(trim(drawing.content))) : drawing.content);
    frames.push(frame);
  }
  return JsonText::object({{"frames", frames}, {"verdict", name_of(playthrough.outcome.verdict)}}).text();
}

}  // namespace arena::referee
