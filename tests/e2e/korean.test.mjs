// The page in Korean.

import assert from "node:assert/strict";
import { button, more, narration, pageTests, panel, pick, shows } from "./site.mjs";

const test = pageTests();
const language = (page) => page.locator("html").getAttribute("lang");

test("a Korean browser gets Korean, down to what the system recorded", async (page) => {
  assert.equal(await language(page), "ko");
  await shows(page.locator(".document"), "아레나 › 새 고블린이");
  await button(panel(page, "발견된 문제"), /“피해 35”의 대상은 Goblin-A지만/).click();
  await shows(narration(page), "나중에 슬롯 E0을 차지한");
  await shows(panel(page, "슬롯"), "빈 슬롯 목록");
  await page.locator(".document").click();
  await shows(page.locator(".card"), "죽은 고블린을 노린 타격");
}, { locale: "ko-KR" });

test("a game's own text stays as it is", async (page) => {
  const events = ['{"ev":"spawn","id":0,"label":"Player"}', '{"ev":"hold","ref":"r","id":0,"label":"35 damage"}'];
  await pick(page, { name: "game.jsonl", text: events.join("\n") });
  await shows(narration(page), "Player를 대상으로 “35 damage”가 저장됩니다");
}, { locale: "ko-KR" });

test("the switch keeps the place and the focus, and is remembered", async (page) => {
  await shows(panel(page, "Findings"), "wrong-occupant");
  await page.keyboard.press("End");
  await shows(page.locator(".narration"), "fails");
  const step = await page.getByRole("slider").inputValue();
  await button(page, "한국어").press("Enter");
  await panel(page, "타임라인").waitFor();
  assert.equal(await page.getByRole("slider").inputValue(), step);
  assert.equal(await page.locator(":focus").textContent(), "English");
  await page.goto(page.url().split("#")[0]);
  await panel(page, "타임라인").waitFor();
  await button(page, "English").click();
  await panel(page, "Timeline").waitFor();
  assert.equal(await language(page), "en");
});

test("a search's result outlasts the switch", async (page) => {
  await more(page, "Search");
  await button(page, "Start the search").click();
  await shows(page.locator(".search"), "Found wrong-occupant");
  await button(page, "한국어").click();
  await shows(page.locator(".search"), "wrong-occupant를 찾았습니다");
});

test("Korean is fetched when it is asked for, and again if that fails", async (page, errors) => {
  const fetched = () => page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name).join());
  assert.doesNotMatch(await fetched(), /korean|editor|python|scorm|lessons-\w+\.js/);
  await page.route("**/korean-*", (route) => route.abort(), { times: 1 });
  await button(page, "한국어").click();
  await shows(page.locator(".status"), "Korean could not be loaded");
  assert.equal(await language(page), "en");
  assert.match(errors.splice(0).join(), /ERR_FAILED/);
  await button(page, "한국어").click();
  await panel(page, "타임라인").waitFor();
});
