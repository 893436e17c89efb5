import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Studio, example, expect, inProject, test } from "./studio.ts";

test("a link shows what it changes, and leaves one's own work alone", async ({ studio, page, browser, site }) => {
  await studio.makeFighter("Sent");
  await studio.view("Share");
  const link = await page.getByLabel("A link that holds it all").inputValue();

  const friend = new Studio(await browser.newPage());
  await friend.page.goto(site.url);
  await friend.makeFighter("Kept");
  // Storing takes some milliseconds, and only a test could leave within them.
  await friend.page.getByRole("link", { name: "Kumite: all games" }).click();
  await expect(friend.page.getByRole("link", { name: "with Kept" })).toBeVisible();
  await friend.page.goto("about:blank");
  await friend.page.goto(link);
  await expect(friend.page.getByRole("dialog")).toContainText('Adds fighter "Sent"');
  await friend.button("Open it").click();
  await friend.button("Fight").click();
  await expect(friend.page.getByRole("region", { name: "Sent" })).toBeVisible();
  await friend.page.getByRole("link", { name: "Kumite: all games" }).click();
  await friend.page.getByRole("link", { name: "with Kept" }).click();
  await expect(friend.page.getByRole("navigation", { name: "Your pack" })).not.toContainText("Sent");

  await friend.paste(link);
  await friend.button("Add it to my game").click();
  await expect(friend.page.getByRole("navigation", { name: "Your pack" })).toContainText(/Kept.*Sent/);
  await friend.page.goto(link.slice(0, -60));
  await expect(friend.page.getByText(/cut short/)).toBeVisible();
  expect(site.served.filter(({ path }) => path.includes("pack="))).toEqual([]);
});

test("sheets and cards are ready to print", async ({ studio, page }) => {
  await studio.playAtOnce();
  await studio.write(example("ermac.kata"));
  await studio.view("Share");
  await expect(page.frameLocator("iframe").getByRole("cell", { name: "Telekinetic Slam" })).toBeVisible();
  await page.getByRole("radio", { name: "Cards" }).check();
  // One for him, and one for each of his six techniques.
  await expect(page.frameLocator("iframe").getByText("7 cards")).toBeVisible();
  expect(readFileSync(await studio.download("Download the page"), "utf8")).toContain("data:font/ttf;base64,AAEAAA");
});

test("what was stored with a release opens whole", async ({ studio, page, site }) => {
  for (const [file, says] of [
    ["pack-1.zip", "A pack for"],
    ["save-1.json", "A saved match of"],
    ["campaign-1.json", "A campaign of"],
  ] as const) {
    await studio.bringIn(inProject(`tests/fixtures/${file}`));
    await expect(page.getByRole("dialog")).toContainText(says);
    await studio.button("Cancel").click();
  }
  await page.goto(site.url + readFileSync(inProject("tests/fixtures/link-1.txt"), "utf8").trim());
  await expect(page.getByRole("dialog")).toContainText('Adds fighter "Ermac"');
  await studio.button("Cancel").click();

  await page.evaluate(
    async (stored) => {
      const { record, files } = JSON.parse(stored) as { record: { id: string }; files: Record<string, string> };
      const opening = indexedDB.open("kumite");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const writing = opening.result.transaction(["projects", "files"], "readwrite");
      writing.objectStore("projects").put(record);
      for (const [name, text] of Object.entries(files))
        writing.objectStore("files").put(new TextEncoder().encode(text), [record.id, name]);
      await new Promise((resolve) => (writing.oncomplete = resolve));
    },
    readFileSync(inProject("tests/fixtures/project-1.json"), "utf8"),
  );
  await page.reload();
  await page.getByRole("link", { name: "with Ermac" }).click();
  await expect(studio.field("Technique Mind Spike", "Effect")).toHaveValue("2 Dam + Stun");
  await studio.view("Play");
  await expect(studio.log).toContainText("Ermac attacks");
});

test("the one file runs from the disk, with no network", async ({ page, context }) => {
  const studio = new Studio(page);
  await context.setOffline(true);
  await page.goto(pathToFileURL(inProject("web/dist/kumite.html")).href);
  await studio.makeFighter("Zed");
  await expect(page.getByRole("img", { name: /^Card:/ }).first()).toBeVisible();
  await page.reload();
  await studio.type("sim zed goro -n 40", "40 matches of arena");
  await page.getByRole("link", { name: "Manual" }).click();
  await page.getByRole("link", { name: "Cookbook" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(/cookbook/i);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("the site works offline after one visit", async ({ studio, page, site }) => {
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
    site.close();
    await page.reload();
    await studio.makeFighter("Zed");
    await expect(page.getByRole("img", { name: /^Card:/ }).first()).toBeVisible();
    await studio.type("sim zed goro -n 40", "40 matches of arena");
    await studio.view("Balance");
    await expect(page.locator(".chart svg").first()).toBeVisible();
  });
});
