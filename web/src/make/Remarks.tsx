// What the check says of a field or a thing, with whatever would mend it in one press.

import { type JSX, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Edit, Entry, Field, Remark } from "../engine/writing.ts";
import type { Editing } from "../project/editing.ts";
import { Prose } from "../ui/Prose.tsx";
import { Button, capitalised } from "../ui/controls.tsx";

/** Adds a thing to the pack, and shows its form. */
export const AddToPack = createContext<(edit: Edit) => Promise<void>>(() => Promise.resolve());
/** The thing whose form this is. */
export const EntryInHand = createContext<Entry | null>(null);

interface Props {
  editing: Editing;
  /** None for remarks on the thing as a whole. */
  field?: Field;
}

const replaced = ({ values }: Field, written: string, by: string): string[] =>
  values.map((value) => value.replace(written, () => by));

function Mends({ editing, field, remark }: Props & { remark: Remark }): JSX.Element | null {
  const [add, entry] = [useContext(AddToPack), useContext(EntryInHand)];
  if (!entry) return null;
  const [{ written = "", guess, may_be_meant }, [kind, name]] = [remark, remark.missing ?? []];
  const set = (field: string, values: string[]): Promise<void> =>
    editing.edit({ sort: "field", at: entry.at, field, values });
  const rule = entry.fields.find((it) => it.is_sentence && it !== field);
  const makeRule = async (from: Field, to: Field): Promise<void> => {
    await set(to.name, [...to.values, written]);
    const tidied = (value: string): string => value.replace(/^[\s+,]+|[\s+,]+$|(?<=\+)\s*\+/g, "");
    await set(from.name, replaced(from, written, "").map(tidied));
  };
  return (
    <div class="row mends">
      {field && guess && <Button does={() => set(field.name, replaced(field, written, guess))}>Use {guess}</Button>}
      {field && rule && kind === "keyword" && written.includes(" ") && (
        <Button does={() => makeRule(field, rule)}>Make it a rule</Button>
      )}
      {kind === "keyword" && !guess && (
        <span class="hint">
          Press + for the keywords that there are, or say what you mean in a sentence under Rule.
        </span>
      )}
      {kind && name && kind !== "keyword" && (
        <Button does={() => add({ sort: "add", inside: [], kind, name, model: null })}>
          Create the {kind} {name}
        </Button>
      )}
      {may_be_meant && (
        <>
          <span class="hint">This is only a rule of thumb, and stops nothing.</span>
          <Button does={() => set("quiet", ["yes"])}>I mean it</Button>
        </>
      )}
    </div>
  );
}

export function Remarks({ remarks, id, ...props }: Props & { remarks: Remark[]; id?: string }): JSX.Element {
  return (
    <div id={id} class="remarks">
      {remarks.map((remark) => (
        <>
          <Prose class={remark.is_warning ? "remark warning" : "remark error"} text={capitalised(remark.message)} />
          <Mends {...props} remark={remark} />
        </>
      ))}
    </div>
  );
}
