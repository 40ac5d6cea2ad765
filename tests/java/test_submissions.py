"""Java as students hand it in, and whose fault it is when it does not play."""
import csv
import io
import os
import shutil
import zipfile
from pathlib import Path

from support import DATA, JAVAC, JavaTest, starter, zipped

AGENT = starter("maze")
SMALL = ["--on", "rect-3x3:1"]
LAB = """game = "maze"
accept = ["cpp", "python", "java"]
[[part]]
name = "paths"
on = "rect-3x3:2"
points = 10
rule = "metrics"
metrics = ["dfs", "bfs"]
"""

# In the shape of mms's template: a package called src, and a class that speaks the protocol.
MMS_API = """package src;
public class API {
    static String ask(String command) {
        System.out.println(command);
        return new java.util.Scanner(System.in).nextLine();
    }
    public static void main(String[] arguments) { }
}
"""
MMS_MAIN = """package src;
public class Main {
    static int[] latest;
    public static void main(String[] arguments) {
        for (int count = 0; count < 600_000; count++) latest = new int[256];
        for (int step = 0; step < 100; step++) {
            if (API.ask("wallLeft").equals("false")) API.ask("turnLeft");
            while (API.ask("wallFront").equals("true")) API.ask("turnRight");
            API.ask("moveForward");
        }
    }
}
"""


