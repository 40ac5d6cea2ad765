#include "referee/apps/grading/output/feedback_html.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/game_tools.hpp"
#include "arena/core/text.hpp"
#include "referee/apps/grading/assignment/rivals.hpp"
#include "referee/apps/grading/output/commands.hpp"
#include "referee/apps/grading/output/feedback.hpp"
#include "referee/apps/grading/output/html.hpp"

namespace arena::referee::grading {
namespace {

/// With the player and the text, this keeps the pages of 300 students under 25 MB even if all of them go wrong.
constexpr std::size_t most_replay_bytes = 40'000;

/// The example that stands for a mistake.
struct Shown {
  const Example* example = nullptr;
  /// Empty if it is not in the page.
  std::string scene;
  std::string log;
};

Html command_box(const std::string& command) { return element("div", "command", element("code", "", command)); }

Html points_row(const std::string& css_class, const Html& what, const std::string& points) {
  const Html cell =
      points.starts_with('-') ? element("td", "points lost", "−" + points.substr(1)) : element("td", "points", points);
  return element("tr", css_class, element("td", "", what) + cell);
}

Html with_reason(const Html& label, const std::string& reason) {
  return element("b", "", label) + (reason.empty() ? Html() : element("p", "hint", reason));
}

class FeedbackWriter {
 public:
  FeedbackWriter(const Assignment& assignment, const Listed& listed, ReplaySource& replays)
      : assignment_(assignment), listed_(listed), grade_(*listed.grade) {
    choose_examples(replays);
  }

  std::string page() const {
    Html cards = grade_card();
    if (const std::string error = build_feedback(grade_); !error.empty()) {
      cards += card("build", "It did not build", element("pre", "code whole", error));
    }
    for (const PartGrade& graded : grade_.parts) {
      if (has_mistakes_to_show(graded)) cards += part_card(graded);
    }
    const Html body = masthead(assignment_.title, {listed_.name}) + element("main", "", cards);
    const std::string style = fmt::format("{}{}", feedback_style(), viewers_.empty() ? "" : replays_style());
    return whole_page(assignment_.title + ": " + listed_.name, body, style, script());
  }

 private:
  /// Each kind of mistake gets room for a replay before any gets room for its second, in another part. Logs get
  /// what is left.
  void choose_examples(ReplaySource& replays) {
    std::multimap<std::size_t, std::pair<const Part*, const Mistake*>> turns;
    std::map<std::string, std::size_t> times_seen;
    for (const PartGrade& graded : grade_.parts) {
      if (!has_mistakes_to_show(graded)) continue;
      for (const Mistake& mistake : graded.tally->mistakes) {
        turns.insert({times_seen[mistake.label()]++, {graded.part, &mistake}});
      }
    }
    for (const auto& [turn, chosen] : turns)
      shown_[chosen.second] = first_that_fits(*chosen.first, *chosen.second, replays);
    for (const auto& [turn, chosen] : turns) add_log_if_it_fits(*chosen.first, shown_[chosen.second], replays);
  }

  void add_log_if_it_fits(const Part& part, Shown& shown, const ReplaySource& replays) {
    if (shown.scene.empty()) return;
    std::string log = replays.packed_log(part, grade_.student->handin->name, shown.example->slot);
    if (log.size() > room_) return;
    room_ -= log.size();
    shown.log = std::move(log);
  }

  Shown first_that_fits(const Part& part, const Mistake& mistake, ReplaySource& replays) {
    for (const Example& example : mistake.examples) {
      std::string scene = replays.packed_scene(part, grade_.student->handin->name, example.slot);
      if (scene.empty() || scene.size() > room_) continue;
      room_ -= scene.size();
      viewers_[part.game->info().id] = part.game->tools()->viewer_script();
      return {&example, std::move(scene)};
    }
    return {&mistake.examples.front()};
  }

  std::string script() const {
    if (viewers_.empty()) return fmt::format("{}.start()", page_script());
    std::string viewers;
    for (const auto& [game, viewer] : viewers_) viewers += fmt::format("\"{}\":{}.viewer,", game, viewer);
    return fmt::format("{}.start({{{}}})", replays_script(), viewers);
  }

  Html headline() const {
    if (!listed_.entered)
      return element("p", "grade", element("b", "", grade_.student->excused ? "Excused" : "No grade yet"));
    Html grade = element(
        "p", "grade", element("b", "", points_text(*listed_.entered)) + (" of " + points_text(assignment_.points())));
    if (grade_.total == rounded(*listed_.entered)) return grade;
    return grade + element("p", "banner caution",
                           "This is the grade in your instructor's gradebook. It stands in place of what follows.");
  }

