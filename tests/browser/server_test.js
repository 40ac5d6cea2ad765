// The server's page: signing in, uploading, and watching an agent reach the board.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { Workspace, launchBrowser, withPage } from "./harness.js";

const browser = await launchBrowser();
const workspace = new Workspace();
const hostile = "<img src=x onerror=alert(1)>";

workspace.write("cup.toml", `title = "</title>${hostile}"\ngame = "micromouse"\non = "6x6:3"\nagents = ["flood-fill"]\n`);
workspace.write("roster.csv", `id,name\n1,${hostile}\n`);
workspace.arena("new", "micromouse");
const token = workspace.arena("admin", "cup.toml", "tokens", "roster.csv").trim().split(",").pop();

const options = { cwd: workspace.path, env: workspace.environment, stdio: ["ignore", "pipe", "inherit"] };
const server = spawn(workspace.program, ["serve", "cup.toml", "--listen", "127.0.0.1:0"], options);
process.on("exit", () => server.kill());
const url = String(await once(server.stdout, "data")).trim().split(" ").pop();

async function signIn(page, withToken) {
  await page.getByLabel("Token").fill(withToken);
  await page.getByRole("button", { name: "Sign in" }).click();
}

await test("a wrong token is told so", () =>
  withPage(browser, url, async (page) => {
    await signIn(page, "wrong");
    assert.match(await page.getByRole("alert").textContent(), /not valid/);
  }));

await test("a compile error is shown, and a dropped agent reaches the board, with names as text", () =>
  withPage(browser, url, async (page) => {
    await signIn(page, token);
    const broken = { name: `${hostile}.cpp`, mimeType: "text/plain", buffer: Buffer.from(`#error ${hostile}\n`) };
    await page.locator("input[type=file]").setInputFiles(broken);
    assert.ok((await page.locator(".submissions pre").textContent()).includes(`#error ${hostile}`));

    const dataTransfer = await page.evaluateHandle((source) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([source], "agent.cpp"));
      return dropped;
    }, workspace.read("agent.cpp"));
    await page.dispatchEvent(".drop", "drop", { dataTransfer });
    await page.locator(".submissions li", { hasText: "3 solved" }).waitFor();
    await page.locator("#leaderboard tbody tr", { hasText: hostile }).filter({ hasText: "3/3" }).waitFor();
    await page.locator("#episodes .player canvas").first().waitFor();
    assert.equal(await page.locator(".episodes button").count(), 3);
    assert.equal(await page.locator("h1").textContent(), `</title>${hostile}`);
    assert.equal(await page.locator("img").count(), 0);
  }));

await browser.close();
server.kill();
await once(server, "exit");
