// Keeping projects as they change. Only one tab has a project at a time, so neither overwrites the other's work.

import { signal } from "@preact/signals";
import type { Files } from "../engine/protocol.ts";
import { type ProjectRecord, database, filesOf } from "./database.ts";

export interface Saved {
  record: ProjectRecord;
  files: Files;
}

export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36) ?? "";
export const THIS_TAB = newId();

/** The projects that the browser would not store, with the files that it lacks. They last as long as this page. */
export const unsaved = signal<ReadonlyMap<string, Saved & { lacking: string[] }>>(new Map());

const claims = new BroadcastChannel("kumite");

export function whenClaimedElsewhere(listen: (id: string) => void): void {
  claims.onmessage = ({ data }: MessageEvent<string>) => listen(data);
}

export async function listProjects(): Promise<ProjectRecord[]> {
  const stored = await database()
    .then((it) => it.getAll("projects"))
    .catch(() => []);
  const all = [...stored, ...[...unsaved.value.values()].map((it) => it.record)];
  return [...new Map(all.map((it) => [it.id, it])).values()].sort((a, b) => b.changed - a.changed);
}

/** Reads a project, and takes it from any other tab. */
export async function claim(id: string): Promise<Saved | undefined> {
  const held = unsaved.value.get(id);
  if (held) return held;
  const reading = (await database()).transaction(["projects", "files"], "readwrite");
  const [projects, files] = [reading.objectStore("projects"), reading.objectStore("files")];
  const [record, names, contents] = await Promise.all([
    projects.get(id),
    files.getAllKeys(filesOf(id)),
    files.getAll(filesOf(id)),
  ]);
  if (!record) return undefined;
  // With storage full, the project must still open so that it can be downloaded.
  const take = async (): Promise<unknown> => projects.put({ ...record, tab: THIS_TAB });
  await Promise.allSettled([take(), reading.done]);
  claims.postMessage(id);
  return { record, files: new Map(names.map(([, name], at) => [name, contents[at] ?? new Uint8Array()])) };
}

async function write({ record, files }: Saved, names: string[]): Promise<boolean> {
  const writing = (await database()).transaction(["projects", "files"], "readwrite");
  const [projects, stored] = [writing.objectStore("projects"), writing.objectStore("files")];
  const put = async (): Promise<boolean> => {
    if (((await projects.get(record.id))?.tab ?? THIS_TAB) !== THIS_TAB) return false;
    const each = async (name: string): Promise<unknown> => {
      const bytes = files.get(name);
      return bytes ? stored.put(bytes, [record.id, name]) : stored.delete([record.id, name]);
    };
    await Promise.all(names.map(each));
    await projects.put({ ...record, tab: THIS_TAB });
    return true;
  };
  return (await Promise.all([put(), writing.done]))[0];
}

/** Stores the record and the files that have changed. Gives false if another tab has taken the project. */
export async function save(project: Saved, changed: string[]): Promise<boolean> {
  const { id } = project.record;
  const lacking = (): string[] => [...new Set([...(unsaved.value.get(id)?.lacking ?? []), ...changed])];
  const makeRoom = async (): Promise<void> => (await database()).clear("policies");
  try {
    const names = lacking();
    const isOurs = await write(project, names).catch(() => makeRoom().then(() => write(project, names)));
    if (unsaved.value.get(id)?.lacking.every((name) => names.includes(name))) forget(id);
    return isOurs;
  } catch {
    unsaved.value = new Map(unsaved.value).set(id, { ...project, lacking: lacking() });
    return true;
  }
}

function forget(id: string): void {
  unsaved.value = new Map([...unsaved.value].filter(([other]) => other !== id));
}

export async function deleteProject(id: string): Promise<void> {
  forget(id);
  claims.postMessage(id);
  const deleting = (await database()).transaction(["projects", "files"], "readwrite");
  const [projects, files] = [deleting.objectStore("projects"), deleting.objectStore("files")];
  await Promise.all([projects.delete(id), files.delete(filesOf(id)), deleting.done]);
}