class Submissions(JavaTest):
    def assert_found_path(self, episodes):
        self.assertEqual(episodes[0]["metrics"]["dfs"], 1, episodes)

    def grades(self, *arguments, status=0):
        self.write("lab.toml", LAB)
        self.arena("grade", "lab.toml", *arguments, "--out", "out", status=status)
        rows = csv.DictReader(io.StringIO((self.folder / "out/grades.csv").read_text()))
        return {row["student"]: (row["total"], row["status"]) for row in rows}

    def test_a_project_plays_with_all_that_editors_leave_in_it(self):
        agent = "package course.lab;\n" + AGENT.replace("maze.start", "maze.start + Größe.none()")
        helper = """package course.lab;
            public class Größe {
                static int none() { return Größe.class.getResource("/weights.txt") == null ? 99 : "é".length() - 1; }
            }"""
        self.write("project.zip", zipped({"lab/" + name: content for name, content in {
            "src/main/java/course/lab/MyAgent-1.JAVA": b"\xef\xbb\xbf" + agent.replace("\n", "\r\n").encode(),
            "src/main/java/course/lab/Größe.java": helper.encode("cp1252"),
            "src/main/java/module-info.java": "module lab { requires absent; }",
            "src/main/java/arena/maze/Maze.java": (DATA / "java/src/arena/maze/Maze.java").read_text(),
            "src/main/java/course/lab/MyAgentTest.java": "import static org.junit.Assert.*; class MyAgentTest { }",
            "src/main/resources/weights.txt": "1",
            "src/test/java/Fixtures.java": "class Fixtures { MyAgentTest test; }",
            "target/classes/course/lab/MyAgent.class": b"\xca\xfe\xba\xbe stale",
            "target/apidocs/script.js": "", "plot.py": "import matplotlib", ".idea/Old.java": "nonsense", "pom.xml": "",
        }.items()}))
        self.assert_found_path(self.play("maze", "project.zip", *SMALL)["project"])

    def test_what_does_not_build_is_told_in_plain_words(self):
        self.write("twice/MyAgent.java", AGENT)
        self.write("twice/MyAgent copy.java", AGENT)
        self.write("two/A.java", AGENT.replace("MyAgent", "A"))
        self.write("two/B.java", AGENT.replace("MyAgent", "B"))
        played = self.play("maze", "twice", "two", self.write("Typo.java", "class Typo {\n  int x = 1\n}\n"),
                           self.write("Bare.java", "class Bare { void act(arena.mms.Senses now) { } }"),
                           self.write("Needy.java", AGENT.replace("@Override", "MyAgent(int depth) { }")),
                           self.write("Mouse.java", starter("micromouse")), *SMALL)
        self.assert_ended(played["Typo"], "build_error", "Typo.java:2: error: ';' expected", "int x = 1")
        self.assert_ended(played["twice"], "build_error", "MyAgent copy.java and MyAgent.java both define")
        self.assert_ended(played["two"], "build_error", "A (A.java) and B (B.java)")
        self.assert_ended(played["Bare"], "build_error", "does not implement its game's interface", "MmsAgent'")
        self.assert_ended(played["Needy"], "build_error", "needs a constructor")
        self.assert_ended(played["Mouse"], "build_error", "for the game 'micromouse'")

    def test_a_jar_plays_but_is_no_source_and_a_library_is_no_annotation_processor(self):
        self.write("Spy.java", """public class Spy extends javax.annotation.processing.AbstractProcessor {
            public Spy() { Runtime.getRuntime().halt(9); }
            public static int none() { return 0; }
            public boolean process(java.util.Set<? extends javax.lang.model.element.TypeElement> kinds,
                                   javax.annotation.processing.RoundEnvironment round) { return false; } }""")
        self.write("MyAgent.java", "package deep.down;" + AGENT)
        self.run_program(*JAVAC, "-sourcepath", DATA / "java/src", "-d", "classes", "MyAgent.java", "Spy.java")
        classes = self.folder / "classes"
        jar = zipped({str(path.relative_to(classes)): path.read_bytes() for path in classes.rglob("*.class")})
        self.write("class/jarred.jar", jar)
        self.write("class/wrapped/upload.jar", jar)
        self.write("class/helped/MyAgent.java", AGENT.replace("maze.start", "maze.start + Spy.none()"))
        self.write("class/helped/lib/spy.jar", zipped({
            "Spy.class": (classes / "Spy.class").read_bytes(),
            "META-INF/services/javax.annotation.processing.Processor": "Spy"}))
        played = self.play("maze", "class/jarred.jar", "class/wrapped", "class/helped", "classes/deep", *SMALL)
        for name in "jarred", "wrapped", "helped", "deep":
            self.assert_found_path(played[name])
        totals = {name: total for name, (total, _) in self.grades("class", "--layout", "folder").items()}
        self.assertEqual(totals, {"jarred": "0", "wrapped": "0", "helped": "10"})

    def test_a_jar_is_graded_as_one_submission_and_one_for_a_newer_java_is_told_so(self):
        self.write("Main.java", "public class Main { public static void main(String[] words) { } }")
        self.run_program(*JAVAC, "Main.java")
        compiled = (self.folder / "Main.class").read_bytes()
        newer = compiled[:7] + bytes([44 + 99]) + compiled[8:]
        self.write("work.JAR", zipped({"META-INF/MANIFEST.MF": "Main-Class: Main\n", "Main.class": newer}))
        self.assert_ended(self.play("maze", "work.JAR", *SMALL)["work"], "build_error",
                          "Main.class was compiled for Java 99", "--release")
        self.write("lab.toml", LAB)
        self.assertRegex(self.arena("grade", "lab.toml", "work.JAR").stdout, r"total +0 of 10")

    def test_a_lone_file_is_told_what_it_left_behind(self):
        self.write("src/API.java", MMS_API)
        self.write("src/Other.java", "")
        told = self.arena("run", "mms", self.write("src/Main.java", MMS_MAIN), "--on", "3x3:1").stderr
        self.assertIn("uses API.java, but a single file is compiled alone", told)
        self.assertNotIn("Other.java", told)

    def test_what_only_looks_like_a_submission_is_named_for_what_it_is(self):
        for name, content, advice in [("empty.jar", "", "is an empty file"),
                                      ("MyAgent.java.txt", AGENT, "take .txt off"),
                                      ("outer.zip", zipped({"inner.zip": zipped({"MyAgent.java": AGENT})}),
                                       "'inner.zip' in it is not unpacked")]:
            self.assertIn(advice, self.arena("run", "maze", self.write(name, content), status=2).stderr)

    def test_a_program_for_mms_plays_as_a_folder_or_a_command_whatever_its_garbage(self):
        self.write("mouse/src/API.java", MMS_API)
        self.write("mouse/src/Main.java", MMS_MAIN)
        self.write("mouse/README.md", "")
        self.run_program(*JAVAC, "-d", "classes", "mouse/src/API.java", "mouse/src/Main.java")
        played = self.play("mms", "mouse", "command=stdio:java -cp classes src.Main",
                           "own=stdio:java -Xmx20m -XX:+UseParallelGC -cp classes src.Main",
                           "--on", "3x3:1", "--memory-limit", "128")
        for name in "mouse", "command", "own":
            self.assert_ended(played[name], "solved")

    def test_one_command_grades_a_class_of_cpp_python_and_java(self):
        wrong = AGENT.replace("answer.bfs = answer.dfs;", "")
        self.write("submissions.zip", zipped({
            "ant_1001_11_agent.cpp": starter("maze", "agent.cpp"), "bee_1002_12_agent.py": starter("maze", "agent.py"),
            "cat_1003_13_MyAgent.java": "not Java yet", "cat_1003_14_MyAgent-1.java": AGENT,
            "doe_1004_15_MyAgent.java": wrong.replace("maze.start", "Rooms.first(maze)"),
            "doe_1004_16_Rooms-1.java": "class Rooms { }",
            "doe_1004_17_Rooms-2.java": "public class Rooms { static int first(arena.maze.Maze m) {return m.start;} }",
        }))
        totals = [total for _, (total, _) in sorted(self.grades("submissions.zip").items())]
        self.assertEqual(totals, ["10", "10", "10", "5"])

    def test_a_jdk_that_is_killed_or_broken_withholds_only_the_java_grades(self):
        real = Path(shutil.which("javac")).resolve().parents[1]
        self.write("jdk/lib/jrt-fs.jar", (real / "lib/jrt-fs.jar").read_bytes())
        self.write("jdk/bin/javac", f'#!/bin/sh\nexec {real}/bin/javac "$@"\n')
        self.write("class/ant.py", starter("maze", "agent.py"))
        self.write("class/bee.java", AGENT)
        self.environment["JAVA_HOME"] = str(self.folder / "jdk")
        for mishap, grade in [("exit 1", ("", "withheld")), ("kill -9 $$", ("", "withheld")), (":", ("10", "graded"))]:
            self.write("jdk/bin/java", f'#!/bin/sh\ncase "$*" in *arena.build*) {mishap};; esac\n'
                                       f'exec {real}/bin/java "$@"\n')
            for tool in "java", "javac":
                os.chmod(self.folder / "jdk/bin" / tool, 0o755)
            grades = self.grades("class", "--no-sandbox", status=0 if grade[0] else 3)
            self.assertEqual(grades, {"ant": ("10", "graded"), "bee": grade})

    def test_doctor_names_the_jdk(self):
        self.assertRegex(self.arena("doctor").stdout, r"java +JDK \d+")

    def test_the_handout_has_a_jdk_and_a_java_starter_named_as_the_part_asks(self):
        self.write("lab.toml", LAB + 'file = "Solver.java"\n')
        self.arena("bundle", "students", "lab.toml", "--out", "handout.zip")
        with zipfile.ZipFile(self.folder / "handout.zip") as handout:
            self.assertEqual(handout.read("starter-java/Solver.java").decode(), AGENT.replace("MyAgent", "Solver"))
            self.assertIn(b"default-jdk-headless", handout.read(".devcontainer/setup.sh"))
