import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Studio } from "../project/studio.ts";
import { Output } from "../ui/Output.tsx";
import { Select } from "../ui/controls.tsx";
import { useLoaded } from "../ui/hooks.ts";
import { complain } from "../ui/notices.ts";
import type { Editor } from "./editor.ts";

function FileEditor({ studio: { project, editing }, file }: { studio: Studio; file: string }): JSX.Element {
  const [frame, [editor, setEditor]] = [useRef<HTMLDivElement>(null), useState<Editor | null>(null)];
  const checked = editing.checked.value.get(file);
  const text = project.text(file) ?? checked?.text ?? "";
  const loaded = useLoaded(() => import("./editor.ts"), []);
  useEffect(() => {
    if (!loaded.value || !frame.current) return;
    const made = new loaded.value.Editor(frame.current, project, file, text, (typed) => editing.type(file, typed));
    setEditor(made);
    editing.settle(file).catch(complain);
    return () => made.destroy();
  }, [loaded.value]);
  useLayoutEffect(() => editor?.follow(text), [editor, text]);
  useEffect(() => {
    if (checked) editor?.annotate(checked).catch(complain);
  }, [editor, checked]);
  const problems = loaded.problems ?? checked?.report;
  return (
    <>
      <div ref={frame} class="editor" />
      <p class="hint">Ctrl-Space offers the words that fit. F8 goes to the next mistake.</p>
      {problems && <Output output={[problems]} />}
    </>
  );
}

export function TextPane({ studio }: { studio: Studio }): JSX.Element {
  const { files, state } = studio.project;
  const names = [
    ...new Set([state.own, ...[...files.value.keys()].filter((name) => /\.(kata|rhai)$/i.test(name)).sort()]),
  ];
  const [chosen, setFile] = useState(state.game.is_built_in ? state.own : (names[1] ?? state.own));
  const file = names.includes(chosen) ? chosen : state.own;
  return (
    <section class="text-pane stack" aria-label="Text">
      {names.length > 1 && (
        <Select label="File" value={file} onChange={setFile} choices={names.map((name) => [name, name])} />
      )}
      <FileEditor key={file} studio={studio} file={file} />
    </section>
  );
}
