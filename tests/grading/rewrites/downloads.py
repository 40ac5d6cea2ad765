"""A course's download as each platform writes it, with the mishaps that a `Rewriting` chooses."""
import re
import stat
import uuid
import zipfile
from datetime import timezone

from .course import ANSWERS


class Link(str):
    """Stands for a symbolic link to this target."""


class Damaged(str):
    """Content that the archive will not give back."""


def program(points):
    return f"print('{ANSWERS[points]}')  # ignores stdin\n"


def own_files(student, how):
    if how.chance("two files"):
        return {"main.py": "import sys, answer\nprint(answer.TEXT)  # ignores stdin\n",
                "answer.py": f"TEXT = '{ANSWERS[student.points]}'\n"}
    if how.chance("odd name", 0.15):
        return {how.rng.choice(["B_77_assignsubmission_file_a.py", "x_LATE_77_88_a.py"]): program(student.points)}
    return {"solve.py": program(student.points)}


def canvas_files(course, student, how):
    name = "team3" if student.leader else re.sub(r"\W", "", (student.family + student.given).lower())
    prefix = f"{name}{'_LATE' if student.submitted > course.due else ''}_{student.id}"
    files = {}
    for number, (file, content) in enumerate(own_files(student, how).items()):
        if how.chance("suffix"):
            if how.chance("earlier upload"):
                files[f"{prefix}_{500000 + number}_{file}"] = "print('stdin')\n"
            suffix = how.rng.choice([3, uuid.UUID(int=how.rng.getrandbits(128))])
            file = file.replace(".py", f"-{suffix}.py")
        files[f"{prefix}_{500010 + number}_{file}"] = content
    return files


def files_of(course, student, how):
    if course.platform == "canvas":
        return canvas_files(course, student, how)
    prefix = {"moodle": f"{student.name}_{student.id}_assignsubmission_file{how.moodle_joint}",
              "gradescope": f"submission_{student.id}/", "folder": f"{student.id}/"}[course.platform]
    return {prefix + name: content for name, content in own_files(student, how).items()}


def gradescope_metadata(course, how):
    text = "---\n"
    for student in filter(lambda one: one.uploads, course.students):
        text += f"submission_{student.id}:\n  :submitters:\n"
        for member in course.students:
            if student in (member, member.leader):
                text += f"  - :name: {member.name}\n    :sid: '{member.id}'\n    :email: {member.email}\n"
        time = student.submitted.replace(tzinfo=course.zone).astimezone(timezone.utc)
        text += f"  :created_at: {time:%Y-%m-%d %H:%M:%S}.000000000 Z\n"
        if how.chance("several documents", 0.5):
            text += "  :results:\n    output: |+\n      ok\n\n" + how.rng.choice(["...\n", "---\n", "...\n---\n"])
    return text


def download_files(course, how):
    files = {}
    for student in filter(lambda one: one.uploads, course.students):
        own = files_of(course, student, how)
        if how.zipped and how.chance("bad entry", 0.08):
            own[max(own)] = how.rng.choice([Link("/nowhere/solve.py"), Damaged(own[max(own)] + "#" + student.id * 9)])
            how.doubt(one for one in course.students if student in (one, one.leader))
        files.update(own)
    if course.platform == "gradescope":
        files["submission_metadata.yml"] = gradescope_metadata(course, how)
    if how.chance("stranger", 0.15):
        files["nobody.py"] = program(100)
        how.doubt_the_absent()
    return files


def write_zip(path, files, wrapper):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(wrapper + name)
            entry.external_attr = (stat.S_IFLNK if isinstance(content, Link) else stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, content)
    for content in files.values():
        if isinstance(content, Damaged):
            path.write_bytes(path.read_bytes().replace(content.encode(), content.encode()[::-1]))


def write_download(course, how, path):
    files = download_files(course, how)
    if how.zipped:
        return write_zip(path, files, "export/" if how.chance("wrapper") else "")
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(content, encoding="utf-8")
