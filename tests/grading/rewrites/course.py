"""A small class whose grades follow from the rules alone."""
import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

TWO_ROOMS = "2\n0\n1\n0 1 0 0\n0 (0,0) 1 -1\n1 (1,0) 0 -1\n"
# The points of each answer to that maze: a path is worth 10 or 30, and the colouring 60.
ANSWERS = {100: "0 1 -1 0 1 -1 0 -1", 90: "1 -1 0 1 -1 0 -1", 70: "0 1 -1 1 -1 0 -1", 60: "1 -1 1 -1 0 -1",
           40: "0 1 -1 0 1 -1 0 1 -1", 30: "1 -1 0 1 -1 0 1 -1", 10: "0 1 -1 1 -1 0 1 -1"}
FAMILIES = ["Alpha", "Bravo", "Chärlie", "Del Ta", "O'Echo", "Фокстрот", "Golf-Hotel"]
# The clocks change within three days of all but the first.
DUE_DATES = [("UTC", 2027, 3, 1), ("America/New_York", 2027, 3, 12), ("America/New_York", 2026, 10, 31),
             ("Europe/Berlin", 2027, 3, 26), ("Australia/Sydney", 2027, 4, 2)]


@dataclass(eq=False)
class Student:
    family: str
    id: str
    points: int = 0
    submitted: datetime = None
    #: Days more, from the assignment file or from the platform.
    extension: int = 0
    granted_by: str = ""
    #: Who handed in for their group; themselves, for that one.
    leader: "Student" = None
    given = "Student"

    @property
    def name(self):
        return f"{self.given} {self.family}"

    @property
    def email(self):
        return f"u{FAMILIES.index(self.family)}@example.edu"

    @property
    def uploads(self):
        return self.submitted is not None and self.leader in (None, self)

    def is_named_in(self, text):
        def letters(words):
            return re.sub(r"[\W_]", "", words.lower())
        return letters(self.family) in letters(text) or self.id in text


@dataclass
class Course:
    platform: str
    zone: ZoneInfo
    #: Times are those on the wall, so that adding a day moves along the calendar.
    due: datetime
    students: list = field(default_factory=list)

    def due_for(self, student):
        return self.due + timedelta(days=student.extension)

    def days_late(self, student):
        return max(0, -((self.due_for(student) - student.submitted) // timedelta(days=1)))

    def grade(self, student):
        if student.submitted is None:
            return 0
        if self.platform == "canvas":
            return student.points * (0.75 if student.submitted > self.due and not student.extension else 1)
        return round(student.points * (1 - 0.1 * self.days_late(student)), 2)

    def assignment(self, late_keys="", owners=""):
        extensions = "".join(f'"{one.email}" = {one.extension}\n' for one in self.students if one.granted_by == "file")
        return (f'title = "Lab"\ngame = "maze"\n[[part]]\nname = "one"\non = "maze.txt"\npoints = 100\n'
                f'rule = "metrics"\nmetrics = {{ dfs = 10, bfs = 30, coloring = 60 }}\n'
                f'[late]\ndue = {self.due.isoformat()}\ntime_zone = "{self.zone}"\nper_day = 0.1\nflat = 0.25\n'
                f'{late_keys}[extensions]\n{extensions}[owners]\n{owners}[gradebook]\nmissing_as_zero = true\n')


def make_course(rng):
    zone, *day = rng.choice(DUE_DATES)
    course = Course(rng.choice(["canvas", "moodle", "gradescope", "folder"]), ZoneInfo(zone), datetime(*day, 20))
    first_id = rng.choice([1001, 20270001, 123456789001])
    families, points = rng.sample(FAMILIES, 5), rng.sample(sorted(ANSWERS), 5)
    for number, family in enumerate(families):
        student = Student(family, str(first_id + 3 * number))
        course.students.append(student)
        if number > 0 and rng.random() < 0.2:
            continue
        student.points = points[number]
        student.submitted = course.due + timedelta(days=rng.randint(-2, 4), minutes=rng.choice([-30, 0, 30, -600]))
        if rng.random() < 0.3:
            student.extension = rng.randint(1, 3)
            student.granted_by = rng.choice(["file", "override", "status"] if course.platform == "moodle" else ["file"])
    if course.platform in ("canvas", "gradescope") and rng.random() < 0.4:
        leader, mate = course.students[:2]
        leader.leader = mate.leader = leader
        mate.points, mate.submitted = leader.points, leader.submitted
    rng.shuffle(course.students)
    return course
