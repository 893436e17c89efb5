import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Odds } from "../engine/reports.ts";
import type { Studio } from "../project/studio.ts";
import { Output } from "../ui/Output.tsx";
import { Switch, TextInput } from "../ui/controls.tsx";
import { useLoaded, useSteady } from "../ui/hooks.ts";
import { Figure } from "./Chart.tsx";

const PAUSE_MILLISECONDS = 250;

export function OddsPanel({ studio }: { studio: Studio }): JSX.Element {
  const [{ project }, fighter] = [studio, studio.chosenFighter];
  const [[subject, setSubject], [typed, setTyped]] = [useState<"dice" | "hand">("dice"), useState("2d6 + 1")];
  const expression = useSteady(typed, PAUSE_MILLISECONDS);
  const load = (): Promise<Odds> =>
    subject === "dice" ? project.request("dice_odds", { expression }) : project.request("hand_odds", { fighter });
  const { value: odds, problems } = useLoaded(load, [subject, expression, fighter, project.state.rules]);
  const subjects = [
    ["dice", "Dice"],
    ["hand", `${fighter}’s opening hand`],
  ] as const;
  return (
    <section class="panel stack">
      <h2>Exact odds</h2>
      {project.state.game.has_hands && (
        <Switch label="Odds of what" value={subject} onChange={setSubject} choices={subjects} />
      )}
      {subject === "dice" && (
        <TextInput label="Dice, such as 4d6kh3 or d20 + 5 >= 15" value={typed} onChange={setTyped} />
      )}
      {odds?.chart && <Figure chart={odds.chart} />}
      {odds && <Output output={[{ sort: "text", text: odds.text }]} />}
      {problems && <Output output={[problems]} />}
    </section>
  );
}
