// The only place where the engine runs, so that a trap or a runaway script costs one worker and not the page.

import { type Asked, Instance } from "./instance.ts";
import type { FromWorker, Stored, ToWorker } from "./messages.ts";
import { Peers } from "./peers.ts";
import type { Shelf } from "./protocol.ts";

declare const FileReaderSync: new () => { readAsArrayBuffer: (blob: Blob) => ArrayBuffer };

const MILLISECONDS_BETWEEN_REPORTS = 250;

const shelves: Record<Shelf, Map<string, Stored>> = { project: new Map(), incoming: new Map(), policies: new Map() };
let progress = { task: "", played: 0, matches: 0 };
let [begun, nextReport] = [0, 0];
let peers: Peers | null = null;
let instance: Instance | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

function read(stored: Stored | undefined): Uint8Array | undefined {
  try {
    return stored instanceof Blob ? new Uint8Array(new FileReaderSync().readAsArrayBuffer(stored)) : stored;
  } catch {
    // The browser has thrown a trained bot away, so it is trained again.
    return undefined;
  }
}

function answer(asked: Asked, bytes: Uint8Array): Uint8Array | undefined {
  switch (asked.sort) {
    case "list":
      return new TextEncoder().encode(JSON.stringify([...shelves[asked.shelf].keys()]));
    case "read":
      return read(shelves[asked.shelf].get(asked.name));
    case "write":
      shelves[asked.shelf].set(asked.name, bytes);
      send({ ...asked, bytes });
      return;
    case "sketch":
      send(asked);
      return;
    case "begin":
      [progress, begun, nextReport] = [{ task: asked.task, played: 0, matches: asked.matches }, performance.now(), 0];
      break;
    case "played":
      progress.played += asked.matches;
  }
  if (performance.now() >= nextReport) {
    nextReport = performance.now() + MILLISECONDS_BETWEEN_REPORTS;
    send({ sort: "progress", ...progress, seconds: (performance.now() - begun) / 1000 });
  }
  return;
}

async function handle(message: ToWorker): Promise<void> {
  switch (message.sort) {
    case "team":
      peers = new Peers(message.lines);
      break;
    case "start":
      instance = new Instance(message.module, answer, peers);
      break;
    case "shelve":
      shelves[message.shelf] = new Map([...(message.replaces ? [] : shelves[message.shelf]), ...message.files]);
      break;
    case "fonts":
      instance?.takeFonts(message.fonts);
      break;
    case "request":
      send({ sort: "begun" });
      send({ sort: "reply", reply: (await instance?.serve(message.request)) ?? {} });
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  handle(data).catch((error: unknown) => {
    send({ sort: "crash", cause: String(error) });
  });
};
