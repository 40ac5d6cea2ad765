// Real runs of each game, stepped through in the browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Workspace, launchBrowser } from "./harness.js";
import {
  changingEpisode,
  figuresShown,
  hostileText,
  pixelsOf,
  stepShown,
  textOf,
  textsDrawnAfter,
  textsOf,
  withReport,
} from "./report_page.js";

const browser = await launchBrowser();
const workspace = new Workspace();

/** Plays a tournament in `folder`, and gives the address of its report. */
function reportOf(folder, ...args) {
  workspace.arena("run", ...args, "--out", folder);
  workspace.write(`${folder}.html`, workspace.arena("leaderboard", folder, "--format", "html"));
  return workspace.url(`${folder}.html`);
}

const miceReport = reportOf("mice", "micromouse", "flood-fill", "complete", "--on", "classic:1");
const mice = `${miceReport}#agent=flood-fill&instance=classic-1`;
const records = JSON.parse(workspace.arena("leaderboard", "mice", "--episodes", "--format", "json"));

function recordedFigures(agent) {
  const { metrics, score } = records.find((record) => record.agent === agent);
  return { "Run 1": String(metrics.run1), "Run 2": String(metrics.run2), Score: score.toFixed(2) };
}

await test("the player steps, scrubs, plays, pauses and changes speed, by mouse and keyboard", () =>
  withReport(browser, mice, async (page) => {
    const end = await stepShown(page);
    const endOfRun1 = Number(recordedFigures("flood-fill")["Run 1"]);
    for (const [label, step] of [
      ["Step back", end - 1],
      ["First step", 0],
      ["Step forward", 1],
      ["Last step", end],
    ]) {
      await page.getByLabel(label).click();
      assert.equal(await stepShown(page), step, label);
    }
    for (const [key, step] of [
      ["Home", 0],
      ["ArrowLeft", 0],
      ["Shift+ArrowRight", 10],
      ["ArrowLeft", 9],
      ["]", endOfRun1 + 1],
      ["End", end],
    ]) {
      await page.locator(".player").press(key);
      assert.equal(await stepShown(page), step, key);
    }
    await page.getByRole("slider").click();
    assert.ok(Math.abs((await stepShown(page)) - end / 2) <= 2);

    await page.getByLabel("Speed").selectOption("0.25×");
    for (const key of ["Home", " "]) await page.locator(".player").press(key);
    // The page itself pauses at the first step, because a click from here could come after the last.
    await page.waitForFunction(() => {
      const hasMoved = parseInt(document.querySelector(".counter").value) > 0;
      if (hasMoved) document.querySelector("[aria-label=Pause]").click();
      return hasMoved;
    });
    assert.ok(await page.getByLabel("Play", { exact: true }).isVisible());
    assert.ok((await stepShown(page)) < end);

    for (let i = 0; i < 9; ++i) await page.keyboard.press("+");
    assert.equal(await page.getByLabel("Speed").inputValue(), "64×");
    await page.getByLabel("Play", { exact: true }).click();
    await page.getByLabel("Play", { exact: true }).waitFor();
    assert.equal(await stepShown(page), end);
  }));

await test("micromouse: walls appear as sensed, both runs are traced, and the score counts up", () =>
  withReport(browser, mice, async (page) => {
    assert.deepEqual(await figuresShown(page), [recordedFigures("flood-fill")]);
    assert.ok((await pixelsOf(page, "sky")) > 0 && (await pixelsOf(page, "orange")) > 0);
    const wallsAtEnd = await pixelsOf(page, "ink");

    await page.getByRole("slider").fill("3");
    assert.deepEqual(await figuresShown(page), [{ "Run 1": "3", "Run 2": "0", Score: "0.10" }]);
    assert.ok((await pixelsOf(page, "ink")) < 0.7 * wallsAtEnd);
    assert.equal((await pixelsOf(page, "orange")) + (await pixelsOf(page, "purple")), 0);
    await page.getByLabel("Best route").check();
    assert.ok((await pixelsOf(page, "purple")) > 1000);
  }));

