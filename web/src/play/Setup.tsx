import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../engine/match.ts";
import { QUICK_TRAINING } from "../project/lab.ts";
import type { Studio } from "../project/studio.ts";
import { Button, FighterSelect, Form, Select, TextInput } from "../ui/controls.tsx";
import { PERSON, type Side, startMatch, usualSides } from "./starting.ts";

/** The bots that every game has, in a few words. */
const BOTS: Record<string, string | undefined> = {
  random: "picks anything",
  search: "thinks ahead",
  learned: "first learns the game, for minutes",
  expert: "the strongest; learns for minutes",
};

function players({ bots, usual_bot }: Game): [string, string][] {
  const bot = ({ name, learns }: Game["bots"][number]): [string, string][] => {
    const about = BOTS[name] ?? (name === usual_bot ? "plays casually" : "scripted");
    const quick: [string, string][] = [[`${name}:${QUICK_TRAINING}`, `Bot: ${name} (after a quick lesson)`]];
    return [...(learns && name === "learned" ? quick : []), [name, `Bot: ${name} (${about})`]];
  };
  return [[PERSON, "A person at this screen"], ...bots.flatMap(bot)];
}

function SideSetup(props: {
  game: Game;
  title: string;
  side: Side;
  onChange: (side: Side | null) => void;
  mayGo: boolean;
}): JSX.Element {
  const { game, title, side, onChange, mayGo } = props;
  const withFighters = (fighters: string[]): void => onChange({ ...side, fighters });
  return (
    <fieldset class="side-setup">
      <legend>{title}</legend>
      {side.fighters.map((name, at) => (
        <>
          <FighterSelect
            game={game}
            label={at ? "Ally" : "Fighter"}
            value={name}
            onChange={(it) => withFighters(side.fighters.with(at, it))}
          />
          <p class="hint">{game.fighters.find((it) => it.name === name)?.about}</p>
        </>
      ))}
      <Select
        label="Played by"
        value={side.player}
        choices={players(game)}
        onChange={(player) => onChange({ ...side, player })}
      />
      <div class="row">
        {side.fighters.length < (game.largest_team ?? 1) && (
          <Button
            look="quiet"
            does={() => withFighters([...side.fighters, game.fighters.at(-side.fighters.length)?.name ?? ""])}
          >
            + Ally
          </Button>
        )}
        {side.fighters.length > 1 && (
          <Button look="quiet" does={() => withFighters(side.fighters.slice(0, -1))}>
            − Ally
          </Button>
        )}
        {mayGo && (
          <Button look="quiet" does={() => onChange(null)}>
            Remove side
          </Button>
        )}
      </div>
    </fieldset>
  );
}

export function Setup({ studio, onStarted }: { studio: Studio; onStarted: () => void }): JSX.Element {
  const { game } = studio.project.state;
  const [[sides, setSides], [seed, setSeed]] = [useState(() => usualSides(studio)), useState("")];
  const start = async (): Promise<void> => {
    onStarted();
    await startMatch(studio, sides, seed);
  };
  const another: Side = {
    fighters: [game.fighters[sides.length % game.fighters.length]?.name ?? ""],
    player: game.usual_bot,
  };
  return (
    <Form class="setup" does={start}>
      <div class="sides">
        {sides.map((side, at) => (
          <SideSetup
            game={game}
            title={`Side ${at + 1}`}
            side={side}
            mayGo={sides.length > 2}
            onChange={(it) => setSides(it ? sides.with(at, it) : sides.toSpliced(at, 1))}
          />
        ))}
      </div>
      <div class="row ends">
        <button type="submit" class="primary">
          Fight
        </button>
        {sides.length < (game.most_sides ?? 2) && (
          <Button does={() => setSides([...sides, another])}>Add a side</Button>
        )}
        <TextInput label="Seed, to repeat a match" placeholder="any" value={seed} onChange={setSeed} />
      </div>
    </Form>
  );
}
