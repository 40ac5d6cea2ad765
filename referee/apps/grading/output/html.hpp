#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The pages are written whole, so that they can be read where no script runs, as in a course platform's preview.
namespace arena::referee::grading {

/// Markup. Any string that becomes one is escaped, so a student's text stays text.
class Html {
 public:
  using Attributes = std::initializer_list<std::pair<std::string_view, std::string>>;

  Html() = default;
  Html(const std::string& text);
  Html(const char* text) : Html(std::string(text)) {}
  /// An element. An attribute that is empty is left out.
  Html(std::string_view tag, Attributes attributes, const Html& content);

  Html& operator+=(const Html& more);
  friend Html operator+(Html one, const Html& other) { return std::move(one += other); }

  const std::string& markup() const { return markup_; }

 private:
  std::string markup_;
};

/// An element with a class, or with none if that is empty.
Html element(std::string_view tag, const std::string& css_class, const Html& content);

// The report's widgets.
Html card(const std::string& id, const std::string& title, const Html& body, const Html& aside = {});
Html masthead(const std::string& title, const std::vector<std::string>& facts);
Html figures(const std::vector<std::pair<std::string, std::string>>& labels_and_values);

/// One file that loads nothing else. `script` is an expression.
std::string whole_page(const std::string& title, const Html& body, std::string_view style, std::string_view script);

// Embedded from web/. Each script is a module with a function `start`.
std::string_view page_template();
std::string_view page_script();
std::string_view feedback_style();
std::string_view replays_style();
std::string_view replays_script();
std::string_view summary_style();
std::string_view summary_script();

}  // namespace arena::referee::grading
