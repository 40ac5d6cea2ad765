#include "referee/results/report/page.hpp"

#include <fmt/core.h>

#include "arena/core/game_tools.hpp"
#include "referee/results/report/packing.hpp"
#include "referee/results/standings/formats.hpp"

namespace arena::referee {
namespace {

/// Address space is free until it is written to, and growing a long string would hold two copies for a moment.
constexpr std::size_t reserved_bytes = 32 << 20;

}  // namespace

std::string script_for(const Game& game, std::string_view module) {
  const std::string_view viewer = game.tools() != nullptr ? game.tools()->viewer_script() : "";
  return fmt::format("{}.start({}.viewer);", module, viewer.empty() ? "({})" : viewer);
}

Page::Page(const Game& game, const Standings& standings) : script_(script_for(game, report_script())) {
  const RunInfo& run = standings.run;
  const std::string title =
      (run.secret_fingerprint.empty() ? "" : "Confidential: ") + (run.title.empty() ? run.conditions.game : run.title);
  html_.reserve(reserved_bytes);
  html_ += fmt::format(fmt::runtime(report_template()), fmt::arg("title", escape_xml(title)),
                       fmt::arg("style", report_style()), fmt::arg("style_hash", hash_source(report_style())),
                       fmt::arg("script_hash", hash_source(script_)),
                       fmt::arg("plain_standings", escape_xml(format_standings(standings, "table", false))));
}

std::size_t Page::add_json(std::string_view id, const JsonText& value) {
  return add(id, "application/json", value.text());
}

std::size_t Page::add_packed(std::string_view id, const JsonText& value) {
  return add(id, "text/plain", packed(value));
}

std::size_t Page::add(std::string_view id, std::string_view type, std::string_view content) {
  const std::size_t before = html_.size();
  html_ += fmt::format("<script id=\"{}\" type=\"{}\">{}</script>\n", id, type, content);
  return html_.size() - before;
}

std::string Page::finish() && {
  html_.append("<script>").append(script_).append("</script>\n</body>\n</html>\n");
  return std::move(html_);
}

}  // namespace arena::referee
