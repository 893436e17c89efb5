// Whatever comes from outside: a link, a dropped file or folder, or pasted text. Nothing here replaces one's own work.

import { effect, signal } from "@preact/signals";
import type { Files } from "../engine/protocol.ts";
import { type Problems, asProblems } from "../engine/shown.ts";
import { Project } from "../project/project.ts";
import { type Studio, openStudio } from "../project/studio.ts";
import { attempt, explain, notice } from "../ui/notices.ts";
import { go, hash, route } from "../ui/route.ts";
import { filesIn, holdsPack } from "./link.ts";

const MOST_BYTES = 256 << 20;
const MOST_FILES = 20_000;

export interface Guest {
  files: Files;
  isFromLink: boolean;
  /** It has a worker of its own, and is stored only if it is accepted. */
  project: Project;
  /** The open game, if this could be added to it. */
  host: Studio | null;
  /** Null until it has been read. */
  found: { changes: string[] | null; problems: Problems[] } | null;
}

export const guest = signal<Guest | null>(null);

export async function addToGame({ project, editing }: Studio, files: Files): Promise<void> {
  const before = project.text(project.state.own);
  const [{ summary, warnings }, undo] = await editing.undoable(() => project.request("take_in", {}, files));
  const isInOwnPack = project.text(project.state.own) !== before;
  notice.value = { text: summary, undo: isInOwnPack ? undo : undefined };
  if (warnings) explain("Some of it needs a look", [warnings]);
  go(project.id, "make");
}

async function read(project: Project, files: Files): Promise<Guest["found"]> {
  try {
    await project.open(files);
    const problems = project.transcript.value.filter((it) => it.sort === "problems");
    return { changes: (await project.request("share", {})).changes, problems };
  } catch (error) {
    return { changes: null, problems: [asProblems(error)] };
  }
}

export async function bringIn(files: Files, isFromLink = false): Promise<void> {
  const studio =
    route.peek().sort === "project" && !openStudio.peek()?.project.isElsewhere.peek() ? openStudio.peek() : null;
  // What cannot be read is explained in the dialog.
  const arrival = await studio?.project.request("identify", {}, files).catch(() => null);
  if (studio && (arrival === "table" || arrival === "rules")) return addToGame(studio, files);
  guest.peek()?.project.stop();
  const arriving: Guest = {
    files,
    isFromLink,
    project: new Project({ arrivals: {} }),
    host: arrival === "pack" ? studio : null,
    found: null,
  };
  guest.value = arriving;
  const found = await read(arriving.project, files);
  if (guest.peek() === arriving) guest.value = { ...arriving, found };
}

export async function bringInText(text: string): Promise<void> {
  if (holdsPack(text)) return bringIn(filesIn(text), true);
  return bringIn(new Map([["pasted text", new TextEncoder().encode(text)]]));
}

export async function readFiles(picked: [path: string, file: File][]): Promise<Files> {
  if (picked.length > MOST_FILES || picked.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error(`That is too large to bring in. The limit is ${MOST_BYTES >> 20} MiB, in ${MOST_FILES} files.`);
  }
  const read = picked.map(
    async ([path, file]) => [path.normalize(), new Uint8Array(await file.arrayBuffer())] as const,
  );
  return new Map(await Promise.all(read));
}

export async function bringInFiles(picked: [path: string, file: File][]): Promise<void> {
  if (picked.length > 0) await bringIn(await readFiles(picked));
}

async function collect(entry: FileSystemEntry, into: [string, File][]): Promise<void> {
  if (entry.name.startsWith(".") || into.length > MOST_FILES) return;
  if (entry.isFile) {
    into.push([
      entry.fullPath.slice(1),
      await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    ]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const more = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await more(); entries.length > 0; entries = await more()) {
    for (const inner of entries) await collect(inner, into);
  }
}

async function bringInTransfer({ items, files }: DataTransfer): Promise<void> {
  const folders = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry?.isDirectory);
  const picked = [...files]
    .filter((file) => !folders.some((it) => it?.name === file.name))
    .map((file): [string, File] => [file.name, file]);
  for (const folder of folders) if (folder) await collect(folder, picked);
  await bringInFiles(picked);
}

export function listenForArrivals(): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  const drop = (event: DragEvent): void => {
    const { dataTransfer } = event;
    if (!dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(() => bringInTransfer(dataTransfer));
  };
  // Before the editor, which would take a file for text to insert.
  addEventListener("drop", drop, { capture: true });
  addEventListener("paste", ({ target, clipboardData }) => {
    if (!clipboardData || (target instanceof Element && target.closest("input, textarea, [contenteditable]"))) return;
    // Cells that are copied from a spreadsheet come with a picture of them too.
    const text = clipboardData.getData("text/plain");
    attempt(() => (text.trim() ? bringInText(text) : bringInTransfer(clipboardData)));
  });
  let lastPlace = "#/";
  effect(() => {
    const link = hash.value;
    if (!holdsPack(link)) return void (lastPlace = link);
    history.replaceState(null, "", lastPlace || "#/");
    hash.value = lastPlace;
    attempt(async () => bringIn(filesIn(link), true));
  });
}
