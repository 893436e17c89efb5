import { type ParseToken, parseAnsiSequences } from "ansi-sequence-parser";
import type { JSX } from "preact";
import type { Shown } from "../engine/shown.ts";

function classes({ foreground, decorations }: ParseToken): string {
  const colour = foreground?.type === "named" ? [foreground.name.replace("bright", "").toLowerCase()] : [];
  return [...colour, ...decorations].map((name) => `ansi-${name}`).join(" ");
}

export function Ansi({ text }: { text: string }): JSX.Element {
  return (
    <>
      {parseAnsiSequences(text).map((token) => (
        <span class={classes(token)}>{token.value}</span>
      ))}
    </>
  );
}

/** Text as the command line shows it. It may scroll sideways, so a keyboard must be able to reach it. */
export function Output({ output }: { output: Shown[] }): JSX.Element {
  return (
    <pre class="output" tabIndex={0}>
      {output.map((it) => it.sort !== "clear" && <Ansi text={it.text} />)}
    </pre>
  );
}
