// The text editor. Its colours, completions and errors all come from the engine.

import { type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Checked, Mark } from "../engine/writing.ts";
import type { Project } from "../project/project.ts";

const fromOutside = Annotation.define<true>();
const setMarks = StateEffect.define<Mark[]>();

/** Between checks, the colours move along with the text. */
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(before, { effects, changes }) {
    const marks = effects.find((effect) => effect.is(setMarks))?.value;
    const ranges = marks?.map(([from, to, sort]) => Decoration.mark({ class: `syntax-${sort}` }).range(from, to));
    return ranges ? Decoration.set(ranges, true) : before.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The engine counts places in text whose accents are composed. */
const uniform = (text: string): string => text.normalize().replace(/\r\n?/g, "\n");

export class Editor {
  readonly #view: EditorView;
  readonly #project: Project;
  readonly #file: string;

  constructor(parent: HTMLElement, project: Project, file: string, text: string, onType: (text: string) => void) {
    [this.#project, this.#file] = [project, file];
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      colours,
      autocompletion({ override: [(context) => this.#complete(context)], icons: false }),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.clipboardInputFilter.of(uniform),
      EditorView.contentAttributes.of({ "aria-label": `The text of ${file}`, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions.some((it) => it.annotation(fromOutside))) onType(state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent, doc: uniform(text), extensions });
  }

  /** Takes up what a form has done. Only the part that differs is replaced, so the cursor stays. */
  follow(text: string): void {
    const [old, wanted] = [this.#view.state.doc.toString(), uniform(text)];
    if (uniform(old) === wanted) return;
    let [start, end] = [0, 0];
    while (start < old.length && old[start] === wanted[start]) start++;
    while (end < Math.min(old.length, wanted.length) - start && old.at(-1 - end) === wanted.at(-1 - end)) end++;
    const changes = { from: start, to: old.length - end, insert: wanted.slice(start, wanted.length - end) };
    this.#view.dispatch({ changes, annotations: fromOutside.of(true) });
  }

  async annotate({ text, diagnostics }: Checked): Promise<void> {
    const marks = await this.#project.request("highlight", { file: this.#file, text });
    const { state } = this.#view;
    if (state.doc.toString() !== text) return;
    const placed = diagnostics.flatMap(({ range, message, is_warning }): Diagnostic[] =>
      range ? [{ from: range[0], to: range[1], message, severity: is_warning ? "warning" : "error" }] : [],
    );
    this.#view.dispatch(setDiagnostics(state, placed), { effects: setMarks.of(marks) });
  }

  destroy(): void {
    this.#view.destroy();
  }

  async #complete({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
    const { begun, words } = await this.#project.request("complete", {
      file: this.#file,
      text: state.doc.toString(),
      at: pos,
    });
    const options = words.map(({ text, about }) => ({ label: text, info: about || undefined }));
    return begun || explicit ? { from: pos - begun.length, options } : null;
  }
}
