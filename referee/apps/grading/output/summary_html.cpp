#include "referee/apps/grading/output/summary_html.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "arena/core/text.hpp"
#include "referee/apps/grading/output/html.hpp"

namespace arena::referee::grading {
namespace {

/// With more, the groups start closed, so that the first screen still shows all of them.
constexpr std::size_t most_cases_open = 12;

std::string address_of(const std::string& path) {
  std::string address;
  for (const unsigned char byte : path) {
    const bool plain = std::isalnum(byte) != 0 || byte == '.' || byte == '_' || byte == '-' || byte == '/';
    address += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return address;
}

Html link_to(const Listed& listed) {
  return {"a",
          {{"href", address_of("feedback/" + listed.page)}, {"title", listed.grade->student->name}},
          element("bdi", "", listed.name)};
}

Html concern_badge(const Concern& concern) {
  return element("span", concern.grave ? "badge bad" : "badge caution", concern.label);
}

Html concern_group(const Concern& concern, bool open) {
  constexpr std::size_t most_previewed = 8;
  Html items;
  std::vector<std::string> names;
  for (const auto& [listed, why] : concern.cases) {
    items += element("li", "", link_to(*listed) + element("span", "why", why));
    if (names.size() < most_previewed) names.push_back(listed->name);
  }
  const Html heading = element("b", "", std::to_string(concern.cases.size())) + concern_badge(concern) +
                       element("span", "hint", join(names, " · "));
  return {"details",
          {{"class", "concern"}, {"open", open ? "open" : ""}},
          element("summary", "", heading) + element("ul", "", items)};
}

Html concerns_card(const std::vector<Concern>& concerns) {
  std::size_t cases = 0;
  for (const Concern& concern : concerns) cases += concern.cases.size();
  Html groups = concerns.empty() ? element("p", "banner good", "Nobody is failing, late or missing.") : Html();
  for (const Concern& concern : concerns) groups += concern_group(concern, cases <= most_cases_open);
  return card("concerns", "To look at", groups);
}

/// In percent across and pixels down, so that it stretches and its text does not.
Html histogram(const Bands& counts, double most) {
  constexpr double floor = 150, tallest = 130, step = 100.0 / std::tuple_size_v<Bands>;
  const auto percent = [](double across) { return fmt::format("{:g}%", across); };
  const auto edge = [&](std::size_t band) { return points_text(most * static_cast<double>(band) / counts.size()); };
  const auto label = [&](const std::string& css_class, double across, double down, const std::string& text) {
    return Html("text", {{"class", css_class}, {"x", percent(across)}, {"y", points_text(down)}}, text);
  };
  Html shapes = label("tick", 100, floor + 17, edge(counts.size()));
  std::vector<std::string> spoken;
  for (std::size_t band = 0; band < counts.size(); ++band) {
    const double left = step * static_cast<double>(band);
    const double height =
        std::max(1.0, tallest * static_cast<double>(counts[band]) / static_cast<double>(std::ranges::max(counts)));
    spoken.push_back(fmt::format("{} from {}", counted(counts[band], "student"), edge(band)));
    shapes += Html("rect",
                   {{"class", counts[band] == 0 ? "empty" : ""},
                    {"x", percent(left + 0.4)},
                    {"width", percent(step - 0.8)},
                    {"y", points_text(floor - height)},
                    {"height", points_text(height)},
                    {"rx", "3"}},
                   element("title", "", spoken.back()));
    shapes += label("tick", left, floor + 17, edge(band));
    if (counts[band] > 0) shapes += label("count", left + step / 2, floor - height - 5, std::to_string(counts[band]));
  }
  return {"svg", {{"class", "histogram"}, {"role", "img"}, {"aria-label", join(spoken, ", ")}}, shapes};
}

Html grades_card(const Summary& summary) {
  const ClassList& list = summary.list;
  const double most = summary.assignment.points();
  if (list.grades.empty() || most == 0) return card("grades", "Grades", element("p", "hint", "There are none yet."));
  const Html numbers = figures({{"with a grade", std::to_string(list.grades.size())},
                                {"mean", points_text(list.mean())},
                                {"median", points_text(list.median())},
                                {"lowest", points_text(list.grades.front())},
                                {"highest", points_text(list.grades.back())}});
  return card("grades", "Grades", numbers + histogram(list.bands(most), most),
              element("span", "hint", list.has_roster ? "as in gradebook.csv" : "as in grades.csv"));
}

Html sheet(const Html& headings, const Html& rows) {
  return element(
      "div", "scrolls",
      element("table", "sheet", element("thead", "", element("tr", "", headings)) + element("tbody", "", rows)));
}

Html points_cell(std::optional<double> points, double most) {
  return element("td", points == rounded(most) ? "full" : "", points ? points_text(*points) : "–");
}

/// A column for what lies between the parts and Arena's total.
struct FurtherColumn {
  std::string heading;
  double (*points)(const Grade&);
};

std::vector<FurtherColumn> further_columns(const Assignment& assignment) {
  std::vector<FurtherColumn> columns;
  if (!assignment.bonus.points.empty()) columns.push_back({"bonus", [](const Grade& grade) { return grade.bonus; }});
  // From 0, so that no penalty is not -0.
  if (assignment.has_late_penalty())
    columns.push_back({"late", [](const Grade& grade) { return 0 - grade.late_penalty; }});
  if (assignment.adjustments) columns.push_back({"adjustment", [](const Grade& grade) { return grade.adjustment(); }});
  return columns;
}

Html points_cells(const Assignment& assignment, const Grade& grade) {
  Html cells;
  for (std::size_t i = 0; i < assignment.parts.size(); ++i)
    cells += points_cell(i < grade.parts.size() ? grade.parts[i].points : std::nullopt, assignment.parts[i].points);
  for (const MarkedPart& part : assignment.marked) cells += points_cell(grade.mark_for(part), part.points);
  for (const FurtherColumn& column : further_columns(assignment))
    cells += points_cell(grade.total ? std::optional(column.points(grade)) : std::nullopt, 0);
  return cells;
}

Html student_row(const Assignment& assignment, const Listed& listed, Html notes) {
  const Grade& grade = *listed.grade;
  const Student& student = *grade.student;
  const std::string also_known_as = student.entry == nullptr ? student.name : student.name + " " + student.entry->email;
  if (student.excused) notes += element("span", "badge", "excused");
  if (listed.is_test) notes += element("span", "badge", "test student");
  Html cells = element("td", "text student", link_to(listed));
  cells += element("td", "total", listed.entered ? points_text(*listed.entered) : "–");
  cells += points_cells(assignment, grade) + element("td", "text notes", notes);
  return Html("tr", {{"data-names", also_known_as}}, cells) + "\n";
}

Html students_card(const Summary& summary) {
  const Assignment& assignment = summary.assignment;
  const auto heading = [](const std::string& name, double points) {
    return element("th", "", Html(name) + element("small", "", " /" + points_text(points)));
  };
  Html headings = element("th", "text student", "student") + heading("total", assignment.points());
  for (const Part& part : assignment.parts) headings += heading(part.name, part.points);
  for (const MarkedPart& part : assignment.marked) headings += heading(part.name, part.points);
  for (const FurtherColumn& column : further_columns(assignment)) headings += element("th", "", column.heading);
  std::map<const Listed*, Html> notes;
  for (const Concern& concern : summary.concerns) {
    for (const Concern::Case& one : concern.cases) notes[one.listed] += concern_badge(concern) + " ";
  }
  Html rows;
  for (const Listed& listed : summary.list.rows) rows += student_row(assignment, listed, notes[&listed]);
  return card("students", "Students", sheet(headings + element("th", "text", "notes"), rows));
}

Html section_card(const Page::Section& section, const std::map<std::string, const Listed*>& by_name) {
  Html headings, rows;
  for (const Column& column : section.columns) headings += element("th", column.numeric ? "" : "text", column.heading);
  for (const Row& row : section.rows) {
    Html cells;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const Column& column = section.columns[i];
      const bool is_student = column.heading.starts_with("student") && !column.numeric && by_name.contains(row[i]);
      Html cell = is_student ? link_to(*by_name.at(row[i])) : row[i];
      if (const auto code = section.code.find(row[i]);
          code != section.code.end() && column.heading.starts_with("student"))
        cell += Html(" (") + Html("a", {{"href", address_of(code->second)}}, "code") + ")";
      cells += element("td", column.numeric ? "" : "text", cell);
    }
    rows += element("tr", "", cells);
  }
  Html body;
  if (!section.text.empty()) body += element("p", "lines", section.text);
  if (!section.rows.empty()) body += sheet(headings, rows);
  if (!section.listing.empty()) body += element("pre", "code", section.listing);
  return card("", section.heading, body);
}

}  // namespace

std::string summary_html(const Summary& summary) {
  const Assignment& assignment = summary.assignment;
  const ClassList& list = summary.list;
  std::vector<std::string> facts{counted(list.students, "student")};
  if (list.excused > 0) facts.push_back(fmt::format("{} excused", list.excused));
  facts.insert(facts.end(), {"out of " + points_text(assignment.points()), "for the instructor alone"});

  std::map<std::string, const Listed*> by_name;
  for (const Listed& listed : list.rows) by_name[listed.grade->student->name] = &listed;
  Html sections;
  for (const Page::Section& section : summary.sections) sections += section_card(section, by_name);
  const Html cards = element("div", "overview", concerns_card(summary.concerns) + grades_card(summary)) +
                     students_card(summary) + element("div", "sections", sections);
  return whole_page(assignment.title, masthead(assignment.title, facts) + element("main", "", cards), summary_style(),
                    fmt::format("{}.start()", summary_script()));
}

}  // namespace arena::referee::grading
