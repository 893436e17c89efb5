// Asking what a new thing is to be called, or which of the game's things is to change.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Edit, Form as Forms, Kind } from "../engine/writing.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Form, Select, TextInput, capitalised } from "../ui/controls.tsx";

export type Adding = "fighter" | "rule" | "change" | "other";

const TITLES: Record<Adding, string> = {
  fighter: "A new fighter",
  rule: "A new house rule",
  change: "Change something in the game",
  other: "Add something else",
};

interface Props {
  adding: Adding;
  form: Forms;
  add: (edit: Edit) => Promise<void>;
  onClose: () => void;
}

export function AddDialog({ adding, form: { kinds, starter }, add, onClose }: Props): JSX.Element {
  const isChange = adding === "change";
  const fits = (kind: Kind): boolean =>
    isChange ? kind.things.length > 0 : adding === "other" ? kind.stands_alone : kind.name === adding;
  const offered = kinds.filter(fits);
  const [[kindName, setKind], [name, setName], [chosen, setModel]] = [
    useState(offered[0]?.name ?? ""),
    useState(""),
    useState<string | null>(null),
  ];
  const kind = offered.find((it) => it.name === kindName);
  const things = adding === "rule" ? [] : (kind?.things ?? []);
  // A copy of a status or a keyword would bring its scripts with it.
  const usual = isChange || kind?.is_content ? things[0] : undefined;
  const model = chosen ?? things.find((it) => it === starter && kindName === "fighter" && !isChange) ?? usual ?? "";
  const submit = (): Promise<void> =>
    add(
      isChange
        ? { sort: "change", kind: kindName, name: model }
        : { sort: "add", inside: [], kind: kindName, name, model: model || null },
    );
  const pickKind = (it: string): void => {
    setKind(it);
    setModel(null);
  };
  const models = things.map((it) => [it, it] as const);
  return (
    <Dialog title={TITLES[adding]} onClose={onClose}>
      <Form class="stack" does={submit}>
        {offered.length > 1 && (
          <>
            <Select
              label="What sort of thing"
              value={kindName}
              onChange={pickKind}
              choices={offered.map((it) => [it.name, capitalised(it.name)])}
            />
            <p class="hint">{kind?.about}</p>
          </>
        )}
        {!isChange && <TextInput label="Name" value={name} onChange={setName} required />}
        {things.length > 0 && (
          <Select
            label={isChange ? "Which one" : "Start from a copy of"}
            value={model}
            onChange={setModel}
            choices={isChange ? models : [...models, ["", "Nothing: start blank"]]}
          />
        )}
        <button type="submit" class="primary">
          {isChange ? "Change it" : "Create"}
        </button>
      </Form>
    </Dialog>
  );
}
