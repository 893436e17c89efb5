import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { QUICK_TRAINING } from "../project/lab.ts";
import type { Studio } from "../project/studio.ts";
import { FighterSelect, Switch, TextInput } from "../ui/controls.tsx";
import { attempt } from "../ui/notices.ts";
import { OddsPanel } from "./Odds.tsx";
import { Report } from "./Report.tsx";
import { type Question, ask, effort, seed } from "./questions.ts";

const QUESTIONS: [Question, string, string][] = [
  ["judge", "Judge", "Is this fighter fair, however well people play?"],
  ["explain", "Explain", "What is each of their parts worth?"],
  ["tune", "Tune", "What is the smallest fix?"],
  ["compare", "Compare", "What do your changes do to the game?"],
  ["roster", "Roster", "Who beats whom, in casual play?"],
];

const EFFORTS = [
  ["quick", "Quick"],
  ["thorough", "Thorough"],
] as const;

export function Balance({ studio }: { studio: Studio }): JSX.Element {
  const { lab, project } = studio;
  const [findings, [showsOdds, setShowsOdds]] = [lab.findings.value, useState(false)];
  const put = (question: Question): void => {
    setShowsOdds(false);
    attempt(() => ask(studio, question));
  };
  // On a small screen the answer is below the questions.
  const answer = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const top = answer.current?.getBoundingClientRect().top ?? 0;
    if ((findings ?? showsOdds) && top > innerHeight / 2) answer.current?.scrollIntoView();
  }, [findings?.title, findings?.isWhole, showsOdds]);
  return (
    <div class="balance">
      <section class="questions stack">
        <h1>Balance</h1>
        <FighterSelect
          game={project.state.game}
          label="Fighter"
          value={studio.chosenFighter}
          onChange={(name) => (studio.fighter.value = name)}
        />
        <div class="asks">
          {QUESTIONS.map(([question, name, about]) => (
            <button type="button" class="question" disabled={lab.running.value !== null} onClick={() => put(question)}>
              <b>{name}</b> <small>{about}</small>
            </button>
          ))}
          <button type="button" class="question" aria-pressed={showsOdds} onClick={() => setShowsOdds(!showsOdds)}>
            <b>Odds</b> <small>The exact chances of dice and hands.</small>
          </button>
        </div>
        <Switch label="How thorough" value={effort.value} onChange={(it) => (effort.value = it)} choices={EFFORTS} />
        <p class="hint">
          {effort.value === "quick"
            ? `Skilled play is learned in ${QUICK_TRAINING.toLocaleString()} matches, so a trick is more easily missed. Explain goes by casual play.`
            : "Skilled play is learned in full, which takes some minutes the first time. Explain goes by it."}
        </p>
        <TextInput
          label="Seed, to repeat a result"
          placeholder="any"
          value={seed.value}
          onChange={(it) => (seed.value = it)}
        />
      </section>
      <div ref={answer}>
        {showsOdds ? (
          <OddsPanel studio={studio} />
        ) : findings ? (
          <Report studio={studio} findings={findings} />
        ) : (
          <section class="panel centred">
            <h2>Ask the bots</h2>
            <p>
              Start with <b>Judge</b>. If a fighter is too strong or too weak, <b>Explain</b> says why and <b>Tune</b>{" "}
              offers a fix. Bots are not people, so play it too.
            </p>
          </section>
        )}
      </div>
    </div>
  );
}
