// Bots that have been trained. Losing one costs only the time to train it again, so failures pass in silence.

import { database } from "./database.ts";

const MOST_BYTES = 128 << 20;

const known = new Map<string, Blob>();
let loading: Promise<void> | undefined;

async function load(): Promise<void> {
  const stored = await database();
  let bytes = 0;
  for (const { name, blob } of (await stored.getAll("policies")).sort((a, b) => b.used - a.used)) {
    bytes += blob.size;
    if (bytes <= MOST_BYTES) known.set(name, blob);
    else await stored.delete("policies", name);
  }
}

export async function policies(): Promise<ReadonlyMap<string, Blob>> {
  await (loading ??= load().catch(() => undefined));
  return known;
}

export function keepPolicy(name: string, bytes: Uint8Array): void {
  const blob = new Blob([bytes.slice()]);
  known.set(name, blob);
  database()
    .then((stored) => stored.put("policies", { name, blob, used: Date.now() }))
    .catch(() => undefined);
}
