// Short news at the foot of the page, and explanations in a dialog.

import { signal } from "@preact/signals";
import { type Problems, type Shown, asProblems } from "../engine/shown.ts";

export interface Notice {
  text: string;
  problems?: Problems;
  undo?: () => Promise<void> | void;
}

export const notice = signal<Notice | null>(null);
export const explanation = signal<{ title: string; output: Shown[] } | null>(null);

export function complain(error: unknown): void {
  const problems = asProblems(error);
  notice.value = { text: problems.in_brief[0] ?? "", problems };
}

/** For a click or a key: does the work, and shows whatever goes wrong. */
export function attempt(work: () => Promise<unknown>): void {
  if (notice.peek()?.problems) notice.value = null;
  work().catch(complain);
}

export function explain(title: string, said: string | Shown[]): void {
  explanation.value = { title, output: typeof said === "string" ? [{ sort: "text", text: said }] : said };
}
