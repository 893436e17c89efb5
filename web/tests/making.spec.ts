import type { Locator } from "@playwright/test";
import { example, expect, inProject, test } from "./studio.ts";

test("the form, the text, the card and the match stay in step", async ({ studio, page }) => {
  await studio.playAtOnce();
  await studio.write(example("ermac.kata"));
  await studio.type("start ermac goro --seed 1 --first 1", "with seed 1");
  await studio.type("give ermac hand = 1F + 1P + 5G", "Mind Spike");
  await studio.view("Make");
  await page.getByRole("radio", { name: "Both" }).check();

  const effect = studio.field("Technique Mind Spike", "Effect");
  await effect.fill("");
  await effect.pressSequentially("9 Dam + Unbl");
  await expect(page.getByRole("option", { name: /^Unblockable \w+/ })).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(studio.editor).toContainText("| 9 Dam + Unblockable");
  await expect(studio.editor).toContainText("// A homebrew fighter.");
  await expect(page.getByRole("img", { name: /^Card:/ }).first()).toHaveAccessibleName(/Mind Spike.*9 Dam/);

  await studio.view("Play");
  await expect(studio.button(/^Mind Spike/)).toContainText("9 Dam + Unblockable");
  await studio.write(example("ermac.kata").replace("Outworld Legion of Souls", "Typed in the text"));
  await page.getByRole("radio", { name: "Form" }).check();
  await expect(studio.field("Fighter Ermac", "Title")).toHaveValue("Typed in the text");
});

test("a mistake shows at its field, and a removal can be undone", async ({ studio, page }) => {
  await studio.makeFighter("Zed");
  await studio.button("+ Add technique").click();
  await studio.field("Technique New Technique", "Effect").fill("2 Dam + Stunn");
  await expect(page.getByRole("group", { name: "Technique New Technique" })).toContainText("did you mean Stun?");
  await studio.button("Play as Zed").click();
  await expect(page.getByRole("alert")).toContainText("Your rules have a mistake");
  await studio.button("Remove New Technique").click();
  await expect(page.getByText("· in play")).toBeVisible();
  await studio.button("Undo").click();
  await expect(studio.field("Technique New Technique", "Effect")).toHaveValue("2 Dam + Stunn");
});

test("a slip is mended, and a sentence moved to where it works, in one press each", async ({ studio, page }) => {
  await studio.makeFighter("Zed");
  await studio.button("+ Add technique").click();
  const [effect, rule] = ["Effect", "Rule"].map((name) => studio.field("Technique New Technique", name)) as [
    Locator,
    Locator,
  ];
  await expect(effect).not.toHaveValue("");
  await effect.fill("2 Dam + Stunn");
  await page.keyboard.press("Escape");
  await studio.button("Use Stun").click();
  await expect(effect).toHaveValue("2 Dam + Stun");
  await effect.fill("2 Dam and the opponent skips their next turn");
  await page.keyboard.press("Escape");
  await studio.button("Make it a rule").click();
  await expect(effect).toHaveValue("2 Dam");
  await expect(rule).toHaveValue("the opponent skips their next turn");
  await expect(page.getByText("· in play")).toBeVisible();
  await studio.button("Add a rule to Energy Wave").click();
  await expect(studio.field("Technique Energy Wave", "Rule")).toBeFocused();
  await studio.field("Technique Take Down", "Effect").fill("2 Dam + Poison + KD");
  await page.keyboard.press("Escape");
  await studio.button("Start from the example rule").click();
  await expect(studio.field("Technique Take Down", "Effect")).toHaveValue("2 Dam + KD");
  await expect(studio.field("Technique Take Down", "Rule")).toHaveValue(/^the foe loses 1 Hits/);
  await expect(page.getByText("· in play")).toBeVisible();
});

