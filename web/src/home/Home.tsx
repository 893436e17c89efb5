import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { engineModule } from "../engine/assets.ts";
import { Engine, valueOf } from "../engine/engine.ts";
import type { Listed, Value } from "../engine/protocol.ts";
import { wantsNewFighter } from "../make/Make.tsx";
import { playAtOnce } from "../play/starting.ts";
import { begin, studioFor } from "../project/studio.ts";
import { BringIn } from "../share/BringIn.tsx";
import { Output } from "../ui/Output.tsx";
import { Button, Form, Select, TextInput } from "../ui/controls.tsx";
import { useLoaded } from "../ui/hooks.ts";
import { go } from "../ui/route.ts";
import { Projects } from "./Projects.tsx";

async function catalogue(): Promise<Value<"catalogue">> {
  const engine = new Engine(await engineModule(), () => undefined);
  try {
    return valueOf("catalogue", await engine.request("catalogue", {}));
  } finally {
    engine.end();
  }
}

async function play({ name }: Listed): Promise<void> {
  const studio = await studioFor(name);
  const { board } = studio.project.state;
  try {
    if (!board || board.verdict) await playAtOnce(studio);
  } finally {
    go(studio.project.id, "play");
  }
}

async function makeFighter({ name }: Listed): Promise<void> {
  const { project } = await studioFor(name);
  wantsNewFighter.value = true;
  go(project.id, "make");
}

function NewGame({ models }: { models: Listed[] }): JSX.Element {
  const [[title, setTitle], [model, setModel]] = [useState(""), useState(models[0]?.name ?? "")];
  const make = async (): Promise<void> =>
    go((await begin({ new_system: { title: title.trim(), model } })).project.id, "make");
  return (
    <li class="game own">
      <h3>A game of your own</h3>
      <Form does={make}>
        <TextInput label="Its name" value={title} onChange={setTitle} required />
        <Select
          label="Start from"
          value={model}
          onChange={setModel}
          choices={models.map((it) => [it.name, it.title])}
        />
        <button type="submit">Begin</button>
      </Form>
    </li>
  );
}

export function Home(): JSX.Element {
  const { value: games, problems } = useLoaded(catalogue, []);
  const first = games?.systems[0];
  return (
    <div class="home">
      <section class="hero">
        <h1>
          Invent a fighter. <em>Find out if it’s fair.</em>
        </h1>
        <p>
          Play tabletop fighting games, add your own fighters and house rules, and let bots test them in thousands of
          matches. It all happens in this page, with no account.
        </p>
        <div class="row">
          <Button look="primary" disabled={!first} does={() => first && play(first)}>
            Play a match
          </Button>
          <Button disabled={!first} does={() => first && makeFighter(first)}>
            Make a fighter
          </Button>
          <span class="hint">
            {first ? `in ${first.title}, or choose a game below` : !problems && "Loading the games…"}
          </span>
        </div>
        {problems && <Output output={[problems]} />}
      </section>
      <Projects />
      {games && (
        <section>
          <h2>The games</h2>
          <ul class="games">
            {games.systems.map((game) => (
              <li class="game">
                <h3>{game.title}</h3>
                <p>{game.about}</p>
                <div class="row">
                  <Button label={`Play ${game.title}`} does={() => play(game)}>
                    Play
                  </Button>
                  <Button look="quiet" label={`Make a fighter for ${game.title}`} does={() => makeFighter(game)}>
                    Make a fighter
                  </Button>
                </div>
              </li>
            ))}
            <NewGame models={[...games.starting_points, ...games.systems]} />
          </ul>
        </section>
      )}
      <BringIn />
      <footer>
        <p>
          Kumite is unofficial, and none of the games’ authors or owners has endorsed it. Each game’s page in the{" "}
          <a href="#/manual">manual</a> credits its source. Your work stays in this browser until you share it.
        </p>
        {import.meta.env.MODE === "site" && (
          <a href="kumite.html" download>
            Download the whole studio as one file
          </a>
        )}
      </footer>
    </div>
  );
}
