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

const JOINT = String.raw`(?:[\s+,]|\band\b)`;

/** The field without some words, and without what joined them to the rest. */
function without({ values }: Field, written: string): string[] {
  const [ending, beginning] = [new RegExp(`${JOINT}+$`), new RegExp(`^${JOINT}+`)];
  const rest = (value: string): string[] =>
    value.split(written).map((it) => it.replace(ending, "").replace(beginning, ""));
  return values.map((value) => rest(value).filter(Boolean).join(" + "));
}

function Mends({ editing, field, remark }: Props & { remark: Remark }): JSX.Element | null {
  const [add, entry] = [useContext(AddToPack), useContext(EntryInHand)];
  if (!entry) return null;
  const [{ written = "", guess, may_be_meant }, [kind, name]] = [remark, remark.missing ?? []];
  const set = (field: string, values: string[]): Promise<void> =>
    editing.edit({ sort: "field", at: entry.at, field, values });
  const rule = entry.fields.find((it) => it.is_sentence && it !== field);
  // Several words are a sentence already. For one word, the example under Rule is a start.
  const sentence = written.includes(" ") ? written : guess ? undefined : /"(.+)"/.exec(rule?.about ?? "")?.[1];
  const makeRule = async (from: Field, to: Field, words: string): Promise<void> => {
    await set(to.name, [...to.values, words]);
    await set(from.name, without(from, written));
  };
  return (
    <div class="row mends">
      {field && guess && <Button does={() => set(field.name, replaced(field, written, guess))}>Use {guess}</Button>}
      {field && rule && sentence && kind === "keyword" && (
        <Button does={() => makeRule(field, rule, sentence)}>
          {sentence === written ? "Make it a rule" : "Start from the example rule"}
        </Button>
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