await test("micromouse: two mice race on one clock", () =>
  withReport(browser, mice, async (page) => {
    await changingEpisode(page, () => page.getByLabel("Side by side with").selectOption("complete"));
    assert.deepEqual(await figuresShown(page), [recordedFigures("flood-fill"), recordedFigures("complete")]);
    await page.getByRole("slider").fill("30");
    assert.deepEqual(
      (await figuresShown(page)).map((figures) => figures.Score),
      ["1.00", "1.00"],
    );
  }));

await test("mms: a program's colours and text show from the moment that it draws them", () => {
  const script = `echo turnLeft; read reply
echo setColor 4 4 V; echo 'setText 4 4 <img>'; echo moveForward; read reply
echo clearAllColor; echo clearAllText`;
  workspace.write("painter.sh", script);
  const url = reportOf("mms", "mms", "flood-fill", "painter=stdio:sh painter.sh", "--on", "classic:1");
  return withReport(browser, url, async (page) => {
    assert.equal((await figuresShown(page))[0].Score, await textOf(page, ".episode-score b"));
    assert.ok((await pixelsOf(page, "orange")) > 0);

    await changingEpisode(page, () => page.getByRole("button", { name: "painter" }).click());
    assert.equal(await textOf(page, ".caption"), "Crashes, heading west, on (0,0).");
    for (const [key, texts] of [
      ["End", []],
      ["ArrowLeft", ["<img>"]],
      ["ArrowLeft", []],
    ]) {
      assert.deepEqual(await textsDrawnAfter(page, key), texts);
      assert.equal((await pixelsOf(page, "#701890")) > 0, texts.length > 0);
    }
  });
});

await test("minesweeper: the odds are overlaid, and a loss is bad luck or a mistake", () => {
  // In each row the start shows 1, and the one mine lies on its left.
  workspace.write("boards/needless.txt", "1 6\n3 1\n0 1 0 0 0 0\n");
  workspace.write("boards/forced.txt", "1 3\n2 1\n1 0 0\n");
  workspace.write(
    "left.py",
    `from arena.minesweeper import Move
class Left:
    def act(self, board):
        start = next(cell for cell in board.cells() if not board.hidden(cell))
        return Move([min(board.neighbours(start))], note=${JSON.stringify(hostileText)})
`,
  );
  const url = reportOf("mines", "minesweeper", "left.py", "probability", "--on", "boards");
  return withReport(browser, `${url}#agent=left&instance=needless`, async (page) => {
    assert.match(await textOf(page, ".summary"), /^A mistake: \(1,0\) .* a safe cell was available at \(0,0\)/);
    assert.deepEqual(await textsDrawnAfter(page, "Home"), ["50", "1", "50"]);
    assert.match(await textOf(page, ".caption .remark"), /^Step 1: \(1,0\) was a guess with a 50(\.0)?% risk/);
    assert.equal(await textOf(page, ".note q"), hostileText);
    await page.locator(".picture canvas").hover({ position: { x: 5, y: 5 } });
    assert.equal(await textOf(page, ".probe"), "(0,0): certainly safe");
    await page.getByLabel("Chance of a mine").uncheck();
    assert.deepEqual(await textsDrawnAfter(page, "Home"), ["1"]);

    await changingEpisode(page, () => page.goto(`${url}#agent=left&instance=forced`));
    assert.match(await textOf(page, ".summary"), /^Bad luck/);
    await changingEpisode(page, () => page.goto(`${url}#agent=probability&instance=needless`));
    await page.keyboard.press("Home");
    assert.match(await textOf(page, ".caption .remark.good"), /certainly safe/);
  });
});

await test("flags: each mine goes to its finder, and a seat's note shows at its own pick", () => {
  workspace.write("row.txt", "*.**\n");
  // Whoever begins finds (0,0) and misses at (1,0), and the other takes the rest.
  workspace.write(
    "leftmost.py",
    `from arena.flags import Move
class Leftmost:
    def act(self, board):
        return Move(board.hidden_cells()[0], ${JSON.stringify(hostileText)})
`,
  );
  const url = reportOf("flags", "flags", "one=leftmost.py", "two=leftmost.py", "--on", "row.txt");
  return withReport(browser, `${url}#agent=one&instance=row`, async (page) => {
    assert.match(await textOf(page, ".summary"), /^two \(B\) beat one \(A\) by 2 mines to 1/);
    assert.deepEqual(await textsDrawnAfter(page, "End"), ["A", "2", "B", "B"]);
    assert.deepEqual(await figuresShown(page), [{ "one (A)": "1", "two (B)": "2", "To win": "2" }]);
    await page.getByLabel("Chance of a mine").check();
    assert.deepEqual(await textsDrawnAfter(page, "Home"), ["75", "75", "75", "75"]);
    assert.equal(await textOf(page, ".note q"), hostileText);
    await page.keyboard.press("ArrowRight");
    assert.match(await textOf(page, ".caption .remark"), /takes \(1,0\) .* uncovers a 2. Its rival then finds 2.$/);
  });
});

