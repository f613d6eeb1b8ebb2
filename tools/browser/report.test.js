// The report in a browser. AGGRO names the binary, which is the release build by default.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const AGGRO = resolve(process.env.AGGRO ?? fileURLToPath(new URL("../../target/release/aggro", import.meta.url)));
const ABOUT = "</script><b>not bold</b>";
const SCENARIO = `Scenario(
    about: "${ABOUT}",
    length: 6,
    party: {"tank": (pos: (1, 0)), "mage": (pos: (20, 0))},
    creatures: {"ogre": (profile: "aggro:threat/standard")},
    script: [(name: "bolt", at: 2, who: "mage", on: "ogre", damage: 50)],
    expect: [(name: "rips", eventually: "ogre.target == mage")],
    measure: {"ripped_at": (first: "ogre.target == mage")},
)`;

let browser, folder;

before(async () => {
  const executablePath = process.env.PATH.split(delimiter).map((path) => join(path, "chromium")).find(existsSync);
  assert.ok(executablePath, "there is no chromium on PATH");
  folder = mkdtempSync(join(tmpdir(), "aggro-report-"));
  writeFileSync(join(folder, "s.ron"), SCENARIO);
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  if (folder) rmSync(folder, { recursive: true });
});

/** Shows `look` the command's page, which must log no error and fetch nothing. */
async function withReport(command, look) {
  execFileSync(AGGRO, [...command, "--report", "--out", "out"], { cwd: folder });
  const url = pathToFileURL(join(folder, "out", "report.html")).href;
  const page = await browser.newPage({ offline: true });
  page.setDefaultTimeout(10_000);
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() !== url && faults.push(`fetched ${request.url()}`));
  await page.goto(url);
  await look(page);
  await page.close();
  assert.deepEqual(faults, []);
}

test("scrubbing redraws the map", () =>
  withReport(["run", "s.ron"], async (page) => {
    const scrub = page.locator("input.scrub").first();
    const picture = () => page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return document.querySelector("canvas.map").toDataURL();
    });
    await scrub.press("Home");
    const first = await picture();
    await scrub.fill(await scrub.getAttribute("max"));
    assert.ok(first !== (await picture()));
  }));

test("a moment explains itself when it is clicked", () =>
  withReport(["run", "s.ron"], async (page) => {
    await page.locator("button.moment").last().click();
    assert.match(await page.locator(".explanation").first().innerText(), /\S/);
  }));

test("markup in a scenario stays text", () =>
  withReport(["run", "s.ron"], async (page) => {
    assert.equal(await page.locator("header .about").innerText(), ABOUT);
    assert.equal(await page.locator("b", { hasText: "not bold" }).count(), 0);
  }));

test("a sweep has a dot for each value of each expectation and measure", () =>
  withReport(["sweep", "s.ron", "--vary", "script.bolt.at=1..3:1"], async (page) => {
    assert.equal(await page.locator("svg.plot .dot").count(), 6);
  }));

test("a creature without threat has a strip and no empty chart", () =>
  withReport(["run", "s.ron", "--set", "creatures.ogre.profile=None", "--set", "expect=[]"], async (page) => {
    assert.match(await page.locator(".threat h3").innerText(), /^Target of ogre/);
    assert.ok((await page.locator(".threat .chart").boundingBox()).height < 100);
  }));

test("a long row of an explanation wraps within its last column", () =>
  withReport(["run", "s.ron"], async (page) => {
    const lefts = await page.locator(".explanation div", { hasText: /^ +tank/ }).evaluate((row) => {
      const range = document.createRange();
      range.selectNodeContents(row);
      range.setStartAfter(row.firstChild);
      return [...range.getClientRects()].filter((box) => box.width > 0).map((box) => box.left);
    });
    assert.ok(lefts.length > 1 && lefts.every((left) => left > lefts[0] - 1), String(lefts));
  }));
