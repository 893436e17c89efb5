// What passes between the page and a worker.

import type { Lines } from "./peers.ts";
import type { Reply, Shelf } from "./protocol.ts";
import type { Page } from "./reports.ts";

/** A trained bot is large, so it is handed over as a blob and read only if it is wanted. */
export type Stored = Uint8Array | Blob;

export type ToWorker =
  | { sort: "start"; module: WebAssembly.Module }
  | { sort: "shelve"; shelf: Shelf; files: ReadonlyMap<string, Stored>; replaces: boolean }
  | { sort: "fonts"; fonts: Uint8Array[] }
  | { sort: "team"; lines: Lines }
  | { sort: "request"; request: string };

/** What a worker says in the middle of a request. */
export type News =
  | { sort: "write"; shelf: Shelf; name: string; bytes: Uint8Array }
  | { sort: "progress"; task: string; played: number; matches: number; seconds: number }
  | { sort: "sketch"; page: Page };

export type FromWorker = News | { sort: "begun" } | { sort: "reply"; reply: Reply } | { sort: "crash"; cause: string };

/** Whether WebAssembly can wait for a promise, which workers need in order to swap results. */
export const canSuspend = "Suspending" in WebAssembly;
