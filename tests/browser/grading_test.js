// The class's summary and the students' feedback pages, as an instructor and a student use them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Workspace, launchBrowser, withPage } from "./harness.js";

const browser = await launchBrowser();
const workspace = new Workspace();
const hostile = "</title><img src=x onerror=alert(1)>";
const phone = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };

const right = readFileSync(new URL("../grading/agents/agent.py", import.meta.url), "utf8");
const twoFlaws = right.replace("[] if odd_cycle else", "None if True else").replace("(path, path,", "(path, path[:-1],");
workspace.write(
  "lab.toml",
  `title = "${hostile}"\ngame = "maze"\n[late]\nflat = 0.1\n` +
    `[[part]]\nname = "paths"\non = "rect-5x4-multi:2"\npoints = 9\nrule = "metrics"\nmetrics = ["dfs", "bfs", "coloring"]\n` +
    `[[part]]\nname = "secret"\nhidden = true\non = "rect-3x3:1"\npoints = 1\nrule = "solved"\n`,
);
workspace.write("in/zoe_1_50_agent.py", right);
workspace.write("in/bob_LATE_2_51_agent.py", right);
workspace.write("in/émile_3_52_agent.py", twoFlaws);
workspace.write("in/mal_4_53_agent.py", `import sys\nsys.stdin.readline()\nraise ValueError("</script>${hostile}")\n`);
workspace.write("roster.csv", `Student,ID,Section,Lab (1)\nZoe,1,A,\nBob,2,A,\nÉmile,3,A,\nMal ${hostile},4,A,\nAnn,5,A,\n`);
workspace.arena("grade", "lab.toml", "in", "--roster", "roster.csv", "--out", "out");

const summary = workspace.url("out/summary.html");
const names = async (page) =>
  (await page.locator("#students tbody tr:visible a").allTextContents()).map((name) => name.split(" ")[0]);

/** The address that the summary gives for the student whose reason has this text. */
async function pageOf(reason) {
  let address;
  await withPage(browser, summary, async (page) => {
    const link = page.locator("#concerns li", { hasText: reason }).first().locator("a");
    const box = await link.boundingBox();
    assert.ok(box.y + box.height < page.viewportSize().height, "it is on the first screen");
    address = await link.evaluate((node) => node.href);
  });
  return address;
}

await test("students sort by name and by number, with no grade last, and are found without their accents", () =>
  withPage(browser, summary, async (page) => {
    const sortBy = (name) => page.locator("#students").getByRole("button", { name }).click();
    assert.deepEqual(await names(page), ["Ann", "Bob", "Émile", "Mal", "Zoe"]);
    await sortBy("total");
    assert.deepEqual(await names(page), ["Mal", "Émile", "Bob", "Zoe", "Ann"]);
    await sortBy("total");
    assert.deepEqual(await names(page), ["Zoe", "Bob", "Émile", "Mal", "Ann"]);
    await page.getByRole("searchbox").fill("EMI");
    assert.deepEqual(await names(page), ["Émile"]);
    await page.getByRole("searchbox").fill("late");
    assert.deepEqual(await names(page), ["Bob"]);
  }));

await test("the histogram has each grade of the gradebook in its tenth", () =>
  withPage(browser, summary, async (page) => {
    assert.deepEqual(await page.locator(".histogram rect:not(.empty) title").allTextContents(), [
      "1 student from 0",
      "1 student from 3",
      "2 students from 9",
    ]);
  }));

await test("the first screen leads to a failing student, whose page plays each kind of mistake", async () =>
  withPage(browser, await pageOf("wrong bfs"), async (page) => {
    assert.equal(await page.locator(".grade").textContent(), "3 of 10");
    assert.deepEqual(await page.locator(".loss .points").allTextContents(), ["−3", "−3"]);
    const mistake = page.locator(".mistake", { has: page.locator("h3", { hasText: "wrong bfs" }) });
    assert.match(await mistake.locator(".caption").textContent(), /bfs/);
    await mistake.getByRole("button", { name: "First step" }).click();
    await mistake.getByRole("button", { name: "Play" }).click();
    await mistake.locator(".counter", { hasText: /^[1-9]/ }).waitFor();
    assert.equal(await page.locator(".player").count(), 2);
  }));

await test("the first screen leads to a late student, whose page needs no script", async () =>
  withPage(
    browser,
    await pageOf("Penalty: 1"),
    async (page) => assert.match(await page.locator(".account").innerText(), /late[^]*−1\s+total\s+9 of 10/),
    { javaScriptEnabled: false },
  ));

await test("a crash before the first step is drawn with nothing to play", async () =>
  withPage(browser, await pageOf("ValueError"), async (page) => {
    await page.locator(".player canvas").waitFor();
    assert.equal(await page.getByRole("button", { name: "Play" }).count(), 0);
  }));

await test("both pages keep a student's text as text, and fit a phone in the dark", async () => {
  for (const address of [summary, await pageOf("ValueError")]) {
    const check = async (page) => {
      await page.locator("#students, .player canvas").first().waitFor();
      assert.equal(await page.locator("h1").textContent(), hostile);
      assert.ok((await page.locator("main").textContent()).includes(`</script>${hostile}`));
      assert.equal(await page.locator("img").count(), 0);
      assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= phone.viewport.width);
    };
    await withPage(browser, address, check, phone);
  }
});

await browser.close();
