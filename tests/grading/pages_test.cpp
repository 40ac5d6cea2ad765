#include <gmock/gmock.h>

#include "referee/apps/grading/output/feedback.hpp"
#include "referee/apps/grading/output/feedback_html.hpp"
#include "referee/apps/grading/output/summary_html.hpp"
#include "tests/grading/examples.hpp"

namespace arena::referee::grading {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Pages, StudentSeesMarksAndAdjustmentsButOnlyTheInstructorSeesRemarks) {
  Assignment assignment = assignment_of(plain_part);
  const Handin handin{"a"};
  const std::vector<Student> students{{.name = "a", .handin = &handin}};
  const std::vector<PartResults> results{{2, {{"a", {.played = 2, .verdicts = {2}}}}}};
  std::vector<Grade> grades = give_grades(assignment, students, results, false);
  assignment.marked = {{"essay", 5}};
  assignment.adjustments = Given{"adjustments.csv"};
  grades[0].extras = {{"essay", 3, 5, "too short"}, {"adjustment", -1.5, std::nullopt, "no <name>"}};
  grades[0].remarks = {"no source"};
  grades[0].total = 10 + 3 - 1.5;

  const ClassList list = list_class(grades, nullptr, {});
  ReplaySource replays("unused");
  const auto tells_all = AllOf(HasSubstr("3 of 5"), HasSubstr("too short"), Not(HasSubstr("no source")));
  EXPECT_THAT(feedback_html(assignment, list.rows[0], replays),
              AllOf(tells_all, HasSubstr("−1.5"), HasSubstr("no &lt;name&gt;")));
  EXPECT_THAT(page_text(feedback_page(assignment, grades[0])), AllOf(tells_all, HasSubstr("-1.5")));
  EXPECT_THAT(summary_html({assignment, list, find_concerns(assignment, list)}),
              AllOf(HasSubstr("no source"), HasSubstr("essay"), HasSubstr(">3</td><td>-1.5<")));
}

TEST(Pages, CostsOfMistakesAddUpToWhatWasLost) {
  std::vector<Mistake> mistakes(3, {.loss = 1});
  share_out(10, mistakes);
  EXPECT_THAT(mapped(mistakes, &Mistake::points), testing::UnorderedElementsAre(3.33, 3.33, 3.34));
}

}  // namespace
}  // namespace arena::referee::grading
