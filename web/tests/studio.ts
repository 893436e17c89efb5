// What the tests share: the site, the command line, and the steps that a person takes.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type Locator, type Page, test as base, expect } from "@playwright/test";
import { type Site, serve } from "./server.ts";

export { expect };

export const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const example = (name: string) => readFileSync(inProject(`tests/examples/${name}`), "utf8");
export const pack = (body: string) => `pack "Stranger" {\n  format: 1\n  system: arena\n}\n${body}\n`;

export class Studio {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  async view(name: string) {
    await this.page.getByRole("navigation", { name: "This game" }).getByRole("link", { name }).click();
  }

  async playAtOnce() {
    await this.button("Play a match").click();
    await expect(this.page.getByRole("region", { name: "Your move" })).toBeVisible();
  }

  async makeFighter(name: string) {
    await this.button("Make a fighter").click();
    await this.page.getByRole("dialog").getByLabel("Name").fill(name);
    await this.button("Create").click();
    await expect(this.page.getByRole("heading", { level: 1 })).toHaveText(name);
  }

  async playAs(name: string) {
    await this.button(`Play as ${name}`).click();
    await expect(this.page.getByRole("region", { name, exact: true })).toBeVisible();
  }

  /** A field of the form for one thing. */
  field(thing: string, name: string): Locator {
    return this.page.getByRole("group", { name: thing, exact: true }).getByLabel(name, { exact: true }).first();
  }

  get editor(): Locator {
    return this.page.getByRole("textbox", { name: /^The text of/ });
  }

  get transcript(): Locator {
    return this.page.getByRole("log", { name: "What the prompt has said" });
  }

  get log(): Locator {
    return this.page.getByRole("log", { name: "What has happened" });
  }

  async write(text: string) {
    await this.view("Make");
    await this.page.getByRole("radio", { name: "Text" }).check();
    await this.editor.fill(text);
  }

  async type(line: string, reply: string | RegExp) {
    await this.view("Console");
    await this.page.getByLabel("Command").fill(line);
    await this.page.keyboard.press("Enter");
    await expect(this.transcript).toContainText(reply);
  }

  async bringIn(...files: string[]) {
    await this.page.locator("input[type=file]").first().setInputFiles(files);
  }

  async paste(text: string) {
    await this.button("Paste").click();
    await this.page.getByRole("dialog").getByRole("textbox").fill(text);
    await this.button("Bring it in").click();
  }

  /** Gives the path of the file. */
  async download(button: string): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    const path = test.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }
}

/** Runs the program that `cargo build` made, or the one that `KUMITE` names. */
export function kumite(...words: string[]): string {
  const cwd = test.info().outputDir;
  mkdirSync(cwd, { recursive: true });
  const env = { ...process.env, KUMITE_HOME: cwd, NO_COLOR: "1" };
  return execFileSync(process.env.KUMITE ?? inProject("target/debug/kumite"), words, {
    cwd,
    env,
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** Each test starts on the first screen, and fails if the page throws or is stopped from doing something. */
export const test = base.extend<{ site: Site; studio: Studio }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern.
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    site.close();
  },
  studio: async ({ page, site }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
    await page.goto(site.url);
    await use(new Studio(page));
    expect(errors).toEqual([]);
  },
});
