// The form for one thing in the pack, and for all that is inside it.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Entry, Field } from "../engine/writing.ts";
import type { Studio } from "../project/studio.ts";
import { Button, capitalised } from "../ui/controls.tsx";
import { notice } from "../ui/notices.ts";
import { FieldInput } from "./FieldInput.tsx";
import { EntryInHand, Remarks } from "./Remarks.tsx";

interface Props {
  studio: Studio;
  entry: Entry;
  /** Is told which thing is being edited, so that its card can be shown. */
  onFocus: (at: number[]) => void;
}

export function freeName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) name = `${wanted} ${count}`;
  return name;
}

function Inside({ studio, entry, onFocus, kind }: Props & { kind: string }): JSX.Element {
  const inside = entry.entries.filter((it) => it.kind === kind);
  const suits = studio.editing.own?.form?.suits ?? [];
  const hasCosts = inside.some((it) => it.fields.some((field) => field.is_cost && field.is_usual));
  const add = async (): Promise<void> => {
    const name = freeName(
      `New ${capitalised(kind)}`,
      entry.entries.map((it) => it.name),
    );
    await studio.editing.edit({ sort: "add", inside: entry.at, kind, name, model: null });
    await studio.editing.settle();
    requestAnimationFrame(() => {
      const added = [...document.querySelectorAll<HTMLInputElement>(".entry.inner input")].find(
        (it) => it.value === name,
      );
      added?.select();
      added?.focus();
    });
  };
  return (
    <div class="inside">
      {inside.length > 0 && (
        <h2>
          {capitalised(kind)} {hasCosts && suits.length > 0 && <small>Costs are in cards: {suits.join(", ")}</small>}
        </h2>
      )}
      {inside.map((inner) => (
        <EntryForm key={`${entry.entries.length} ${inner.at.join()}`} studio={studio} entry={inner} onFocus={onFocus} />
      ))}
      {entry.holds.includes(kind) && <Button does={add}>+ Add {kind}</Button>}
    </div>
  );
}

export function EntryForm({ studio, entry, onFocus }: Props): JSX.Element {
  const { at, kind, verb } = entry;
  const [isInner, [showsAll, setShowsAll]] = [at.length > 1, useState(false)];
  // A field that has been emptied stays where it was.
  const [given, setGiven] = useState(() => new Set<string>());
  for (const field of entry.fields)
    if (field.values.length > 0 && (!field.is_minor || field.problems.length > 0)) given.add(field.name);
  // What no keyword says, a sentence may.
  const rule = entry.fields.find((field) => field.is_sentence);
  const lacksKeyword = entry.fields.some((field) => field.problems.some((it) => it.missing?.[0] === "keyword"));
  if (rule && lacksKeyword) given.add(rule.name);
  const isShown = (field: Field): boolean => field.is_usual || given.has(field.name);
  const isLeading = (field: Field): boolean =>
    field.is_sentence === true && entry.entries.length === 0 && !isInner && kind !== "fighter";
  const name: Field = { name: "name", values: [entry.name], problems: [], is_usual: true };
  const remove = async (): Promise<void> => {
    const [, undo] = await studio.editing.undoable(() => studio.editing.edit({ sort: "remove", at }));
    notice.value = { text: `Removed ${entry.name}.`, undo };
  };
  const group = useRef<HTMLDivElement>(null);
  const addRule = ({ name }: Field): void => {
    setGiven(new Set(given).add(name));
    requestAnimationFrame(() => group.current?.querySelector("textarea")?.focus());
  };
  const focus = (event: Event): void => {
    event.stopPropagation();
    onFocus(at);
  };
  const form = (
    <div
      class={isInner ? "entry inner" : "entry"}
      ref={group}
      role="group"
      aria-label={`${capitalised(kind)} ${entry.name}`}
      onFocusIn={focus}
    >
      {!isInner && (
        <p class="hint">
          {
            {
              declare: entry.about,
              change: "Fill in only what is to be different.",
              remove: "This takes it out of the game.",
            }[verb]
          }
        </p>
      )}
      <div class="fields">
        {verb === "declare" && (
          <FieldInput
            studio={studio}
            field={name}
            showsHelp={false}
            edit={([it = ""]) => ({ sort: "rename", at, name: it })}
          />
        )}
        {entry.fields
          .toSorted(
            (a, b) => Number(isLeading(b)) - Number(isLeading(a)) || Number(a.is_minor ?? 0) - Number(b.is_minor ?? 0),
          )
          .filter((field) => showsAll || isShown(field))
          .map((field) => (
            <FieldInput
              key={field.name}
              studio={studio}
              field={field}
              kind={kind}
              showsHelp={!isInner || showsAll}
              edit={(values) => ({ sort: "field", at, field: field.name, values })}
            />
          ))}
        <div class="row entry-tools">
          {rule && !showsAll && !isShown(rule) && (
            <Button look="quiet" label={`Add a rule to ${entry.name}`} does={() => addRule(rule)}>
              + Rule
            </Button>
          )}
          {!entry.fields.every(isShown) && (
            <button type="button" class="quiet" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? "Less" : "More"}
            </button>
          )}
          {!entry.is_header && (
            <Button look="quiet" label={`Remove ${entry.name}`} does={remove}>
              {isInner ? "×" : `Remove ${kind}`}
            </Button>
          )}
        </div>
      </div>
      <Remarks editing={studio.editing} remarks={entry.problems} />
      {entry.scripts > 0 && <p class="hint">It also has a script, which is under Text.</p>}
      {[...new Set([...entry.entries.map((it) => it.kind), ...entry.holds])].map((inner) => (
        <Inside key={inner} studio={studio} entry={entry} kind={inner} onFocus={onFocus} />
      ))}
    </div>
  );
  return <EntryInHand.Provider value={entry}>{form}</EntryInHand.Provider>;
}
