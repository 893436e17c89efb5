import type { Files } from "../engine/protocol.ts";

/** The browser may be slow to begin reading it. */
const MILLISECONDS_TO_KEEP = 60_000;

export function download(name: string, content: string | Uint8Array): void {
  // With any other type, a page that a stranger wrote could be opened as one of the studio's.
  const blob = new Blob([content.slice()], { type: "application/octet-stream" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), MILLISECONDS_TO_KEEP);
}

export function downloadAll(files: Files): void {
  for (const [name, bytes] of files) download(name, bytes);
}
