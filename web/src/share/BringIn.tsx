// Buttons for what can also be dropped or pasted anywhere on the page.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog.tsx";
import { Button, Form } from "../ui/controls.tsx";
import { attempt } from "../ui/notices.ts";
import { bringInFiles, bringInText } from "./arrivals.ts";

interface PickerProps {
  take: (picked: [path: string, file: File][]) => Promise<void>;
  isFolder?: boolean;
  children: string;
}

export function Picker({ take, isFolder = false, children }: PickerProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const pick = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const picked = [...(currentTarget.files ?? [])].map((file): [string, File] => [
      file.webkitRelativePath || file.name,
      file,
    ]);
    currentTarget.value = "";
    attempt(() => take(picked));
  };
  return (
    <>
      <Button does={() => input.current?.click()}>{children}</Button>
      <input ref={input} type="file" hidden multiple onChange={pick} {...{ webkitdirectory: isFolder }} />
    </>
  );
}

export function BringIn(): JSX.Element {
  const [pasted, setPasted] = useState<string | null>(null);
  const take = async (): Promise<void> => {
    setPasted(null);
    await bringInText(pasted ?? "");
  };
  return (
    <section class="bring-in row between" aria-label="Bring something in">
      <p>Drop or paste a spreadsheet, a pack, a save or a link anywhere on this page.</p>
      <div class="row">
        <Picker take={bringInFiles}>Open a file</Picker>
        <Picker take={bringInFiles} isFolder>
          Open a folder
        </Picker>
        <Button does={() => setPasted("")}>Paste</Button>
      </div>
      {pasted !== null && (
        <Dialog title="Paste" onClose={() => setPasted(null)}>
          <Form class="stack" does={take}>
            <label class="control">
              <span>Rows from a spreadsheet with their header, a rulebook’s text, a pack, or a link</span>
              <textarea rows={8} required value={pasted} onInput={(event) => setPasted(event.currentTarget.value)} />
            </label>
            <button type="submit" class="primary">
              Bring it in
            </button>
          </Form>
        </Dialog>
      )}
    </section>
  );
}
