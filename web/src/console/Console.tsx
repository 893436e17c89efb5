// The prompt, on the same match and rules as every other view.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Studio } from "../project/studio.ts";
import { Ansi } from "../ui/Output.tsx";
import { Button, Form } from "../ui/controls.tsx";
import { asProblems } from "../engine/shown.ts";
import { attempt } from "../ui/notices.ts";
import { linkTo } from "../ui/route.ts";

const MOST_COMPLETIONS = 60;
const history: string[] = [];

function sharedStart([first = "", ...rest]: string[]): string {
  let length = 0;
  while (length < first.length && rest.every((word) => word[length]?.toLowerCase() === first[length]?.toLowerCase()))
    length++;
  return first.slice(0, length);
}

/** Gives false if the entry goes on over more lines. */
async function enter({ project, editing, lab }: Studio, line: string): Promise<boolean> {
  await editing.settle();
  const echo = { sort: "text", text: `\u001b[1mkumite> ${line}\u001b[0m\n` } as const;
  project.print([echo]);
  const { is_unfinished, is_secret, is_a_job } = await project.request("enter", { line });
  if (is_unfinished) project.transcript.value = project.transcript.value.filter((it) => it !== echo);
  else if (!is_secret && line.trim()) history.push(line);
  if (is_a_job) lab.measure(line, { line }).catch((error: unknown) => project.print([asProblems(error)]));
  return !is_unfinished;
}

export function Console({ studio }: { studio: Studio }): JSX.Element {
  const { project } = studio;
  const [[line, setLine], [offered, setOffered]] = [useState(""), useState<string[]>([])];
  const [screen, recalled, transcript] = [
    useRef<HTMLPreElement>(null),
    useRef(history.length),
    project.transcript.value,
  ];
  useLayoutEffect(() => screen.current?.scrollTo({ top: screen.current.scrollHeight }), [transcript]);

  const submit = async (): Promise<void> => {
    setLine("");
    setOffered([]);
    const isWhole = await enter(studio, line).catch((error: unknown) => (project.print([asProblems(error)]), true));
    if (!isWhole) setLine((typedSince) => `${line}\n${typedSince}`);
    recalled.current = history.length;
  };
  const complete = async (): Promise<void> => {
    const { kept, words } = await project.request("complete_line", { typed: line });
    const longer = kept + sharedStart(words);
    if (longer.length >= line.length) setLine((now) => (now === line ? longer : now));
    setOffered(words.length > 1 ? words.slice(0, MOST_COMPLETIONS) : []);
  };
  const press = (event: KeyboardEvent): void => {
    const step =
      line.includes("\n") && line !== history[recalled.current] ? undefined : { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.shiftKey || event.isComposing) return;
    if (event.key === "Enter") attempt(submit);
    // On an empty line Tab moves on as usual, so that the keyboard is never trapped.
    else if (event.key === "Tab" && line) attempt(complete);
    else if (step)
      setLine(history[(recalled.current = Math.min(Math.max(recalled.current + step, 0), history.length))] ?? "");
    else return;
    event.preventDefault();
  };
  const commands = project.state.game.commands.flatMap((it) => it.usage[0]?.split(" ")[0] ?? []);
  return (
    <div class="console">
      <div class="row between toolbar">
        <h1>Console</h1>
        <p class="hint">
          Try <code>help</code>, <code>campaign saga</code> or <code>sim --all-pairs</code>.{" "}
          {commands.length > 0 && `This game adds ${[...new Set(commands)].join(", ")}. `}
          Charts appear under <a href={linkTo(project.id, "balance")}>Balance</a>, and files under{" "}
          <a href={linkTo(project.id, "share")}>Share</a>.
        </p>
      </div>
      <pre class="output screen" ref={screen} role="log" aria-label="What the prompt has said" tabIndex={0}>
        {transcript.map((it) => it.sort !== "clear" && <Ansi key={it} text={it.text} />)}
      </pre>
      <Form class="row" does={submit}>
        <label class="grows line">
          <span aria-hidden="true">kumite&gt;</span>
          <textarea
            aria-label="Command"
            rows={line.split("\n").length}
            autocapitalize="off"
            autocomplete="off"
            spellcheck={false}
            value={line}
            onInput={(event) => setLine(event.currentTarget.value)}
            onKeyDown={press}
          />
        </label>
        <Button does={complete}>Complete</Button>
        <button type="submit" class="primary">
          Enter
        </button>
      </Form>
      <p class="hint" role="status">
        {offered.join(" · ")}
      </p>
    </div>
  );
}
