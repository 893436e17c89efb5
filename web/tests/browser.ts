import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));

/** The browser that `CHROMIUM` names, or one on the path, or else Playwright's own. */
export const browserOptions = { executablePath: process.env.CHROMIUM ?? onPath.find((path) => existsSync(path)) };
