// The question that the match is waiting on, in whichever shape it has.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Answer, Choice, Suit } from "../engine/match.ts";
import type { Project } from "../project/project.ts";
import { Button, Form, TextInput } from "../ui/controls.tsx";
import { explain } from "../ui/notices.ts";
import { CardFace, Cost } from "./cards.tsx";

const MOST_NUMBER_BUTTONS = 21;

interface Props {
  project: Project;
  choice: Choice;
  suits: Suit[];
  hint: Answer | null;
  pick: (answer: Answer) => void;
}

export function inWords(answer: Answer, { options }: Choice): string {
  if ("one" in answer) return options[answer.one]?.label ?? "";
  if ("several" in answer) return answer.several.map((at) => options[at]?.label).join(", ") || "none";
  return "number" in answer ? String(answer.number) : answer.text;
}

function OneOf({ project, choice, suits, hint, pick }: Props): JSX.Element {
  const odds = async (label: string): Promise<void> =>
    explain(`The odds of ${label}`, await project.request("say", { name: "odds", words: [label] }));
  const ownFirst = [...choice.options.entries()].sort(([, a], [, b]) => Number(b.is_own) - Number(a.is_own));
  return (
    <ul class="moves">
      {ownFirst.map(([at, option]) => (
        <li class={`move${option.is_own ? " own" : ""}${hint && "one" in hint && hint.one === at ? " hinted" : ""}`}>
          <button type="button" class="face" onClick={() => pick({ one: at })}>
            <b>{option.label}</b>
            <Cost of={option} suits={suits} />
            <small>{option.about}</small>
          </button>
          <Button look="quiet" label={`Odds of ${option.label}`} does={() => odds(option.label)}>
            odds
          </Button>
        </li>
      ))}
    </ul>
  );
}

function SeveralOf({ choice, suits, hint, pick, min, max }: Props & { min: number; max: number }): JSX.Element {
  const [picked, setPicked] = useState<number[]>([]);
  const toggle = (at: number): void =>
    setPicked(picked.includes(at) ? picked.filter((it) => it !== at) : [...picked, at]);
  const wanted = min === max ? `${min}` : min === 0 ? `up to ${max}` : `${min} to ${max}`;
  return (
    <>
      <div class="hand" role="group" aria-label={`Pick ${wanted}`}>
        {choice.options.map((option, at) => (
          <button
            type="button"
            class={hint && "several" in hint && hint.several.includes(at) ? "pick hinted" : "pick"}
            aria-pressed={picked.includes(at)}
            onClick={() => toggle(at)}
          >
            <CardFace card={option} suits={suits} />
          </button>
        ))}
      </div>
      <div class="row">
        <Button
          look="primary"
          disabled={picked.length < min || picked.length > max}
          does={() => pick({ several: picked.toSorted((a, b) => a - b) })}
        >
          {picked.length === 0 && min === 0 ? "None of them" : `These ${picked.length}`}
        </Button>
        <Button does={() => pick(choice.default)}>Choose for me</Button>
        <span class="hint">Pick {wanted}.</span>
      </div>
    </>
  );
}

function Typed({ choice, pick, read, label }: Props & { read: (typed: string) => Answer; label: string }): JSX.Element {
  const [typed, setTyped] = useState(inWords(choice.default, choice));
  return (
    <Form class="row ends" does={() => pick(read(typed))}>
      <TextInput label={label} value={typed} onChange={setTyped} />
      <button type="submit" class="primary">
        Answer
      </button>
    </Form>
  );
}

function wholeNumber(typed: string): Answer {
  if (!/^\s*-?\d{1,15}\s*$/.test(typed)) throw new Error("Give a whole number.");
  return { number: Number(typed) };
}

function NumberFrom(props: Props & { min: number; max: number }): JSX.Element {
  const { choice, pick, max } = props;
  const [{ die }, min] = [choice, choice.die ? 1 : props.min];
  const numbers = Array.from({ length: Math.min(max - min + 1, MOST_NUMBER_BUTTONS + 1) }, (_, at) => min + at);
  return (
    <div class="row">
      {numbers.length > MOST_NUMBER_BUTTONS ? (
        <Typed {...props} label={`A number from ${min} to ${max}`} read={wholeNumber} />
      ) : (
        numbers.map((number) => <Button does={() => pick({ number })}>{die?.faces[number - 1] ?? number}</Button>)
      )}
      {die && (
        <Button look="primary" does={() => pick(choice.default)}>
          Roll it for me
        </Button>
      )}
    </div>
  );
}

export function Answers(props: Props): JSX.Element {
  const { shape } = props.choice;
  switch (shape.sort) {
    case "one":
      return <OneOf {...props} />;
    case "several":
      return <SeveralOf {...props} min={shape.min} max={shape.max} />;
    case "number":
      return <NumberFrom {...props} min={shape.min} max={shape.max} />;
    case "text":
      return <Typed {...props} label="Your answer" read={(text) => ({ text })} />;
  }
}

function Barred({ moves, suits }: { moves: Choice["unavailable"]; suits: Suit[] }): JSX.Element {
  return (
    <ul class="barred">
      {moves.map((move) => (
        <li>
          <b>{move.label}</b>
          <Cost of={move} suits={suits} />
          <small>{move.reason}</small>
        </li>
      ))}
    </ul>
  );
}

/** The fighter's own come first, since those are what a designer is looking for. */
export function Unavailable({ choice: { unavailable }, suits }: { choice: Choice; suits: Suit[] }): JSX.Element {
  const [own, shared] = [unavailable.filter((it) => it.is_own), unavailable.filter((it) => !it.is_own)];
  const group = (title: string, moves: typeof own, isOpen: boolean): JSX.Element | false =>
    moves.length > 0 && (
      <details open={isOpen}>
        <summary>
          {title} ({moves.length})
        </summary>
        <Barred moves={moves} suits={suits} />
      </details>
    );
  return (
    <>
      {group("Your own moves that you cannot make now", own, true)}
      {group(own.length > 0 ? "Others that you cannot" : "Moves that you cannot make now", shared, own.length === 0)}
    </>
  );
}
