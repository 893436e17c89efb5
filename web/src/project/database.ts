// The browser's own storage. A project is a record and its files; trained bots are only a cache.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

export interface ProjectRecord {
  id: string;
  system: string;
  title: string;
  /** The fighters that its packs add. */
  fighters: string[];
  /** Whether it came from a link or a file, and was not begun here. */
  isReceived: boolean;
  changed: number;
  kept: string;
  /** The one tab that may write to it. */
  tab: string;
}

interface Schema extends DBSchema {
  projects: { key: string; value: ProjectRecord };
  /** By project and name. */
  files: { key: [string, string]; value: Uint8Array };
  policies: { key: string; value: { name: string; blob: Blob; used: number } };
}

/** Raise it only with an upgrade that keeps all that was stored. `tests/fixtures` has a project of each. */
const VERSION = 1;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

export async function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>("kumite", VERSION, {
    upgrade(created) {
      created.createObjectStore("projects", { keyPath: "id" });
      created.createObjectStore("files");
      created.createObjectStore("policies", { keyPath: "name" });
    },
    terminated: () => (opening = undefined),
  });
  return opening;
}

export const filesOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);
