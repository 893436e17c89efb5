import { expect, pack, test } from "./studio.ts";

/** Nine damage for one card is far above the game's usual price. */
const BRUTE = pack(`fighter "Brute" {
  like: Scorpion
  table technique {
    name  | cost | effect
    Crush | 1P   | 9 Dam
  }
}`);

test("a fighter is judged, watched, explained and fixed", async ({ studio, page }) => {
  await studio.playAtOnce();
  await studio.write(BRUTE);
  await studio.type("judge Brute -n 8 --train 300 --seed 1", /Brute is (too strong|broken)/);
  await studio.view("Balance");
  await expect(studio.button("Find the smallest fix")).toBeVisible();
  await studio.button("Watch this match").click();
  await expect(page.getByRole("heading", { name: "The bots are playing" })).toBeVisible();

  await studio.type("explain Brute -n 10 --bots greedy --seed 1", "The main cause is Crush");
  await studio.view("Balance");
  await expect(
    page
      .getByRole("img", { name: /^Worth, in points of win rate. Crush/ })
      .locator("circle")
      .first(),
  ).toBeVisible();

  await studio.type("tune Brute --bots greedy --train 50 --target 30..70 --seed 1", "`adopt` makes");
  await studio.view("Balance");
  await expect(page.getByText(/^Changing .*Crush.* takes Brute from/)).toBeVisible();
  await expect(studio.button("Crush")).toBeVisible();
  await studio.button("Accept this fix").click();
  await expect(page.getByText("You have accepted a fix")).toBeVisible();
  await studio.view("Make");
  await expect(studio.editor).not.toContainText(/1P +\| 9 Dam/);
  await expect(studio.editor).not.toContainText('change technique "Brute/Crush"');
});

test("a chart fills in, the page stays usable, and stopping keeps what was measured", async ({ studio, page }) => {
  await studio.playAtOnce();
  await studio.type("sim --all-pairs -n 1000000", "kumite> sim");
  await studio.view("Balance");
  await expect(page.getByRole("img", { name: /^Matches won/ })).toBeVisible();
  await expect(page.getByText("not a verdict yet")).toBeVisible();
  expect(page.workers().length).toBeGreaterThan(await page.evaluate(() => Math.min(navigator.hardwareConcurrency, 16)));
  await studio.type("roll 1d1 + 41", "42");
  await studio.view("Balance");
  await studio.button("Stop").click();
  await expect(page.getByText(/Stopped early/)).toBeVisible();
  await expect(page.getByRole("img", { name: /^Matches won/ })).toBeVisible();
});

test("the bots learn while a fighter is made, and a fair one is sent on to be shared", async ({ studio, page }) => {
  await studio.button("Make a fighter for Forum RPG").click();
  await page.getByRole("dialog").getByLabel("Name").fill("Zed");
  await studio.button("Create").click();
  await expect(page.getByText("Meanwhile, the bots are learning")).toBeVisible();
  await studio.view("Balance");
  await page.getByLabel("Seed").fill("1");
  await studio.button(/^Judge/).click();
  await expect(page.getByText(/^Zed is fair/)).toBeVisible();
  await expect(studio.button("Find the smallest fix")).toHaveCount(0);
  await studio.button("Print and share").click();
  await expect(studio.button("Copy link")).toBeVisible();
});

test("learning ahead gives way to other work, and stops with what waits for it", async ({ studio, page }) => {
  await studio.makeFighter("Zed");
  await expect(page.getByText("Meanwhile, the bots are learning")).toBeVisible();
  await studio.button("Is it fair?").click();
  await studio.button("Stop").click();
  await expect(page.getByRole("article")).toContainText("Stopped.");
  await studio.view("Make");
  await studio.button("+ Fighter").click();
  await page.getByRole("dialog").getByLabel("Name").fill("Ada");
  await studio.button("Create").click();
  await expect(page.getByText("Meanwhile, the bots are learning")).toBeVisible();
  await studio.type("sim ada zed -n 10 --seed 1", "10 matches");
  await expect.poll(() => page.workers().length).toBe(1);
});

test("one's changes are compared with the game as it came", async ({ studio, page }) => {
  await studio.button("Play Kingdom Come").click();
  await studio.view("Balance");
  await studio.button(/^Compare/).click();
  await expect(page.getByRole("article")).toContainText("there is no change to compare");
  await studio.write(
    pack('rule "Short" { rule: at the start of your turn, lose 1 Health }').replace("arena", "kingdom-come"),
  );
  await studio.view("Balance");
  await studio.button(/^Compare/).click();
  await expect(page.getByRole("article")).toContainText("with and without the house rules: Short");
});

test("odds are exact", async ({ studio, page }) => {
  await studio.playAtOnce();
  await studio.view("Balance");
  await studio.button(/^Odds/).click();
  await page.getByLabel("Dice, such as").fill("2d6");
  // Seven comes up 6 times in 36, and twelve once.
  await expect(page.getByRole("img", { name: /^Chance of each/ })).toHaveAccessibleName(/ 7: 17,.* 12: 3\./);
  await page.getByRole("radio", { name: /opening hand/ }).check();
  await expect(page.getByRole("img", { name: /^Chance in an opening hand/ })).toBeVisible();
});