  Html grade_card() const {
    Html body = headline();
    if (const std::string general = general_feedback(grade_); !general.empty())
      body += element("p", "banner caution", general);
    Html rows;
    for (const PartGrade& graded : grade_.parts) rows += part_rows(graded);
    for (const FurtherPoints& further : further_points(grade_)) {
      rows += points_row("part", with_reason(further.label, further.reason), further.points);
    }
    if (has_total_to_show(grade_)) {
      const bool counts = listed_.entered && grade_.total == rounded(*listed_.entered);
      rows += points_row("part total", counts || !grade_.total ? "total" : "total, for your information",
                         out_of(grade_.total, assignment_.points()));
    }
    if (!rows.markup().empty()) body += element("table", "account", rows);
    return card("grade", "Your grade", body);
  }

  Html part_rows(const PartGrade& graded) const {
    const Part& part = *graded.part;
    const bool detailed = has_mistakes_to_show(graded);
    const bool says_enough = part.rule.kind == Rule::Kind::metrics && !part.hidden && graded.points &&
                             !graded.tally->build_error && !graded.incomplete &&
                             !(detailed && graded.tally->baseline > 0);
    Html rows = points_row("part", with_reason(part.name, says_enough ? "" : part_reason(graded)),
                           out_of(graded.points, part.points));
    if (!detailed) return rows;
    for (const Mistake& mistake : graded.tally->mistakes) {
      const Html link("a", {{"href", "#" + anchor(graded, mistake)}}, mistake.label());
      rows += points_row("loss", link + (" " + how_often(mistake, graded)),
                         (mistake.points > 0 ? "-" : "") + points_text(mistake.points));
    }
    return rows;
  }

  /// Numbered among the parts that are shown, which no hidden one is.
  std::string anchor(const PartGrade& graded, const Mistake& mistake) const {
    return fmt::format("mistake-{}-{}", std::count_if(grade_.parts.data(), &graded, has_mistakes_to_show) + 1,
                       &mistake - graded.tally->mistakes.data() + 1);
  }

  Html part_card(const PartGrade& graded) const {
    const Part& part = *graded.part;
    Html body = element("p", "hint", graded.reason);
    const Handin& handin = *grade_.student->handin;
    const std::string advice = fmt::format("To play this part again, run this {}. The replay commands below then work.",
                                           where_to_run(part, handin));
    if (has_public_rivals(part))
      body +=
          element("div", "rerun", element("p", "hint", advice) + command_box(run_command(assignment_, part, handin)));
    for (const Mistake& mistake : graded.tally->mistakes) body += mistake_article(graded, mistake);
    return card("", part.name, body, element("b", "", out_of(graded.points, part.points)));
  }

  Html mistake_article(const PartGrade& graded, const Mistake& mistake) const {
    const Part& part = *graded.part;
    const auto& [example, scene, log] = shown_.at(&mistake);
    Html body = element("h3", "",
                        Html(mistake.label() + " ") + element("span", "badge bad", "cost " + cost_text(part, mistake)) +
                            " " + element("span", "hint", how_often(mistake, graded)));
    if (goes_by_mean(part.rule)) body += worst_instances(part, mistake);
    body += element("p", "", Html("For example, on ") + element("b", "", example->slot.name) + ":");
    if (const std::string detail = shown_detail(*example); !detail.empty()) body += element("pre", "code", detail);
    if (scene.empty()) {
      const std::string hint = "This replay is not in the page, for lack of room or of a drawing.";
      body += element("p", "hint", hint + (has_public_rivals(part) ? " Its command shows it:" : ""));
    } else {
      body += Html("div",
                   {{"data-game", part.game->info().id},
                    {"data-metric", mistake.metric},
                    {"data-scene", scene},
                    {"data-log", log}},
                   element("p", "hint", "The replay needs JavaScript: save this page, and open it in a browser."));
    }
    if (has_public_rivals(part)) body += command_box(replay_command(part, example->slot.name));
    return {"article", {{"id", anchor(graded, mistake)}, {"class", "mistake"}}, body};
  }

  static Html worst_instances(const Part& part, const Mistake& mistake) {
    const bool has_reference = part.rule.kind == Rule::Kind::between;
    const auto row = [](std::string_view tag, const Row& cells) {
      return element("tr", "",
                     element(tag, "text", cells[0]) + element(tag, "", cells[1]) + element(tag, "", cells[2]));
    };
    Html rows;
    for (const Example& example : mistake.examples) {
      rows += row("td", {example.slot.name, score_text(example.score),
                         score_text(example.reference.value_or(mean_for_all_points(part.rule)))});
    }
    const Html head =
        row("th", {"worst instances", "your score", has_reference ? "the reference's" : "mean for all points"});
    return element("table", "sheet", element("thead", "", head) + element("tbody", "", rows));
  }

  const Assignment& assignment_;
  const Listed& listed_;
  const Grade& grade_;
  std::size_t room_ = most_replay_bytes;
  std::map<const Mistake*, Shown> shown_;
  /// The script of each game that has a replay here.
  std::map<std::string, std::string_view> viewers_;
};

}  // namespace

std::string feedback_html(const Assignment& assignment, const Listed& listed, ReplaySource& replays) {
  return FeedbackWriter(assignment, listed, replays).page();
}

}  // namespace arena::referee::grading
