import { readFileSync } from "node:fs";
import { Studio, example, expect, test } from "./studio.ts";

test("a reload keeps the match, the house rules and text with a mistake in it", async ({ studio, page }) => {
  await studio.playAtOnce();
  await studio.type("auto 4", "kumite> auto");
  await studio.type("set finish_at = 3", "House rule 1");
  await studio.view("Play");
  const log = await studio.log.textContent();
  await studio.write('fighter "Half Typ');
  await expect(page.getByText("keeps your last good rules")).toBeVisible();
  await page.reload();
  await page.getByRole("radio", { name: "Text" }).check();
  await expect(studio.editor).toHaveText('fighter "Half Typ');
  await studio.view("Play");
  await expect(studio.log).toHaveText(log ?? "");
  await studio.type("rules", "set finish_at = 3");
});

test("a worker that dies is replaced, and nothing is lost", async ({ studio, page }) => {
  await studio.makeFighter("Zed");
  await studio.playAs("Zed");
  await studio.type("give zed hits = 11", "11/25");
  for (const worker of page.workers()) await worker.evaluate(() => setTimeout(close));
  await studio.type("why zed hits", "Zed, Hits: 11");
  // The worker's next reply throws from inside the engine, as a trap would.
  for (const worker of page.workers()) await worker.evaluate(() => void (JSON.parse = () => JSON.stringify(1n)));
  await studio.type("give zed hits = 5", "The engine stopped unexpectedly");
  await studio.type("state", "Turn");
  await studio.view("Play");
  await expect(page.getByRole("region", { name: "Zed" })).toContainText("11/25");
});

test("a second tab takes over, and neither overwrites the other", async ({ studio, page, context }) => {
  await studio.makeFighter("Zed");
  await studio.field("Fighter Zed", "Title").fill("From the first");
  await expect(page.getByRole("img", { name: /From the first/ })).toBeVisible();
  const second = new Studio(await context.newPage());
  await second.page.goto(page.url());
  await expect(second.field("Fighter Zed", "Title")).toHaveValue("From the first");
  await expect(page.getByRole("heading", { name: "open in another tab" })).toBeVisible();
  await second.field("Fighter Zed", "Title").fill("From the second");
  await expect(second.page.getByRole("img", { name: /From the second/ })).toBeVisible();
  await studio.button("Go on here").click();
  await expect(studio.field("Fighter Zed", "Title")).toHaveValue("From the second");
});

const FAILURES = {
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("There is no room.", "QuotaExceededError");
    };
  },
  refused: () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("It is switched off.", "SecurityError");
    };
  },
};

for (const [failure, cause] of Object.entries(FAILURES)) {
  test(`storage that is ${failure} is announced, with a download`, async ({ studio, page }) => {
    await page.addInitScript(cause);
    await page.reload();
    await studio.makeFighter("Zed");
    await studio.write(example("ermac.kata"));
    await expect(page.getByText("Your work is not being kept")).toBeVisible();
    expect(readFileSync(await studio.download("Download my work"), "utf8")).toEqual(example("ermac.kata"));
  });
}
