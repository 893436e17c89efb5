// All that is in one's pack, and the ways to add to it.

import type { JSX } from "preact";
import type { Entry, Form } from "../engine/writing.ts";
import { Button } from "../ui/controls.tsx";
import type { Adding } from "./AddDialog.tsx";

/** An entry, by its place, or the game's options. */
export type Selection = number | "options";

interface Props {
  form: Form;
  selection: Selection | undefined;
  select: (selection: Selection) => void;
  add: (adding: Adding) => void;
}

function hasMistake({ problems, fields, entries }: Entry): boolean {
  return (
    [...problems, ...fields.flatMap((field) => field.problems)].some((it) => !it.is_warning) || entries.some(hasMistake)
  );
}

export function Outline({ form, selection, select, add }: Props): JSX.Element {
  const item = (which: Selection, name: string, about: string, isFaulty = false): JSX.Element => (
    <li>
      <button type="button" aria-current={selection === which} onClick={() => select(which)}>
        <b>{name}</b> <small>{about}</small> {isFaulty && <small class="error">has a mistake</small>}
      </button>
    </li>
  );
  const entry = (it: Entry): JSX.Element => {
    const about = it.is_header
      ? "your pack’s name and credits"
      : it.verb === "declare"
        ? it.kind
        : `${it.verb} ${it.kind}`;
    return item(it.at[0] ?? 0, it.name, about, hasMistake(it));
  };
  return (
    <nav class="outline" aria-label="Your pack">
      <div class="adders">
        <Button does={() => add("fighter")}>+ Fighter</Button>
        <Button does={() => add("rule")}>+ House rule</Button>
        <Button does={() => add("change")}>Change…</Button>
        <Button does={() => add("other")}>Other…</Button>
      </div>
      <ul>
        {form.entries.filter((it) => !it.is_header).map(entry)}
        {form.options.length > 0 && item("options", "Options", "the game’s own switches")}
        {form.entries.filter((it) => it.is_header).map(entry)}
      </ul>
    </nav>
  );
}
