"""A small class with one student of each kind: wrong, broken, late and hostile ones among them."""
import whole_class
from support import GradingTest


class WholeClass(GradingTest):
    def test_every_grade_is_what_the_rules_give(self):
        expected = whole_class.make_class(self.folder, len(whole_class.KINDS))
        whole_class.grade(self.folder)
        self.assertEqual(whole_class.mistakes(self.folder, expected), [])
