// One field of a form, as its declaration describes it.

import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { Edit, Field, Offer } from "../engine/writing.ts";
import type { Studio } from "../project/studio.ts";
import { capitalised } from "../ui/controls.tsx";
import { attempt } from "../ui/notices.ts";
import { Input } from "./Input.tsx";
import { Remarks } from "./Remarks.tsx";

interface Props {
  studio: Studio;
  field: Field;
  /** The kind of thing that it is a field of, if words can be suggested for it. */
  kind?: string;
  edit: (values: string[]) => Edit;
  showsHelp: boolean;
}

export function FieldInput({ studio: { project, editing }, field, kind, edit, showsHelp }: Props): JSX.Element {
  // The text comes back tidied and a moment late, so what is being typed is held here until the field is left.
  const [[typed, setTyped], [isFocused, setFocused], id] = [useState<string[] | null>(null), useState(false), useId()];
  const isSettled = editing.isSettled.value;
  useEffect(() => {
    if (isSettled && !isFocused) setTyped(null);
  }, [isSettled, isFocused]);

  const values = typed ?? (field.values.length > 0 ? field.values : [""]);
  const change = (at: number, value: string): void => {
    const changed = Object.assign([...values], { [at]: value });
    setTyped(changed);
    attempt(() => editing.edit(edit(changed)));
  };
  const suggest =
    kind && !field.is_number
      ? (text: string): Promise<Offer> => project.request("suggest", { kind, field: field.name, typed: text })
      : undefined;
  const lines = field.is_list && values.at(-1) !== "" && (isFocused || showsHelp) ? [...values, ""] : values;
  const line = (value: string, at: number): JSX.Element => {
    const blank = at > 0 ? "another…" : field.values.length > 0 ? "" : (field.otherwise ?? "");
    const attributes = {
      "aria-label": at > 0 ? `${capitalised(field.name)} ${at + 1}` : undefined,
      "aria-describedby": `${id}-help ${id}-remarks`,
      "aria-invalid": field.problems.some((it) => !it.is_warning),
    };
    if (!field.choices?.length) {
      return (
        <Input
          id={`${id}-${at}`}
          value={value}
          onChange={(it) => change(at, it)}
          suggest={suggest}
          joint={field.joint}
          wraps={field.is_sentence}
          attributes={{ ...attributes, placeholder: blank }}
        />
      );
    }
    return (
      <select
        {...attributes}
        id={`${id}-${at}`}
        value={value}
        onChange={(event) => change(at, event.currentTarget.value)}
      >
        <option value="">{blank ? `(${blank})` : "—"}</option>
        {[...new Set([...field.choices, value])].filter(Boolean).map((choice) => (
          <option value={choice}>{choice}</option>
        ))}
      </select>
    );
  };
  const size = field.is_sentence ? "sentence" : field.is_long ? "long" : field.is_number ? "short" : "";
  const remarks = <Remarks id={`${id}-remarks`} editing={editing} field={field} remarks={field.problems} />;
  const control = (
    <div
      class={`control field ${size}`}
      onFocusIn={(event) => setFocused(!(event.target instanceof Element && event.target.closest(".remarks")))}
      onFocusOut={(event) =>
        setFocused(event.relatedTarget instanceof Node && event.currentTarget.contains(event.relatedTarget))
      }
    >
      <label for={`${id}-0`} title={field.about ?? undefined}>
        {capitalised(field.name)}
      </label>
      {lines.map(line)}
      <small id={`${id}-help`} class={showsHelp || field.is_sentence ? "hint" : "unseen"}>
        {field.about} {field.is_sentence && <a href="#/manual/cookbook">The cookbook has many more.</a>}
      </small>
      {showsHelp && remarks}
    </div>
  );
  // A field in a row is too narrow for a sentence, so its remarks go under the whole row.
  return (
    <>
      {control}
      {!showsHelp && remarks}
    </>
  );
}
