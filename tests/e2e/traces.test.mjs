import assert from "node:assert/strict";
import { mkdir, mkdtemp, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { button, editor, narration, openGallery, pageTests, panel, pick, shows } from "./site.mjs";

const test = pageTests();
const lines = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join("");

// Two spaces, and no `call` event at all.
const GAME = lines([
  { ev: "spawn", id: 1, space: "players", label: "Ann" },
  { ev: "spawn", id: 7, space: "enemies", label: "Wolf", set: { hp: 30 } },
  { ev: "hold", ref: "r", id: 7, space: "enemies", in: "arrows", label: "arrow", at: "C:\\game\\Assets\\Bow.cs:2" },
  { ev: "tick" },
  { ev: "despawn", id: 7, space: "enemies" },
  { ev: "spawn", id: 7, space: "enemies", label: "Sheep", set: { hp: 10 } },
  { ev: "use", ref: "r", set: { hp: 0 }, at: "C:\\game\\Assets\\Bow.cs:3" },
]);
const BOW = "class Bow {\n  void Aim() {}\n  void Land() { target.Hp = 0; }\n}\n";

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(([name, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], name));
    return transfer;
  }, [name, text]);
  await page.dispatchEvent(".app", "drop", { dataTransfer });
}

test("a dropped trace lands on its finding, and every panel works without calls", async (page) => {
  await drop(page, "game.log", GAME);
  await shows(narration(page), /meant for Wolf, but reached Sheep/);
  await shows(panel(page, "Findings"), /stored at T0 for Wolf.*Bow\.cs:2.*despawned.*took slot 7/);
  await shows(panel(page, "Slots"), "10 → 0");
  await shows(panel(page, "Timeline"), /Ann.*wrong life/);
  await shows(panel(page, "Value flow"), /arrow.*Wolf was despawned.*reached Sheep/);
  await shows(panel(page, "Source"), "This happened at Bow.cs:3");
  await drop(page, "Bow.cs", BOW);
  await shows(panel(page, "Source").locator(".current"), "target.Hp = 0");
  await button(panel(page, "Slots"), "10 → 0").click();
  await shows(panel(page, "Why"), "because “arrow” reached it");
  await button(panel(page, "Slots"), "players").click();
  await shows(panel(page, "Slots"), "Ann");
  await page.locator(".transport").getByRole("button", { name: "Run to" }).click();
  await button(page, "Run back to the line Bow.cs:2").click();
  await shows(panel(page, "Source").locator(".current"), "Aim");
});

test("a folder fills the Source panel with the file whose path fits best", async (page) => {
  const folder = join(await mkdtemp(join(tmpdir(), "tickscope-")), "game");
  for (const [sub, text] of [["Archive", "// old\n// old\n// old\n"], ["Assets", BOW]]) {
    await mkdir(join(folder, sub), { recursive: true });
    await writeFile(join(folder, sub, "Bow.cs"), text);
  }
  await pick(page, { name: "game.jsonl.gz", text: gzipSync(GAME) });
  await panel(page, "Source").locator("input[webkitdirectory]").setInputFiles(folder);
  await shows(panel(page, "Source").locator(".current"), "target.Hp = 0");
});

test("a broken trace names its line and leaves what was open untouched", async (page) => {
  const before = [await editor(page).inputValue(), await narration(page).textContent()];
  await pick(page, { name: "game.jsonl", text: GAME.replace('{"ev":"tick"}', '{"ev":"tick",,}') });
  await shows(page.getByRole("alert"), /game\.jsonl was not opened\. Line 4/);
  assert.deepEqual([await editor(page).inputValue(), await narration(page).textContent()], before);
  await button(page, "Skip broken lines").click();
  await shows(narration(page), "reached Sheep");
});

test("a trace with no hold says what it could not check", async (page) => {
  await pick(page, { name: "thin.jsonl", text: lines([{ ev: "spawn", id: 1 }, { ev: "mystery" }]) });
  await shows(panel(page, "Findings"), /Nothing checked.*cannot show a wrong occupant/);
});

test("a large trace shows progress and can be cancelled", async (page) => {
  const round = lines([{ ev: "spawn", id: 1 }, { ev: "despawn", id: 1 }, { ev: "tick" }]);
  await pick(page, { name: "long.jsonl.gz", text: gzipSync(round.repeat(4_000_000)) });
  await page.getByRole("progressbar").waitFor();
  await button(page, "Cancel").click();
  await page.getByRole("progressbar").waitFor({ state: "detached" });
  await shows(panel(page, "Slots"), "Goblin-A");
});

for (const name of ["arena/crowded-fight.tick", "stairs/dead-arrival.tick"]) {
  test(`${name} looks the same when saved as a trace and opened again`, async (page) => {
    const atFirstFinding = async () => {
      await page.locator(".finding.open").waitFor();
      // A list renders its rows in the frame after it has scrolled.
      await page.evaluate(async () => {
        for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
      });
      // The buttons that add a line belong to the editor, and come back with the first edit.
      const [all, buttons] = [await page.locator("main").textContent(), await page.locator(".commands").textContent()];
      return all.replace(buttons, "");
    };
    await openGallery(page, name);
    await page.locator(".finding .row").first().click();
    const before = await atFirstFinding();
    await button(page, "Save").click();
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, /as a trace/).click()]);
    await openGallery(page, "arena/sweep-cost.tick");
    await pick(page, { name: download.suggestedFilename(), text: await readFile(await download.path()) });
    assert.equal(await atFirstFinding(), before);
  });
}

test("each sample trace of the gallery opens on its finding, with its source", async (page) => {
  // A dead entry is found by a tick, which has no line.
  const lines = [[".source", /self.inside.append/], ...[/used/, /Used/, /target.shake/, /used/].map((code) => [".current", code])];
  for (const [sample, [part, code]] of lines.entries()) {
    await page.locator(".document").click();
    await button(page, /Sample traces/).click();
    const card = page.locator(".card").nth(sample);
    const title = await card.locator("strong").textContent();
    await card.click();
    await shows(page.locator(".document"), title);
    await page.locator(".finding.open").waitFor();
    await shows(panel(page, "Source").locator(part), code);
  }
});

test("undone ticks are marked, and a trace with no reuse does not speak of slots", async (page) => {
  await openGallery(page, "traces/rollback.jsonl");
  assert.equal(await panel(page, "Timeline").locator(".grid .undone").count(), 1);
  await openGallery(page, "traces/dead-entry.jsonl");
  await shows(panel(page, "Containers"), /slime\s*dead since T3/);
  assert.doesNotMatch(await page.locator(".slots, .findings, .narration").allTextContents().then(String), /slot|occupant|free/i);
});
