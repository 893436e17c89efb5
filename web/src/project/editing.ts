// Keeping the checks, the forms and the match in step with the files as they are typed.

import { computed, signal } from "@preact/signals";
import type { Checked, Edit } from "../engine/writing.ts";
import type { Project } from "./project.ts";

/** Keys come faster than checks, so a text is checked only once it has stood this long. */
const PAUSE_MILLISECONDS = 200;

export class Editing {
  /** The last check of each file. */
  readonly checked = signal<ReadonlyMap<string, Checked>>(new Map());
  /** A form names a thing by its place, so it must not be used while things are changing places. */
  readonly isRearranging = signal(false);
  readonly #project: Project;
  readonly #report: (error: unknown) => void;
  readonly #unfinished = signal(0);
  readonly #stale = signal<ReadonlySet<string>>(new Set());
  /** Whether the forms say what the text does. */
  readonly isSettled = computed(() => this.#unfinished.value === 0 && this.#stale.value.size === 0);
  #timer: number | undefined;

  constructor(project: Project, report: (error: unknown) => void) {
    [this.#project, this.#report] = [project, report];
  }

  get own(): Checked | undefined {
    return this.checked.value.get(this.#project.state.own);
  }

  type(file: string, text: string): void {
    this.#project.write(file, new TextEncoder().encode(text));
    this.#checkSoon(file);
  }

  async edit(edit: Edit): Promise<void> {
    await this.#counted(async () => {
      await this.#project.request("edit", { edit });
      this.#checkSoon(this.#project.state.own);
    });
  }

  /** Checks what has changed, and any files that are named, without waiting for a pause. */
  async settle(...files: string[]): Promise<void> {
    clearTimeout(this.#timer);
    await this.#counted(async () => {
      const stale = new Set([...this.#stale.peek(), ...files]);
      this.#stale.value = new Set();
      for (const file of stale) {
        const checked = await this.#project.request("check", { file });
        this.checked.value = new Map(this.checked.value).set(file, checked);
      }
    });
  }

  /** Makes a change to the pack of one's own, and gives a way to take it back. */
  async undoable<T>(change: () => Promise<T>): Promise<[result: T, undo: () => Promise<void>]> {
    const { own } = this.#project.state;
    const [before, result] = await this.#rearrange(async () => {
      await this.settle(own);
      return [this.#project.text(own) ?? this.own?.text ?? "", await change()] as const;
    });
    const after = this.#project.text(own);
    const undo = async (): Promise<void> => {
      if (this.#project.text(own) !== after) throw new Error("Your pack has changed since, so that cannot be undone.");
      await this.#rearrange(() => this.type(own, before));
    };
    return [result, undo];
  }

  async #rearrange<T>(change: () => T | Promise<T>): Promise<T> {
    this.isRearranging.value = true;
    try {
      const result = await change();
      await this.settle(this.#project.state.own);
      return result;
    } finally {
      this.isRearranging.value = false;
    }
  }

  #checkSoon(file: string): void {
    this.#stale.value = new Set(this.#stale.value).add(file);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => void this.settle().catch(this.#report), PAUSE_MILLISECONDS);
  }

  async #counted(work: () => Promise<void>): Promise<void> {
    this.#unfinished.value = this.#unfinished.peek() + 1;
    try {
      await work();
    } finally {
      this.#unfinished.value -= 1;
    }
  }
}
