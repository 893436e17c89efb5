import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { goAndAsk } from "../balance/questions.ts";
import type { Board, Fighter } from "../engine/match.ts";
import type { Project } from "../project/project.ts";
import type { Studio } from "../project/studio.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Button } from "../ui/controls.tsx";
import { explain } from "../ui/notices.ts";
import { Log } from "./Log.tsx";
import { PlaceView } from "./Place.tsx";
import { Setup } from "./Setup.tsx";
import { Turn } from "./Turn.tsx";

function FighterPanel({ project, board, fighter }: { project: Project; board: Board; fighter: Fighter }): JSX.Element {
  const { name, bot, is_out, is_deciding, place } = fighter;
  return (
    <section class={`fighter${is_out ? " out" : ""}${is_deciding ? " deciding" : ""}`} aria-label={name}>
      <h2>
        {name} <small>{is_out ? "out" : bot && `${bot} bot`}</small>
      </h2>
      <PlaceView project={project} place={place} suits={board.suits} />
    </section>
  );
}

function Arena({ project, board }: { project: Project; board: Board }): JSX.Element {
  const sides = [...Map.groupBy(board.fighters, (fighter) => fighter.side).values()];
  return (
    <div class="arena">
      <div class={sides.length === 2 ? "hud duel" : "hud"}>
        {sides.map((fighters) => (
          <div class="side">
            {fighters.map((fighter) => (
              <FighterPanel project={project} board={board} fighter={fighter} />
            ))}
          </div>
        ))}
      </div>
      <div class="table">
        <PlaceView project={project} place={board.table} suits={board.suits} />
      </div>
      {board.map.length > 0 && (
        <pre class="map" tabIndex={0}>
          {board.map.join("\n")}
        </pre>
      )}
    </div>
  );
}

export function Play({ studio }: { studio: Studio }): JSX.Element {
  const { project } = studio;
  const [{ board, game, campaign }, [isChoosing, setChoosing]] = [project.state, useState(false)];
  const setup = <Setup studio={studio} onStarted={() => setChoosing(false)} />;
  if (!board) {
    return (
      <section class="panel narrow">
        <h1>Choose your fighters</h1>
        <p>{campaign ? `The match will count in the campaign ${campaign}.` : game.about}</p>
        {setup}
      </section>
    );
  }
  const howToPlay = async (): Promise<void> =>
    explain("How to play", await project.request("say", { name: "sheet", words: ["--rules"] }));
  return (
    <div class="play">
      <div class="row between toolbar">
        <h1>
          Turn {board.turn} <small>seed {board.seed}</small>
        </h1>
        <div class="row">
          {board.fighters.some((it) => it.name === studio.chosenFighter) && (
            <Button does={() => goAndAsk(studio, "judge")}>Is {studio.chosenFighter} fair?</Button>
          )}
          <Button disabled={!board.can_undo} does={() => project.request("take_back", {})}>
            Undo
          </Button>
          <Button does={() => setChoosing(true)}>New match</Button>
          {game.is_built_in ? (
            <a class="button quiet" href={`#/manual/${game.name}`}>
              Rules
            </a>
          ) : (
            <Button look="quiet" does={howToPlay}>
              Rules
            </Button>
          )}
        </div>
      </div>
      <Arena project={project} board={board} />
      <Log log={board.log} />
      <section class="turn panel" aria-label="Your move">
        <Turn studio={studio} board={board} />
      </section>
      {isChoosing && (
        <Dialog title="New match" onClose={() => setChoosing(false)}>
          {setup}
        </Dialog>
      )}
    </div>
  );
}
