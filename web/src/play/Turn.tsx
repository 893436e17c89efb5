// What there is to do now: answer, hand over the screen, watch the bots, or play again.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Answer, Board, Choice } from "../engine/match.ts";
import type { Project } from "../project/project.ts";
import type { Studio } from "../project/studio.ts";
import { Button } from "../ui/controls.tsx";
import { attempt } from "../ui/notices.ts";
import { linkTo } from "../ui/route.ts";
import { Answers, Unavailable, inWords } from "./Choice.tsx";
import { Meanings } from "./Meanings.tsx";
import { CardFace } from "./cards.tsx";

const MILLISECONDS_A_DECISION = 600;

/** The buttons that had the focus are gone after each move, so it goes to what is asked next. */
function Prompt({ who, children }: { who?: string | null; children: string }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  });
  return (
    <h2 ref={heading} tabIndex={-1}>
      {who && <span class="who">{who}: </span>}
      {children}
    </h2>
  );
}

function Hands({ board: { fighters, suits } }: { board: Board }): JSX.Element {
  const hands = fighters.flatMap(({ name, place }) =>
    place.zones.filter((it) => it.is_hand && it.cards.length > 0).map((zone) => ({ name, zone })),
  );
  return (
    <>
      {hands.map(({ name, zone }) => (
        <div class="held">
          {hands.length > 1 && <h3>{name}</h3>}
          <ul class="hand" aria-label={`${name}’s ${zone.name}`}>
            {zone.cards.map((card) => (
              <li>
                <CardFace card={card} suits={suits} />
              </li>
            ))}
          </ul>
        </div>
      ))}
    </>
  );
}

function Deciding({ project, board, choice }: { project: Project; board: Board; choice: Choice }): JSX.Element {
  const [hint, setHint] = useState<Answer | null>(null);
  const isAnswering = useRef(false);
  // On a small screen, what the last move did is above the list that it was picked from.
  useEffect(() => scrollTo(0, 0), []);
  // A second click would answer the next question, which has not been seen.
  const once = (answer: () => Promise<unknown>): void => {
    if (isAnswering.current) return;
    isAnswering.current = true;
    attempt(() => answer().finally(() => (isAnswering.current = false)));
  };
  const pick = (answer: Answer): void => once(() => project.request("pick", { answer }));
  const takeHint = (): void =>
    once(async () => project.request("pick", { answer: (await project.request("hint", {})) ?? choice.default }));
  const finish = (): void => once(() => project.request("command", { name: "auto", words: ["all"] }));
  const isOfCards = choice.shape.sort === "several" && choice.options.some((it) => it.suit !== null);
  return (
    <>
      <div class="row between">
        <Prompt who={choice.fighter}>{choice.prompt}</Prompt>
        {!choice.die && (
          <div class="row helps">
            <Button does={async () => setHint(await project.request("hint", {}))}>Hint</Button>
            <Button does={takeHint}>Move for me</Button>
            <Button look="quiet" does={finish}>
              Let bots finish
            </Button>
          </div>
        )}
      </div>
      {choice.against && <p class="against">Against {choice.against}</p>}
      <p class="advice" role="status">
        {hint && `The ${project.state.game.usual_bot} bot would answer: ${inWords(hint, choice)}`}
      </p>
      {!isOfCards && <Hands board={board} />}
      {!isOfCards && choice.conversions.length > 0 && <p class="hint">{choice.conversions.join(" ")}</p>}
      <Answers project={project} choice={choice} suits={board.suits} hint={hint} pick={pick} />
      {choice.options.some((it) => it.about) && <Meanings project={project} />}
      <Unavailable choice={choice} suits={board.suits} />
    </>
  );
}

function Watching({ project, board }: { project: Project; board: Board }): JSX.Element {
  const isOnlyBots = board.fighters.every((fighter) => fighter.bot !== null);
  const [isRunning, setRunning] = useState(isOnlyBots);
  const auto = (...words: string[]): Promise<unknown> =>
    project
      .request("command", isOnlyBots ? { name: "auto", words } : { name: "moves", words: [] })
      .catch((error: unknown) => {
        setRunning(false);
        throw error;
      });
  useEffect(() => {
    const timer = isRunning ? setTimeout(() => attempt(() => auto()), MILLISECONDS_A_DECISION) : undefined;
    return () => clearTimeout(timer);
  }, [isRunning, board]);
  return (
    <>
      <Prompt>{isOnlyBots ? "The bots are playing" : "A bot is to decide"}</Prompt>
      <div class="row">
        {isOnlyBots && (
          <Button look="primary" does={() => setRunning(!isRunning)}>
            {isRunning ? "Pause" : "Play on"}
          </Button>
        )}
        <Button disabled={isRunning} does={auto}>
          Next move
        </Button>
        {isOnlyBots && <Button does={() => auto("all")}>Skip to the end</Button>}
      </div>
      <Hands board={board} />
    </>
  );
}

function Over({ studio, board }: { studio: Studio; board: Board }): JSX.Element {
  const { project } = studio;
  const again = async (): Promise<void> => {
    await studio.requireSoundRules();
    await project.request("start", { words: [] });
  };
  return (
    <div class="centred">
      <Prompt>{board.verdict ?? "Done"}</Prompt>
      <div class="row">
        {!board.is_task && (
          <Button look="primary" does={again}>
            Play again
          </Button>
        )}
        <a class="button" href={linkTo(project.id, "make")}>
          Make a fighter or a rule
        </a>
      </div>
    </div>
  );
}

export function Turn({ studio, board }: { studio: Studio; board: Board }): JSX.Element {
  const { project } = studio;
  if (board.next_player !== null) {
    return (
      <div class="centred">
        <Prompt>{`Pass the screen to ${board.next_player}`}</Prompt>
        <p>Nothing secret is shown until they are ready.</p>
        <Button look="primary" does={() => project.request("sit_down", {})}>
          I am {board.next_player}
        </Button>
      </div>
    );
  }
  if (board.waits_for_bot) return <Watching project={project} board={board} />;
  if (!board.choice) return <Over studio={studio} board={board} />;
  // What was half picked, or hinted, was for the question before.
  const question = project.state.kept + JSON.stringify(board.choice);
  return <Deciding key={question} project={project} board={board} choice={board.choice} />;
}
