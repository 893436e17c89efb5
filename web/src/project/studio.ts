// Which project is open, and going from one to another.

import { signal } from "@preact/signals";
import type { Opening } from "../engine/protocol.ts";
import { complain, explain } from "../ui/notices.ts";
import { Editing } from "./editing.ts";
import { Lab } from "./lab.ts";
import { Project } from "./project.ts";
import { type Saved, claim, listProjects, whenClaimedElsewhere } from "./saving.ts";

/** An open project, with all that works on it. */
export class Studio {
  readonly project: Project;
  readonly editing: Editing;
  readonly lab: Lab;
  /** The fighter whom the person was last concerned with. Each view starts from them. */
  readonly fighter = signal<string | null>(null);

  constructor(project: Project) {
    [this.project, this.editing, this.lab] = [project, new Editing(project, complain), new Lab(project)];
  }

  /** That fighter if they are still there, or else the newest of one's own, or else the first. */
  get chosenFighter(): string {
    const { fighters } = this.project.state.game;
    const chosen = fighters.find((it) => it.name === this.fighter.value) ?? fighters.findLast((it) => it.is_added);
    return (chosen ?? fighters[0])?.name ?? "";
  }

  /** Waits for edits to take hold. Play by older rules than those on the screen would mislead, so mistakes stop it. */
  async requireSoundRules(): Promise<void> {
    await this.editing.settle(this.project.state.own);
    if (this.editing.own?.is_in_play === false) {
      const first = this.editing.own.diagnostics.find((it) => !it.is_warning)?.message ?? "";
      throw new Error(`Your rules have a mistake, which is marked under Make. Mend that first.\n${first}`);
    }
  }

  close(): void {
    this.lab.stop();
    this.project.stop();
  }
}

export const openStudio = signal<Studio | null>(null);

whenClaimedElsewhere((id) => {
  if (openStudio.value?.project.id === id) openStudio.value.project.isElsewhere.value = true;
});

export async function enter(project: Project, { isNew }: { isNew: boolean }): Promise<Studio> {
  await project.keep({ isNew });
  openStudio.value?.close();
  return (openStudio.value = new Studio(project));
}

export async function begin(opening: Opening): Promise<Studio> {
  return enter(await new Project(opening).open(), { isNew: true });
}

/** What was stored can be downloaded even if it no longer opens. */
export class CannotOpen extends Error {
  readonly saved: Saved;

  constructor(cause: unknown, saved: Saved) {
    super("This project cannot be opened.", { cause });
    this.saved = saved;
  }
}

export async function resume(id: string): Promise<Studio> {
  const present = openStudio.peek();
  if (present?.project.id === id && !present.project.isElsewhere.peek()) return present;
  const saved = await claim(id);
  if (!saved) throw new Error("This browser has no such project. To send work to someone, use the link under Share.");
  const project = await new Project({ kept: saved.record.kept }, saved).open().catch((error: unknown) => {
    throw new CannotOpen(error, saved);
  });
  const losses = project.transcript.value.filter((it) => it.sort === "problems" && it.has_errors);
  if (losses.length > 0) explain("Your rules are here, but not all of the play", losses);
  return enter(project, { isNew: false });
}

/** One's own latest project for a built-in game, or a new one. */
export async function studioFor(system: string): Promise<Studio> {
  const latest = (await listProjects()).find((it) => it.system === system && !it.isReceived);
  return latest ? resume(latest.id) : begin({ system });
}
