// The studio's benchmark: its size, its speed against the program, and how it answers while it simulates.

import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { type Studio, expect, inProject, test } from "./studio.ts";

const RUNS = 5;
/** Each has about as many matches a pair as take the program four seconds on two cores. */
const SIMULATIONS = [
  ["arena", "Mortal Kombat Arena", 60],
  ["konquest", "Mortal Konquest Tournament Edition", 120],
  ["mcs", "Mortal Combat System for d20", 1200],
  ["kingdom-come", "Kingdom Come", 400],
  ["forum-rpg", "Forum RPG", 400],
] as const;

const median = (all: number[]) => all.toSorted((a, b) => a - b)[all.length >> 1] ?? NaN;

async function seconds(work: () => unknown) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function simulate(studio: Studio, line: string) {
  await studio.page.getByLabel("Command").fill(line);
  await studio.page.keyboard.press("Enter");
  await studio.button("Stop").waitFor();
  await studio.page.waitForFunction(() => !document.querySelector(".working"));
}

/** The browser's own measure: from each key or click to the next paint. It reports only those of 16 ms or more. */
const watchDelays = (page: Page) =>
  page.evaluateHandle(() => {
    const delays: number[] = [];
    const note = (list: PerformanceObserverEntryList) => delays.push(...list.getEntries().map((it) => it.duration));
    new PerformanceObserver(note).observe({ type: "event", durationThreshold: 16 } as PerformanceObserverInit);
    return delays;
  });

test("size", async ({ studio, site }) => {
  await studio.playAtOnce();
  const bytes = site.served.reduce((sum, it) => sum + it.bytes, 0);
  console.log(`Before the first match: ${(bytes / 1e6).toFixed(2)} MB (the goal is at most 3)`);
});

for (const [system, title, matches] of SIMULATIONS) {
  test(`speed in ${system}`, async ({ studio, page }) => {
    await studio.button(`Play ${title}`).click();
    await studio.type("roll 1d1", "kumite> roll");
    const threads = String(await page.evaluate(() => Math.min(navigator.hardwareConcurrency, 16)));
    const flags = ["--all-pairs", "-n", String(matches), "--seed", "1"];
    const env = { ...process.env, KUMITE_HOME: mkdtempSync(join(tmpdir(), "kumite-")) };
    const program = process.env.KUMITE ?? inProject("target/release/kumite");
    const [native, browser]: [number[], number[]] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      native.push(
        await seconds(() =>
          execFileSync(program, ["sim", system, ...flags, "--threads", threads], { env, stdio: "ignore" }),
        ),
      );
      browser.push(await seconds(() => simulate(studio, ["sim", ...flags].join(" "))));
    }
    // A shared machine's pace drifts, so each run is set against the one beside it.
    const ratios = browser.map((time, run) => time / (native[run] ?? NaN));
    const times = [browser, native].map((it) => median(it).toFixed(1)).join(" s against ");
    const range = [Math.min(...ratios), Math.max(...ratios)].map((it) => it.toFixed(2)).join(" to ");
    console.log(
      `${system}, ${threads} threads: ${times} s, or ${median(ratios).toFixed(2)} (${range}; the goal is at most 2.5)`,
    );
  });
}

test("answers while it simulates", async ({ studio, page }) => {
  await studio.makeFighter("Zed");
  await expect(page.getByText("Meanwhile, the bots are learning")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(1);
  const slowest = async () => {
    const delays = await watchDelays(page);
    for (let round = 0; round < 5; round++) {
      await studio.view("Make");
      await studio.field("Fighter Zed", "Title").pressSequentially("Typed at speed", { delay: 60 });
      await studio.view("Balance");
    }
    return Math.max(16, ...(await delays.jsonValue()));
  };
  const idle = await slowest();
  await studio.type("sim --all-pairs -n 1000000", "kumite> sim");
  await expect(page.getByText(/^[1-9][\d,]* of [\d,]+ matches/)).toBeVisible();
  const busy = await slowest();
  console.log(
    `The slowest key or click: ${busy} ms while it simulates, and ${idle} ms when idle, or ${(busy / idle).toFixed(1)}`,
  );
});
