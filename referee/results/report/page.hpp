#pragma once

#include <string>
#include <string_view>

#include "arena/core/json_text.hpp"
#include "referee/results/standings/standings.hpp"

namespace arena::referee {

/// The report's HTML. Its data goes in piece by piece, so that no second copy of it is ever held.
class Page {
 public:
  Page(const Game& game, const Standings& standings);

  /// Adds an element that scripts find by `id`. Returns the bytes that it took.
  std::size_t add_json(std::string_view id, const JsonText& value);
  std::size_t add_packed(std::string_view id, const JsonText& value);

  std::string finish() &&;

 private:
  std::size_t add(std::string_view id, std::string_view type, std::string_view content);

  std::string html_;
  std::string script_;
};

/// A page's whole script: it calls `start` in the embedded `module` with the game's viewer, if there is one.
std::string script_for(const Game& game, std::string_view module);

// Embedded from web/page.
std::string_view report_template();
std::string_view report_style();
std::string_view report_script();

}  // namespace arena::referee
