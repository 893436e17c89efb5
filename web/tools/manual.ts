import { readFileSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import type { Plugin } from "vite";

const ID = "virtual:manual";
const PROJECT = new URL("../../", import.meta.url);

const read = (path: string): string => readFileSync(new URL(path, PROJECT), "utf8");
const nameOf = (path: string): string => path.replace(/^docs\/|\.md$/g, "").replaceAll("/", "-");

function toHtml(markdown: string, path: string): string {
  const marked = new Marked(gfmHeadingId(), {
    renderer: {
      html: () => "",
      image: () => "",
      link({ href, tokens }) {
        const [words, [file = "", heading = ""]] = [this.parser.parseInline(tokens), href.split("#")];
        if (/^https?:/.test(href)) return `<a href="${href}" rel="noreferrer">${words}</a>`;
        const target = file ? posix.join(posix.dirname(path), file) : path;
        return /^docs\/.*\.md$/.test(target) ? `<a href="#/manual/${nameOf(target)}/${heading}">${words}</a>` : words;
      },
    },
  });
  // What scrolls sideways must be in reach of a keyboard.
  return marked.parse(markdown, { async: false }).replace(/<(pre|table)>/g, '<$1 tabindex="0">');
}

/** `docs/` as HTML, with the README's tables of games and pages for its contents. */
export function manual(): Plugin {
  return {
    name: "manual",
    resolveId: (id) => (id === ID ? `\0${ID}` : null),
    load(id) {
      if (id !== `\0${ID}`) return null;
      const files = readdirSync(new URL("docs", PROJECT), { recursive: true, encoding: "utf8" });
      const paths = files.filter((file) => file.endsWith(".md")).map((file) => `docs/${file.replaceAll("\\", "/")}`);
      const sections = read("README.md").split(/^(?=## )/m);
      const section = (title: string): string => sections.find((it) => it.startsWith(`## ${title}`)) ?? "";
      const contents = [section("The manual").slice(1), section("The games"), section("Credit")].join("\n");
      const pages = [
        ["", toHtml(contents, "README.md")],
        ...paths.map((path) => [nameOf(path), toHtml(read(path), path)]),
      ];
      return `export default ${JSON.stringify(Object.fromEntries(pages))}`;
    },
  };
}
