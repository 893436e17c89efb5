// A link holds a pack, and a system of one's own, as the same .zip files that the command line opens. They come after
// the `#`, so they reach no server: `#system=NAME.ZIP&pack=NAME.ZIP`, with each ZIP in base64.

import type { Files, Shared } from "../engine/protocol.ts";

const PARTS = ["system", "pack"] as const;

export function fromBase64(text: string): Uint8Array {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
}

export function linkFor(shared: Shared): string {
  const parts = PARTS.flatMap((part) => (shared[part] ? [[part, `${shared[part].name}.${shared[part].zip}`]] : []));
  return `${location.href.split("#")[0] ?? ""}#${new URLSearchParams(parts).toString()}`;
}

export const holdsPack = (link: string): boolean => /^\S*#(system|pack)=/.test(link.trim());

export function filesIn(link: string): Files {
  const parts = new URLSearchParams(link.slice(link.indexOf("#") + 1).replace(/\s/g, ""));
  const files = new Map<string, Uint8Array>();
  for (const part of PARTS) {
    const [name, zip = ""] = parts.get(part)?.split(".") ?? [];
    if (name === undefined) continue;
    const stem = name.replace(/[^\p{L}\p{N}-]/gu, "") || part;
    try {
      files.set(files.has(`${stem}.zip`) ? `${stem}-${part}.zip` : `${stem}.zip`, fromBase64(zip));
    } catch {
      throw new Error("This link is damaged. It may have been cut short when it was sent.");
    }
  }
  return files;
}