test("removing one move straight after another takes the two that were pressed", async ({ studio, page }) => {
  await studio.makeFighter("Zed");
  await studio.button("Remove Back Breaker").click();
  await studio.button("Remove Gotcha Grab").click();
  await expect(page.getByText("Removed Gotcha Grab.")).toBeVisible();
  await expect(page.getByRole("group", { name: /Back Breaker|Gotcha Grab/ })).toHaveCount(0);
  await expect(page.getByRole("group", { name: /Energy Wave|Ground Smash/ })).toHaveCount(2);
});

test("a new fighter has no warnings, and a doubt about a change can be waved away", async ({ studio, page }) => {
  await studio.makeFighter("Zed");
  await expect(page.getByText("No mistakes")).toBeVisible();
  await studio.field("Technique Energy Wave", "Effect").fill("9 Dam");
  await expect(page.getByRole("group", { name: "Technique Energy Wave" })).toContainText("too strong for its price");
  await page.keyboard.press("Escape");
  await studio.button("I mean it").click();
  await expect(page.getByText("No mistakes")).toBeVisible();
});

test("the cards are those of whoever is chosen", async ({ studio, page }) => {
  await studio.makeFighter("Zed");
  await studio.button("+ Fighter").click();
  await page.getByRole("dialog").getByLabel("Name").fill("Ada");
  await studio.button("Create").click();
  await expect(page.getByRole("img", { name: /^Card: Ada/ })).toBeVisible();
  await studio.button("Zed fighter").click();
  await expect(page.getByRole("img", { name: /^Card: Zed/ })).toBeVisible();
});

test("a house rule is a sentence, and applies to the match in progress", async ({ studio, page }) => {
  await studio.playAtOnce();
  await studio.view("Make");
  await studio.button("+ House rule").click();
  await page.getByRole("dialog").getByLabel("Name").fill("Attrition");
  await studio.button("Create").click();
  await studio.field("Rule Attrition", "Rule").fill("at the start of your turn, lose 50 Hits");
  await studio.type("auto 12", /Hits \d+ → 0|Hits \d+ → -/);
});

test("the editor colours and completes", async ({ studio, page }) => {
  await studio.playAtOnce();
  await studio.write(`${example("ermac.kata")}\nset fini`);
  await expect(page.locator(".syntax-comment").first()).toHaveText("// A homebrew fighter.");
  await page.keyboard.press("Control+End");
  await page.keyboard.press("Control+Space");
  await page.getByRole("option", { name: "finish_at" }).click();
  await expect(studio.editor).toContainText("set finish_at");
});

test("spreadsheets come in as files, by dropping and by pasting", async ({ studio, page }) => {
  await studio.makeFighter("Zed");
  await studio.paste("fighter\tname\tcost\teffect\nPasted Pat\tPoke\t1P\t1 Dam\n");
  const outline = page.getByRole("navigation", { name: "Your pack" });
  await expect(outline).toContainText("Pasted Pat");
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(["fighter;name;cost;effect\r\nDropped Dee;Jab;1P;2 Dam\r\n"], "dee.csv"));
    return dropped;
  });
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(outline).toContainText("Dropped Dee");
  await studio.bringIn(inProject("tests/examples/fighters.csv"));
  await expect(outline).toContainText(example("fighters.csv").split("\n")[1]?.split(",")[0] ?? "?");
});

test("a status that is not there yet can be created from the mistake", async ({ studio, page }) => {
  await studio.makeFighter("Zed");
  await studio.field("Technique Energy Wave", "Effect").fill("1 Dam + Inflict Swarmed");
  await page.keyboard.press("Escape");
  await studio.button("Create the status Swarmed").click();
  const example = /"(.*)"/.exec((await page.getByText("as a rulebook would say it").textContent()) ?? "")?.[1] ?? "";
  await studio.field("Status Swarmed", "Rule").fill(example);
  await page.getByRole("radio", { name: "Both" }).check();
  await expect(studio.editor).toContainText("rule: at the start of your turn, lose 1 Hits");
  await expect(page.getByText("· in play")).toBeVisible();
});
