import { expect, test } from "./studio.ts";

test("a match is played by its buttons, with reasons, hints and undo", async ({ studio, page }) => {
  await studio.playAtOnce();
  await studio.type("start baraka goro --seed 1 --first 1", "with seed 1");
  await studio.type("give baraka hand = 2F + 1P + 4G", "Blade Swipe");
  await studio.type("give goro hand = none", "Goro");
  await studio.view("Play");
  await expect(page.getByRole("list", { name: "Baraka’s hand" }).getByRole("listitem")).toHaveCount(7);
  await expect(page.locator(".barred li", { hasText: "Double Kick" })).toContainText("3K");
  await studio.button("Hint").click();
  await expect(page.getByText("The greedy bot would answer")).toBeVisible();

  // Blade Swipe does 5 damage, and Goro has 25 Hits and no cards to defend with.
  const hits = page.getByRole("region", { name: "Goro" }).getByRole("button", { name: /^Hits/ });
  await studio.button(/^Blade Swipe/).click();
  await expect(hits).toContainText("20/25");
  await hits.click();
  await expect(page.getByRole("dialog")).toContainText(/-5\s+= 20/);
  await page.keyboard.press("Escape");
  await studio.button("Undo").click();
  await expect(hits).toContainText("25/25");
});

test("two people at one screen never see each other's hands", async ({ studio, page }) => {
  await studio.playAtOnce();
  await studio.type("start baraka goro --seed 1 --first 1 --bots human,human", "Pass the keyboard");
  await studio.view("Play");
  await expect(page.locator(".card")).toHaveCount(0);
  await studio.button("I am Baraka").click();
  await expect(page.getByRole("list", { name: /hand/ })).toHaveAccessibleName("Baraka’s hand");
  await page.locator(".move .face").first().click();
  await expect(studio.button("I am Goro")).toBeVisible();
  await expect(page.locator(".card")).toHaveCount(0);
  await studio.view("Console");
  await expect(studio.transcript).not.toContainText("Baraka's hand");
});

test("a bot that learns is taught before the match", async ({ studio, page }) => {
  await studio.button("Play Forum RPG").click();
  await studio.button("New match").click();
  await page.getByLabel("Played by").last().selectOption("learned:4000");
  await studio.button("Fight").click();
  await expect(page.getByText("learned:4000 bot")).toBeVisible();
});

test("a game of one's own gets a board and forms, and its files can be edited", async ({ studio, page }) => {
  await page.getByLabel("Its name").fill("Pit Fight");
  await studio.button("Begin").click();
  await expect(page.getByText("Your pack is empty")).toBeVisible();
  await studio.makeFighter("Zed");
  await page.getByRole("radio", { name: "Text" }).check();
  await expect(page.getByLabel("File")).toHaveValue(/^pit-fight\//);
  await studio.playAs("Zed");
  await expect(page.locator(".card.named").first()).toBeVisible();
});

test("the console completes, takes several lines, and keeps a campaign over a reload", async ({ studio, page }) => {
  await studio.button("Play Forum RPG").click();
  await studio.type("abandon", "Abandoned");
  await page.getByLabel("Command").pressSequentially("campa");
  await page.keyboard.press("Tab");
  await expect(page.getByLabel("Command")).toHaveValue("campaign");
  await studio.type("campaign saga.json", "Began saga.json");
  await page.getByLabel("Command").fill('fighter "Ada" {');
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Command")).toHaveValue('fighter "Ada" {\n');
  await page.getByLabel("Command").pressSequentially("class: Fighter }\n");
  await expect(studio.transcript).toContainText("House rule 1 is added");
  await studio.type("campaign add Ada", /Ada +HP/);
  await page.reload();
  await expect(studio.transcript).toContainText(/Opened saga.json[^]*Ada/);
});

test("keywords are explained, and a bot can make a move or finish the match", async ({ studio, page }) => {
  await studio.playAtOnce();
  await studio.type("start baraka goro --seed 1 --first 1", "with seed 1");
  await studio.type("give baraka hand = 2P", "Backhand Punch");
  await studio.view("Play");
  await page.getByText("What the words on these moves mean").click();
  await expect(page.getByRole("listitem").filter({ hasText: /^Stun.*next turn/ })).toBeVisible();
  await studio.button("Move for me").click();
  await expect(studio.button("Undo")).toBeEnabled();
  await studio.button("Let bots finish").click();
  await expect(studio.button("Play again")).toBeVisible();
});
