import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { goAndAsk } from "../balance/questions.ts";
import type { Checked, Edit, Entry, Field } from "../engine/writing.ts";
import { playAtOnce } from "../play/starting.ts";
import type { Studio } from "../project/studio.ts";
import { BringIn } from "../share/BringIn.tsx";
import { Button, Switch } from "../ui/controls.tsx";
import { complain, explain } from "../ui/notices.ts";
import { go, linkTo } from "../ui/route.ts";
import { AddDialog, type Adding } from "./AddDialog.tsx";
import { Cards } from "./Cards.tsx";
import { EntryForm } from "./EntryForm.tsx";
import { FieldInput } from "./FieldInput.tsx";
import { Outline, type Selection } from "./Outline.tsx";
import { AddToPack } from "./Remarks.tsx";
import { TextPane } from "./TextPane.tsx";

/** Set by the first screen, so that this one opens by asking for a name. */
export const wantsNewFighter = signal(false);

const MODES = [
  ["form", "Form"],
  ["text", "Text"],
  ["both", "Both"],
] as const;
const mode = signal<(typeof MODES)[number][0]>("form");

function Standing({ checked: { diagnostics, report, is_in_play } }: { checked: Checked }): JSX.Element {
  const errors = diagnostics.filter((it) => !it.is_warning).length;
  const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;
  const words =
    errors > 0
      ? count(errors, "mistake")
      : diagnostics.length > 0
        ? count(diagnostics.length, "warning")
        : "No mistakes";
  return (
    <p class={`standing ${errors > 0 ? "error" : ""}`} role="status">
      {report ? (
        <button type="button" class="link" onClick={() => explain("What the check found", [report])}>
          {words}
        </button>
      ) : (
        words
      )}
      {is_in_play ? " · in play" : " · the game keeps your last good rules"}
    </p>
  );
}

function NextSteps({ studio, entry }: { studio: Studio; entry: Entry | undefined }): JSX.Element {
  const { id } = studio.project;
  const isFighter = entry?.kind === "fighter" && entry.verb !== "remove";
  const play = async (): Promise<void> => {
    const { board } = studio.project.state;
    const isUnderWay =
      board && !board.verdict && (!isFighter || board.fighters.some((it) => it.name === entry.name && it.bot === null));
    if (!isUnderWay) await playAtOnce(studio);
    go(id, "play");
  };
  return (
    <div class="row">
      <Button look="primary" does={play}>
        {isFighter ? `Play as ${entry.name}` : "Try it in a match"}
      </Button>
      <Button does={() => goAndAsk(studio, isFighter ? "judge" : "compare")}>
        {isFighter ? "Is it fair?" : "What does it change?"}
      </Button>
      <a class="button" href={linkTo(id, "share")}>
        Print and share
      </a>
    </div>
  );
}

function Options({ studio, options }: { studio: Studio; options: Field[] }): JSX.Element {
  return (
    <div class="fields options">
      {options.map((field) => (
        <FieldInput
          key={field.name}
          studio={studio}
          field={field}
          showsHelp
          edit={([value = ""]) => ({ sort: "option", name: field.name, value })}
        />
      ))}
    </div>
  );
}

export function Make({ studio }: { studio: Studio }): JSX.Element {
  const { project, editing } = studio;
  const [[chosen, select], [focused, setFocused]] = [
    useState<Selection | undefined>(undefined),
    useState<number[]>([]),
  ];
  const [adding, setAdding] = useState<Adding | null>(wantsNewFighter.peek() ? "fighter" : null);
  useEffect(() => {
    wantsNewFighter.value = false;
    editing.settle(project.state.own).catch(complain);
  }, [project.state.own]);

  const [checked, form] = [editing.own, editing.own?.form];
  const things = form?.entries.filter((it) => !it.is_header) ?? [];
  const usual = things.find((it) => it.kind === "fighter" && it.name === studio.fighter.peek()) ?? things.at(-1);
  const entry = chosen === "options" ? undefined : (form?.entries[chosen ?? -1] ?? usual);
  useEffect(() => {
    if (entry) select(entry.at[0]);
    if (entry?.kind === "fighter") studio.fighter.value = entry.name;
  }, [entry?.kind, entry?.name]);
  if (!checked) return <p class="loading">Reading your pack…</p>;
  if (!form) {
    return (
      <div class="stack">
        <h1>This pack is too large for forms</h1>
        <Standing checked={checked} />
        <TextPane studio={studio} />
      </div>
    );
  }

  const add = async (edit: Edit): Promise<void> => {
    await editing.edit(edit);
    await editing.settle();
    setAdding(null);
    select((editing.own?.form?.entries.length ?? 1) - 1);
    if (edit.sort === "add" && edit.kind === "fighter") studio.lab.learnAhead();
  };
  const forms =
    chosen === "options" ? (
      <Options studio={studio} options={form.options} />
    ) : entry ? (
      <EntryForm key={`${form.entries.length} ${entry.at.join()}`} studio={studio} entry={entry} onFocus={setFocused} />
    ) : (
      <div class="centred">
        <h2>Your pack is empty</h2>
        <p>A fighter starts as a copy of one that works, so you can play them at once and change a little at a time.</p>
        <Button look="primary" does={() => setAdding("fighter")}>
          Make a fighter
        </Button>
      </div>
    );
  return (
    <div class={`make ${mode.value}`}>
      <div class="row between toolbar">
        <h1>{chosen === "options" ? "Options" : (entry?.name ?? "Make")}</h1>
        <NextSteps studio={studio} entry={entry} />
      </div>
      <Outline form={form} selection={chosen === "options" ? chosen : entry?.at[0]} select={select} add={setAdding} />
      <div class="work">
        <div class="row between">
          <Switch label="How to edit" value={mode.value} onChange={(it) => (mode.value = it)} choices={MODES} />
          <Standing checked={checked} />
        </div>
        <div class="panes">
          {mode.value !== "text" && (
            <section class="panel" aria-label="Form" inert={editing.isRearranging.value}>
              <AddToPack.Provider value={add}>{forms}</AddToPack.Provider>
            </section>
          )}
          {mode.value !== "form" && <TextPane studio={studio} />}
        </div>
        {studio.lab.isLearningAhead.value && <p class="hint">Meanwhile, the bots are learning the game.</p>}
        <BringIn />
      </div>
      {entry && <Cards studio={studio} entry={entry} shown={entry.entries[focused[1] ?? -1]?.name ?? entry.name} />}
      {adding && <AddDialog adding={adding} form={form} add={add} onClose={() => setAdding(null)} />}
    </div>
  );
}
