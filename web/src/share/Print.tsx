import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { SheetOrder } from "../engine/protocol.ts";
import type { Studio } from "../project/studio.ts";
import { Output } from "../ui/Output.tsx";
import { Button, Checkbox, FighterSelect, Switch } from "../ui/controls.tsx";
import { download } from "../ui/download.ts";
import { useLoaded, useWidth } from "../ui/hooks.ts";

/** In pixels: a sheet of Letter paper, which is wider than A4, and a scroll bar. */
const PAGE_WIDTH = 850;

export function Print({ studio }: { studio: Studio }): JSX.Element {
  const [{ project }, fighter, frame] = [studio, studio.chosenFighter, useRef<HTMLIFrameElement>(null)];
  const [{ game, rules }, [preview, width]] = [project.state, useWidth()];
  const [[subject, setSubject], [hasBacks, setBacks], [hasBleed, setBleed]] = [
    useState<SheetOrder["subject"]>("sheets"),
    useState(false),
    useState(false),
  ];
  const [isCutOut, isOfFighter] = [
    subject === "cards" || subject === "deck",
    subject === "cards" || subject === "sheets",
  ];
  const order = {
    subject,
    fighters: isOfFighter ? [fighter] : [],
    has_backs: isCutOut && hasBacks,
    has_bleed: isCutOut && hasBleed,
  };
  const { value: sheet, problems } = useLoaded(() => project.request("sheet", order), [JSON.stringify(order), rules]);
  const subjects: [SheetOrder["subject"], string][] = [
    ["sheets", "Sheet"],
    ["cards", "Cards"],
    ["deck", "Deck"],
    ["reference", "Rules"],
  ];
  const trouble = problems ?? sheet?.warnings;
  return (
    <section class="panel stack print">
      <h2>Print</h2>
      <div class="row ends">
        <Switch
          label="What to print"
          value={subject}
          onChange={setSubject}
          choices={subjects.filter(([it]) => it !== "deck" || game.has_hands)}
        />
        {isOfFighter && (
          <FighterSelect
            game={game}
            label="Fighter"
            value={fighter}
            onChange={(name) => (studio.fighter.value = name)}
          />
        )}
        {isCutOut && <Checkbox label="Backs" value={hasBacks} onChange={setBacks} />}
        {isCutOut && <Checkbox label="Bleed" value={hasBleed} onChange={setBleed} />}
      </div>
      <div class="row">
        <Button look="primary" disabled={!sheet} does={() => frame.current?.contentWindow?.print()}>
          Print
        </Button>
        <Button
          disabled={!sheet}
          does={() => download(`${isOfFighter ? fighter : game.name} ${subject}.html`, sheet?.html ?? "")}
        >
          Download the page
        </Button>
      </div>
      {trouble && <Output output={[trouble]} />}
      <div ref={preview} class="preview" style={{ "--scale": Math.min(width / PAGE_WIDTH, 1) || 1 }}>
        {/* Without `allow-scripts`, nothing in the page could run even if the engine let it through. */}
        {sheet && (
          <iframe ref={frame} title="The page to print" sandbox="allow-same-origin allow-modals" srcdoc={sheet.html} />
        )}
      </div>
    </section>
  );
}