await test("maze: both paths and the colouring are drawn, and the first wrong step is marked", () => {
  workspace.write(
    "<b>square.txt",
    "4\n0\n3\n0 1 0 1\n0 (0,0) 1 3 -1\n1 (1,0) 0 2 -1\n2 (1,1) 1 3 -1\n3 (0,1) 2 0 -1\n",
  );
  workspace.write("leaper.sh", "echo 0 1 2 3 -1 0 1 3 -1 0 2 -1\n");
  const url = reportOf("maze", "maze", "<img src>=stdio:sh leaper.sh", "--on", "<b>square.txt");
  return withReport(browser, url, async (page) => {
    assert.deepEqual(await textsOf(page, "#episode .name"), ["<b>square", "<img src>"]);
    for (const colour of ["orange", "blue", "yellow", "red"]) assert.ok((await pixelsOf(page, colour)) > 0, colour);
    await page.getByRole("slider").fill("6");
    assert.equal(await textOf(page, ".caption"), "bfs: room 1.");
    assert.equal((await pixelsOf(page, "red")) + (await pixelsOf(page, "yellow")), 0);
    await page.keyboard.press("]");
    assert.match(await textOf(page, ".caption .bad"), /^First wrong step, at room 3.*no hallway from 1 to 3/);
    assert.ok((await pixelsOf(page, "red")) > 0);
  });
});

await test("the log follows the player, leads it to a step, and stays text", async () => {
  workspace.write(
    "talker.py",
    `from arena.micromouse import Move, directions, end_exploration
class Talker:
    step = 0
    def act(self, now):
        self.step += 1
        print(f"<b>said {self.step}", "." * 100)
        return end_exploration() if self.step == 3 else Move(directions[0], 0 if self.step < 300 else 99)
`,
  );
  const said = async (page) => (await textsOf(page, ".log .now span")).join().match(/<b>said \d+/g);
  await withReport(browser, reportOf("talk", "micromouse", "talker.py", "--on", "classic:1"), async (page) => {
    assert.deepEqual(await said(page), ["<b>said 299", "<b>said 300"]);
    assert.deepEqual(await textsOf(page, ".log .now b"), ["299", "300"]);
    assert.match(await textOf(page, ".log .cut"), /bytes left out/);
    await page.getByRole("slider").fill("40");
    assert.deepEqual([await textOf(page, ".log .now b"), await said(page)], ["40", ["<b>said 40"]]);
    const [box, row] = await Promise.all([".log", ".log .now"].map((part) => page.locator(part).boundingBox()));
    assert.ok(row.y >= box.y && row.y < box.y + box.height);
    await page.getByTitle("Step 1", { exact: true }).click();
    assert.deepEqual([await stepShown(page), await said(page)], [1, ["<b>said 1"]]);
  });

  workspace.write(
    "asker.sh",
    'for n in 1 2 3; do echo "<b>said $n" >&2; echo wallFront; read reply; echo turnLeft; read reply; done',
  );
  await withReport(browser, reportOf("ask", "mms", "asker=stdio:sh asker.sh", "--on", "classic:1"), async (page) => {
    await page.getByRole("slider").fill("2");
    assert.deepEqual(await said(page), ["<b>said 2"]);
    assert.deepEqual(await textsOf(page, ".log .now b"), ["3"]);
  });
});

await test("a hidden set's report says that it is confidential", () => {
  const url = reportOf("hidden", "maze", "reference", "--on", "rect-3x3:2", "--secret-file", "secret");
  return withReport(browser, url, async (page) => assert.match(await textOf(page, ".banner"), /^Confidential/));
});

await browser.close();
