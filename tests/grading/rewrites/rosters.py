"""A course's roster as each platform exports it, and as it is after a spreadsheet or pandas."""
import csv
import io
import statistics
from dataclasses import dataclass

from .languages import ENGLISH, LANGUAGES, SAVED_DATES

ID_FORMS = [lambda n: f"{n}.0", lambda n: f"{n},00", lambda n: f"{n:,}", lambda n: f"{n:,}".replace(",", "."),
            lambda n: f"{n:_}".replace("_", "\u202f"), lambda n: f"000{n}", lambda n: f'="{n}"',
            lambda n: f"{n:.{len(str(n)) - 1}E}"]


@dataclass
class Roster:
    #: The last are the students', in the course's order.
    rows: list
    grade_column: int
    delimiter: str = ","
    encoding: str = "utf-8"

    def bytes(self):
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(self.rows)
        return text.getvalue().encode(self.encoding)


def id_writer(course, how):
    if not how.chance("ids as numbers", 0.6):
        return str
    if len(course.students[0].id) < 12 or not how.chance("lost digits", 0.5):
        form = how.rng.choice(ID_FORMS)
        return lambda text: form(int(text))
    # Only a name can make up for the digits, and these submissions bear none.
    nameless = [one for one in course.students
                if course.platform == "folder" or (course.platform == "canvas" and one.leader)]
    if nameless:
        how.doubt(nameless)
        how.doubt_the_absent()
    return lambda text: f"{int(text):.5E}"


def date_writer(how, usual, columns):
    """`columns` lists the students and times of each column."""
    if not how.chance("saved dates", 0.4):
        return usual
    form, order = how.rng.choice(SAVED_DATES)
    if order and how.chance("date_order", 0.4):
        how.late_keys = f'date_order = "{order}"\n'
    elif order:
        for column in columns:
            if all(time.day <= 12 for _, time in column):
                how.doubt(student for student, time in column if time.day != time.month)
    return lambda time: form.format(t=time)


def submitted_cells(course, how, write, absent):
    cells = {}
    for student in course.students:
        cells[student] = write(student.submitted) if student.submitted else absent
    # A cell that is spoilt must not be the one that settles the others' order.
    if how.late_keys or "saved dates" not in how.chosen:
        for student in course.students:
            if student.submitted and how.chance("unreadable date", 0.05):
                cells[student] = how.rng.choice(["yesterday", "46447.9", cells[student] + " PST"])
                how.doubt([student])
    return cells


def times_of(course):
    return [(one, one.submitted) for one in course.students if one.submitted]


def canvas_roster(course, how):
    write_id, split = id_writer(course, how), how.chance("split names", 0.5)
    rows = [[*(["LastName", "FirstName"] if split else ["Student"]), "ID", "SIS Login ID", "Section", "Lab (8)"],
            ["    Points Possible", *[""] * (3 + split), "100"]]
    for one in course.students:
        name = [one.family, one.given] if split else [f"{one.family}, {one.given}"]
        rows.append([*name, write_id(one.id), one.email, "A", ""])
    roster = Roster(rows, len(rows[0]) - 1)
    team = [one for one in course.students if one.leader]
    if team and how.chance("group column"):
        for row, group in zip(rows, ["Group", ""] + ["Team 3" if one.leader else "" for one in course.students]):
            row.append(group)
    elif team and how.chance("group not told", 0.5):
        how.doubt(one for one in team if not one.uploads)
        how.doubt_the_absent()
    elif team:
        how.owners = f"team3 = {[one.email for one in team]}\n"
    return roster


def moodle_status(course, student, language):
    submitted, nothing, late, extended, _ = language.phrases.split("|")
    if not student.submitted:
        return nothing
    due = course.due if student.granted_by == "file" else course.due_for(student)
    remarks = [late] if student.submitted > due else []
    if student.granted_by == "status":
        remarks.append(extended + language.date(due))
    return " - ".join([submitted, *remarks])


def moodle_roster(course, how):
    language = how.rng.choice(LANGUAGES) if how.chance("language", 0.8) else ENGLISH
    dues = {one: course.due_for(one) if one.granted_by == "override" else course.due for one in course.students}
    overrides = any(one.granted_by == "override" for one in course.students) or how.chance("due dates")
    commonest = min(statistics.multimode(dues.values()))
    if commonest != course.due:
        how.doubt(one for one in course.students if dues[one] == commonest)
    write = date_writer(how, language.date, [times_of(course), list(dues.items()) if overrides else []])
    submitted = submitted_cells(course, how, write, "-")
    rows = [language.headings.split("|")]
    for one in course.students:
        rows.append([language.participant + one.id, one.name, one.email, moodle_status(course, one, language), "",
                     write(dues[one]), "", "", f"100{language.decimal_mark}00", language.phrases.split("|")[-1],
                     submitted[one], "-"])
    return Roster(rows, 7) if overrides else Roster([row[:4] + row[7:] for row in rows], 4)


def plain_roster(course, how):
    write_id = id_writer(course, how)
    rows = [["id", "name", "email", "grade"]] + [[write_id(one.id), one.name, one.email, ""] for one in course.students]
    if course.platform == "folder":
        cells = submitted_cells(course, how, date_writer(how, str, [times_of(course)]), "")
        for row, cell in zip(rows, ["submitted", *cells.values()]):
            row.append(cell)
    return Roster(rows, 3)


def make_roster(course, how):
    roster = {"canvas": canvas_roster, "moodle": moodle_roster}.get(course.platform, plain_roster)(course, how)
    for student, row in zip(course.students, roster.rows[-len(course.students):]):
        if how.chance("typed grade", 0.08):
            row[roster.grade_column] = how.typed[student] = how.rng.choice(["55", "12,3", "A-"])
    if how.chance("saved by Excel"):
        roster.delimiter, roster.encoding = how.rng.choice([(";", "utf-8-sig"), ("\t", "utf-16")])
    return roster
