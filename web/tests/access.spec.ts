import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./studio.ts";

const SCREENS = [
  { colorScheme: "light", viewport: { width: 1280, height: 800 } },
  { colorScheme: "dark", viewport: { width: 360, height: 740 } },
] as const;

for (const screen of SCREENS) {
  test.describe(`${screen.colorScheme}, ${screen.viewport.width} wide`, () => {
    test.use(screen);

    test("every view passes axe, and fits the screen", async ({ studio, page }) => {
      const inspect = async (ready: string) => {
        await expect(page.locator(ready).first()).toBeVisible();
        const { violations } = await new AxeBuilder({ page }).exclude("iframe").options({ iframes: false }).analyze();
        expect(violations.map(({ id, nodes }) => `${ready} ${id}: ${nodes[0]?.html ?? ""}`)).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
          screen.viewport.width,
        );
      };
      await inspect(".games");
      await studio.makeFighter("Zed");
      await inspect(".printed");
      await page.getByRole("radio", { name: "Text" }).check();
      await inspect(".syntax-name");
      await studio.playAs("Zed");
      await inspect(".move");
      await studio.type("sim --all-pairs -n 2", "Tiers depend on the bot");
      await inspect(".console");
      await studio.view("Balance");
      await inspect(".chart svg");
      await studio.view("Share");
      await inspect("iframe");
      await page.getByRole("link", { name: "Manual" }).click();
      await inspect(".manual table");
    });
  });
}

test("a match can be begun and played by keyboard alone", async ({ studio, page }) => {
  const tabTo = async (selector: string) => {
    const isThere = () => page.evaluate((it) => document.activeElement?.matches(it), selector);
    for (let presses = 0; presses < 60 && !(await isThere()); presses++) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
  };
  await expect(studio.button("Play a match")).toBeEnabled();
  await tabTo(".hero .primary");
  await expect(studio.button("Undo")).toBeDisabled();
  await tabTo(".move .face");
  await expect(studio.button("Undo")).toBeEnabled();
  await expect(page.getByRole("region", { name: "Your move" }).getByRole("heading").first()).toBeFocused();
});
