// Answers a lesson's questions in the page. The right answers come from the command line, which is built
// natively, so the two builds check each other.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "./site.mjs";

const lessonsIn = (folder) => readdirSync(join(root, "lessons", folder)).filter((name) => name.endsWith(".lesson")).sort().map((name) => join(folder, name));
export const COURSE = lessonsIn(".");
export const CASES = lessonsIn("cases");
/** Those on the built-in systems. */
export const LESSONS = lessonsIn("systems");
export const textOf = (file) => readFileSync(join(root, "lessons", file), "utf8");

/** The pages of a lesson's text, each with its question's form and key. */
export function keyOf(text, seed = 1, code = "python") {
  const command = ["run", "--quiet", "--locked", "-p", "tickscope", "--", "lesson", "-", "--json", "--seed", String(seed), "--code", code];
  const [program, ...args] = process.env.TICKSCOPE ? [process.env.TICKSCOPE, ...command.slice(6)] : ["cargo", ...command];
  return JSON.parse(execFileSync(program, args, { cwd: root, input: text, encoding: "utf8" })).pages;
}

/** Goes to the list of lessons, and unfolds those on the built-in systems. */
export async function toLessons(page) {
  await page.locator(".top-bar nav button").nth(2).click();
  await page.locator(".contents .systems").evaluate((details) => (details.open = true));
}

export const check = (page) => page.locator(".check-answer").click();
export const verdict = (page, tone) => page.locator(`.question .verdict.tone-${tone}`);

/** `shelf` is `course`, `cases` or `systems`. */
export async function openLesson(page, number, shelf = "systems") {
  await toLessons(page);
  await page.locator(`.contents .${shelf} li > button`).nth(number - 1).click();
  await page.locator(".lesson").waitFor();
}

async function setSwitch(page, change) {
  const [name, value] = change.split("=");
  const group = page.getByRole("group", { name, exact: true });
  const button = group.getByRole("button", { name: value, exact: true });
  if (await button.count()) return button.click();
  await group.locator("input").fill(value);
  await group.locator("input").blur();
}

async function order(page, indexes) {
  const pressed = page.locator(".question .option[aria-pressed=true]");
  while (await pressed.count()) await pressed.first().click();
  for (const index of indexes) await page.locator(".question .option").nth(index).click();
}

/** Scrolls the large Source, which draws only what is in view, to a line. */
async function lineOf(page, number) {
  await page.locator(".source.large").evaluate((source, top) => source.scrollTo(0, top), (number - 4) * 22);
  return page.locator(".source .line", { has: page.locator(".number", { hasText: new RegExp(`^${number}$`) }) });
}

/** Replaces the text of the editor that is on show. */
export async function write(page, text) {
  await page.locator(".cm-content").press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Gives the right answer or a wrong one. What a task starts with is always wrong. */
export async function give(page, { form, key, answer }, right) {
  const forms = {
    typed: () => page.locator("input.typed").fill(right ? key : "987654"),
    pick: () => page.locator(".question input[type=radio]").nth(right ? key : Number(key === 0)).check(),
    async line() {
      if (await page.locator(".source.large").count()) return (await lineOf(page, right ? key : 1)).locator("input").check();
      await page.locator(right ? `.source input[value="${key}"]` : ".source .focus input").check();
    },
    async breakpoint() {
      const number = right ? (await lineOf(page, key)).locator("button.number") : page.locator(".source .current button.number");
      await number.click();
    },
    async repair() {
      if (await page.locator(".mending").count()) return write(page, right ? key.program : "print('mended')\n");
      await page.locator(".question input[type=radio]").nth(right ? key.edit : Number(key.edit === 0)).check();
    },
    order: () => order(page, right ? key : key.toReversed()),
    edit: () => right && page.locator(".editor textarea").fill(key),
    sink: () => page.locator(".sink-panel .segments button").nth(Number(key !== right)).click(),
    async switch() {
      for (const change of right ? answer.split(" ") : []) await setSwitch(page, change);
    },
  };
  await forms[form]();
  await check(page);
}

/** Answers wrongly, takes every hint, then answers rightly. */
export async function work(page, question) {
  await give(page, question, false);
  const [heading, ...reason] = (await verdict(page, "fault").innerText()).split("\n");
  assert.ok(reason.join("").trim(), `"${heading}" comes with a reason`);
  for (let taken = 1; taken <= question.hints; taken++) {
    await page.locator(".ask-hint").click();
    assert.equal(await page.locator(".hints > li").count(), taken);
  }
  const said = await page.locator(".feedback").innerText();
  await give(page, question, true);
  await verdict(page, "good").waitFor();
  return said;
}
