import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, pack, test } from "./studio.ts";

const MARKUP = "<img src=stray.png onerror=document.title=1><script>document.title=1</script>";

test("a stranger's words stay text everywhere, and fetch nothing", async ({ studio, page, site }) => {
  await studio.paste(
    pack(`fighter "${MARKUP}" {
      like: Goro
      about: ${MARKUP}
      technique "</text></svg>${MARKUP}" {
        cost: 1P
        effect: 1 Dam
      }
      on turn_start(me) { say("${MARKUP}"); }
    }`),
  );
  await expect(page.getByRole("dialog", { name: /^Open/ })).toContainText(MARKUP);
  await studio.button("Open it").click();
  await studio.button("Fight").click();
  await expect(page.getByRole("heading", { name: MARKUP }).first()).toBeVisible();
  await studio.view("Make");
  await expect(page.locator(".printed svg").first()).toContainText("<img");
  await studio.type("sim -n 20", "20 matches");
  await studio.view("Balance");
  await expect(page.locator(".chart svg").first()).toContainText("<img");
  await studio.view("Share");
  await expect(page.frameLocator("iframe").getByText(MARKUP).first()).toBeVisible();
  await expect(page.locator("body img, body script")).toHaveCount(0);
  await expect(page).toHaveTitle("Share · Kumite");
  expect(site.served.filter(({ path }) => path.includes("stray"))).toEqual([]);
});

const RUNAWAYS = [
  ["loop { }", "a script ran too long"],
  ['raise("turn_start", me);', /events|too deep/],
  ["let all = []; loop { all.push([1, 2, 3, 4, 5, 6, 7, 8]); }", /too (large|much|long)/],
] as const;

for (const [script, error] of RUNAWAYS) {
  test(`a runaway script is an error: ${script}`, async ({ studio, page }) => {
    await studio.paste(pack(`rule "Trap" { on turn_start(me) { ${script} } }`));
    await studio.button("Open it").click();
    await studio.button("Fight").click();
    await expect(page.getByRole("alert")).toContainText(error);
    await studio.type("roll 1d1 + 41", "42");
  });
}

test("so is one that calls itself for ever, in play and in a simulation", async ({ studio, page }) => {
  const files = {
    "deep/pack.kata": pack('rule "Trap" { on turn_start(me) { dive::down(1); } }'),
    "deep/dive.rhai": "fn down(n) { [n].map(|it| down(it + 1) + 1)[0] }",
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(test.info().outputPath(name)), { recursive: true });
    writeFileSync(test.info().outputPath(name), text);
  }
  await page.locator("input[type=file]").last().setInputFiles(test.info().outputPath("deep"));
  await studio.button("Open it").click();
  await studio.button("Fight").click();
  await expect(page.getByRole("alert")).toContainText(/too deep|too many/);
  await studio.type("sim goro baraka -n 2", /A match failed[^]*(too deep|too many)/);
});
