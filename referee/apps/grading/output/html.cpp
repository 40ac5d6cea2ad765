#include "referee/apps/grading/output/html.hpp"

#include <fmt/core.h>

#include "arena/core/text.hpp"
#include "referee/results/report/packing.hpp"

namespace arena::referee::grading {

Html::Html(const std::string& text) : markup_(escape_xml(text)) {}

Html::Html(std::string_view tag, Attributes attributes, const Html& content) {
  markup_.append("<").append(tag);
  for (const auto& [name, value] : attributes) {
    if (!value.empty()) markup_.append(" ").append(name).append("=\"").append(escape_xml(value)).append("\"");
  }
  markup_.append(">").append(content.markup_).append("</").append(tag).append(">");
}

Html& Html::operator+=(const Html& more) {
  markup_ += more.markup_;
  return *this;
}

Html element(std::string_view tag, const std::string& css_class, const Html& content) {
  return {tag, {{"class", css_class}}, content};
}

Html card(const std::string& id, const std::string& title, const Html& body, const Html& aside) {
  const Html header = element("header", "", element("h2", "", title) + element("div", "tools", aside));
  return Html("section", {{"id", id}, {"class", "card"}, {"aria-label", title}}, header + body) + "\n";
}

Html masthead(const std::string& title, const std::vector<std::string>& facts) {
  Html chips;
  for (const std::string& fact : facts) chips += element("li", "", fact);
  return element("header", "masthead",
                 element("p", "brand", "Arena") + element("h1", "", title) + element("ul", "chips", chips));
}

Html figures(const std::vector<std::pair<std::string, std::string>>& labels_and_values) {
  Html items;
  for (const auto& [label, value] : labels_and_values) {
    items += element("div", "", element("dt", "", label) + element("dd", "", value));
  }
  return element("dl", "figures", items);
}

std::string whole_page(const std::string& title, const Html& body, std::string_view style, std::string_view script) {
  return fmt::format(fmt::runtime(page_template()), fmt::arg("title", escape_xml(title)),
                     fmt::arg("body", body.markup()), fmt::arg("style", style),
                     fmt::arg("style_hash", hash_source(style)), fmt::arg("script", script),
                     fmt::arg("script_hash", hash_source(script)));
}

}  // namespace arena::referee::grading
