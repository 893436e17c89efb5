// The measurement that is running, or that ran last.

import { signal } from "@preact/signals";
import { engineModule } from "../engine/assets.ts";
import type { Task } from "../engine/protocol.ts";
import type { Measured, Page } from "../engine/reports.ts";
import { type Problems, asProblems } from "../engine/shown.ts";
import { Team } from "../engine/team.ts";
import type { Progress, Project } from "./project.ts";

/** A bot that learns does so in this many matches, unless more are asked for. It takes seconds, not minutes. */
export const QUICK_TRAINING = 4000;

export interface Findings {
  title: string;
  page: Page | null;
  /** If not, the page is only what had been measured so far, and draws no conclusion. */
  isWhole: boolean;
  errors: Problems[];
  /** The parts that a fix was to leave alone. */
  kept: string[];
  /** Whether a fix on it has been taken up. */
  isAccepted?: boolean;
  /** Stands for the rules that were measured. */
  rules: string;
}

export class Lab {
  readonly running = signal<{ title: string; progress: Progress | null; isStopping: boolean } | null>(null);
  readonly findings = signal<Findings | null>(null);
  readonly isLearningAhead = signal(false);
  readonly #project: Project;
  #learningAhead: Promise<unknown> | undefined;
  #team: Team | undefined;

  constructor(project: Project) {
    this.#project = project;
  }

  get isOutOfDate(): boolean {
    return this.findings.value?.rules !== this.#project.state.rules;
  }

  async measure(title: string, task: Task, { needsQuickBot = false, kept = [] as string[] } = {}): Promise<void> {
    this.#requireIdle();
    const found: Findings = { title, page: null, isWhole: false, errors: [], kept, rules: this.#project.state.rules };
    this.findings.value = found;
    const sketch = (page: Page): void => void (this.findings.value = { ...found, page });
    const failure = (error: unknown): Measured => ({ output: [asProblems(error)] });
    const { page, output = [], fixes = [] } = await this.#run(title, task, needsQuickBot, sketch).catch(failure);
    const errors = output.filter((it) => it.sort === "problems").filter((it) => it.has_errors);
    this.findings.value = { ...found, page: page ?? this.findings.value.page, isWhole: Boolean(page), errors };
    this.#project.print(output);
    if (fixes.length > 0) await this.#project.request("propose", { fixes });
  }

  /** Gives false if it was stopped. */
  async train(bot: string): Promise<boolean> {
    this.#requireIdle();
    const needsQuickBot = bot.endsWith(`:${QUICK_TRAINING}`);
    return (await this.#run("Teaching the bot", { train: bot }, needsQuickBot)).is_trained ?? false;
  }

  /** Learning the game is most of a first verdict's time, and need not wait for the fighter to be finished. */
  learnAhead(): void {
    if (this.running.value || !this.#project.state.game.is_built_in) return;
    this.#learningAhead ??= this.#work({ train_on_system: `learned:${QUICK_TRAINING}` })
      // Whatever needs the bot will teach it again, and show what went wrong.
      .catch(() => undefined)
      .finally(() => ([this.#learningAhead, this.isLearningAhead.value] = [undefined, false]));
  }

  stop(): void {
    if (this.running.value) this.running.value = { ...this.running.value, isStopping: true };
    this.#team?.stop();
  }

  #requireIdle(): void {
    if (this.running.value) throw new Error("The bots are busy. Wait for them, or stop them first.");
  }

  async #run(title: string, task: Task, needsQuickBot: boolean, sketch?: (page: Page) => void): Promise<Measured> {
    this.running.value = { title, progress: null, isStopping: false };
    try {
      if (!needsQuickBot) this.#team?.stop();
      await this.#learningAhead;
      if (this.running.peek()?.isStopping) throw new Error("Stopped.");
      return await this.#work(task, sketch);
    } finally {
      this.running.value = null;
    }
  }

  async #work(task: Task, sketch?: (page: Page) => void): Promise<Measured> {
    this.#team = new Team(await engineModule(), await this.#project.shelves(), (news) => {
      if (news.sort === "write") this.#project.take(news);
      else if (news.sort === "sketch") sketch?.(news.page);
      else if (this.running.value) this.running.value = { ...this.running.value, progress: news };
      else this.isLearningAhead.value = true;
    });
    return this.#team.run(this.#project.state.kept, task);
  }
}
