// Buttons for what can also be dropped or pasted anywhere on the page.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog.tsx";
import { Button, Form } from "../ui/controls.tsx";
import { attempt } from "../ui/notices.ts";
import { bringInFiles, bringInText } from "./arrivals.ts";

function Picker({ isFolder, children }: { isFolder: boolean; children: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const picked = [...(currentTarget.files ?? [])].map((file): [string, File] => [
      file.webkitRelativePath || file.name,
      file,
    ]);
    currentTarget.value = "";
    attempt(() => bringInFiles(picked));
  };
  return (
    <>
      <Button does={() => input.current?.click()}>{children}</Button>
      <input ref={input} type="file" hidden multiple onChange={take} {...{ webkitdirectory: isFolder }} />
    </>
  );
}

export function BringIn(): JSX.Element {
  const [pasted, setPasted] = useState<string | null>(null);
  const take = async (): Promise<void> => {
    await bringInText(pasted ?? "");
    setPasted(null);
  };
  return (
    <section class="bring-in row between" aria-label="Bring something in">
      <p>Drop or paste a spreadsheet, a pack, a save or a link anywhere on this page.</p>
      <div class="row">
        <Picker isFolder={false}>Open a file</Picker>
        <Picker isFolder>Open a folder</Picker>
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
