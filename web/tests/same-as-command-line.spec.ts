import { readFileSync, writeFileSync } from "node:fs";
import { example, expect, kumite, test } from "./studio.ts";

const MATCHES = [
  ["Mortal Kombat Arena", "arena"],
  ["Mortal Konquest Tournament Edition", "konquest"],
  ["Mortal Combat System for d20", "mcs"],
  ["Kingdom Come", "kingdom-come"],
  ["Forum RPG", "forum-rpg"],
] as const;

for (const [title, system] of MATCHES) {
  test(`a seed gives the same match and the same figures in ${system}`, async ({ studio, page }) => {
    const listed = JSON.parse(kumite("list", system, "fighter", "--json")) as { name: string }[];
    const fighters = listed.slice(0, 2).map((it) => it.name);
    await studio.button(`Play ${title}`).click();
    await studio.button("New match").click();
    await page.getByLabel("Played by").first().selectOption("random");
    await page.getByLabel("Seed").fill("7");
    await studio.button("Fight").click();
    await studio.button("Skip to the end").click();
    await expect(studio.button("Play again")).toBeVisible();
    const played = kumite("play", system, ...fighters, "--bots", "random,greedy", "--seed", "7", "--json");
    expect(await studio.log.locator("p").allTextContents()).toEqual((JSON.parse(played) as { log: string[] }).log);

    const flags = ["-n", "70", "--bots", "learned:100,greedy", "--seed", "7"];
    await studio.type(["sim", ...fighters, ...flags].join(" "), "Tiers depend on the bot");
    expect(await studio.transcript.textContent()).toContain(kumite("sim", system, ...fighters, ...flags));
  });
}

test("so do a verdict and a report's page, with workers that swap results or with one alone", async ({
  studio,
  page,
}) => {
  const line = ["judge", "goro", "-n", "2", "--train", "200", "--seed", "3"];
  const expected = kumite("judge", "arena", ...line.slice(1), "--html", "expected.html");
  await studio.playAtOnce();
  await studio.type([...line, "--html", "goro.html"].join(" "), "Wrote goro.html");
  expect(await studio.transcript.textContent()).toContain(expected);
  await studio.view("Share");
  await page.getByText("All the files").click();
  const [written, printed] = [await studio.download("goro.html"), test.info().outputPath("expected.html")];
  expect(readFileSync(written, "utf8")).toEqual(readFileSync(printed, "utf8"));

  await page.addInitScript(() => Reflect.deleteProperty(WebAssembly, "Suspending"));
  await page.reload();
  await studio.type("sim goro baraka -n 90 --seed 3", "Tiers depend on the bot");
  expect(await studio.transcript.textContent()).toContain(
    kumite("sim", "arena", "goro", "baraka", "-n", "90", "--seed", "3"),
  );
});

test("a mistake gets the same error", async ({ studio, page }) => {
  const text = example("ermac.kata").replace("Stun", "Stunn");
  kumite("--version");
  writeFileSync(test.info().outputPath("my-arena.kata"), text);
  await studio.playAtOnce();
  await studio.write(text);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("Stunn");
  const shown = await page.locator(".text-pane .output").textContent();
  expect(shown).toContain("did you mean `Stun`?");
  expect(() => kumite("check", "my-arena.kata")).toThrow(shown ?? "");
});

test("the command line opens a pack and a save from the studio", async ({ studio }) => {
  await studio.makeFighter("Zoë");
  await studio.playAs("Zoë");
  await studio.type("auto 3", "Zoë");
  await studio.type("set finish_at = 3", "House rule 1");
  await studio.view("Share");
  const changes = kumite("diff", await studio.download("Download the pack"));
  expect(changes).toMatch(/Zoë[^]*finish_at|finish_at[^]*Zoë/);
  expect(kumite("replay", await studio.download("Download the match"))).toContain("Zoë");
});
