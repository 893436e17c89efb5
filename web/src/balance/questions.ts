// What can be asked of the bots, each as the command that the prompt would take.

import { signal } from "@preact/signals";
import type { Task } from "../engine/protocol.ts";
import { QUICK_TRAINING } from "../project/lab.ts";
import type { Studio } from "../project/studio.ts";
import { go } from "../ui/route.ts";

export type Question = "judge" | "explain" | "tune" | "roster" | "compare";

/** A thorough answer is the command line's. A quick one trains less, explains casual play, and hunts for no plans as it tunes. */
export const effort = signal<"quick" | "thorough">("quick");
export const seed = signal("");

function plan(
  question: Question,
  fighter: string,
  casualBot: string,
): [title: string, words: string[], quickly: string[]] {
  const [train, casual] = [
    ["--train", String(QUICK_TRAINING)],
    ["--bots", casualBot],
  ];
  switch (question) {
    case "judge":
      return [`Is ${fighter} fair?`, ["judge", fighter], train];
    case "explain":
      return [`What makes ${fighter} win or lose?`, ["explain", fighter], casual];
    case "tune":
      return [`The smallest fix for ${fighter}`, ["tune", fighter, "--both"], [...casual, ...train]];
    case "roster":
      return ["Everyone against everyone", ["sim", "--all-pairs"], []];
    case "compare":
      return ["What your changes do", ["compare", "--all-pairs"], []];
  }
}

/** `kept` are moves or fields that a fix must leave alone. */
export async function ask(studio: Studio, question: Question, kept: string[] = []): Promise<void> {
  await studio.requireSoundRules();
  const [title, command, quickly] = plan(question, studio.chosenFighter, studio.project.state.game.usual_bot);
  const words = [
    ...command,
    ...kept.map((part) => `--keep=${part}`),
    ...(effort.value === "quick" ? quickly : []),
    ...(seed.value.trim() ? ["--seed", seed.value.trim()] : []),
  ];
  const task: Task = question === "compare" ? { words_without_own: words } : { words };
  await studio.lab.measure(title, task, { needsQuickBot: words.includes("--train"), kept });
}

/** For a button in another view. */
export async function goAndAsk(studio: Studio, question: Question): Promise<void> {
  await studio.requireSoundRules();
  go(studio.project.id, "balance");
  await ask(studio, question);
}
