// A line of text that offers the words which could come next, each with what it means.

import type { AriaAttributes, JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Offer, Word } from "../engine/writing.ts";
import { useLoaded } from "../ui/hooks.ts";

const SHORTEST_SEARCH = 3;
/** A longer list runs each word and its meaning together, so that more can be seen. */
const MOST_IN_FULL = 3;

interface Props {
  id: string;
  value: string;
  onChange: (value: string) => void;
  suggest?: (typed: string) => Promise<Offer>;
  /** With it there is a button that goes on to another word. */
  joint?: string | null;
  /** Whether it grows to show all of a long text. */
  wraps?: boolean;
  attributes: AriaAttributes & { placeholder: string };
}

/** Those that begin as typed come first, then those that hold it, and then those whose meaning does. */
function fitting({ begun, words }: Offer): Word[] {
  const typed = begun.trim().toLowerCase();
  const tests = [
    (word: Word): boolean => word.text.toLowerCase().startsWith(typed),
    (word: Word): boolean => word.text.toLowerCase().includes(typed),
    (word: Word): boolean => typed.length >= SHORTEST_SEARCH && word.about.toLowerCase().includes(typed),
  ];
  const isWhole = words.some((word) => word.text.toLowerCase() === typed);
  return [...new Set(tests.slice(0, isWhole ? 1 : undefined).flatMap((test) => words.filter(test)))];
}

export function Input({ id, value, onChange, suggest, joint, wraps, attributes }: Props): JSX.Element {
  const [input, valueAtFocus, listId] = [useRef<HTMLInputElement & HTMLTextAreaElement>(null), useRef(value), useId()];
  const [[isOpen, setOpen], [active, setActive]] = [useState(false), useState(-1)];
  const load = async (): Promise<(Offer & { typed: string }) | null> =>
    isOpen && suggest ? { ...(await suggest(value)), typed: value } : null;
  const offer = useLoaded(load, [isOpen, value]).value;
  const words = isOpen && offer ? fitting(offer) : [];
  useEffect(() => setActive(-1), [value]);
  useEffect(() => document.getElementById(`${listId}-${active}`)?.scrollIntoView({ block: "nearest" }), [active]);
  // Not on a mere click in the line, which would move the page from under the pointer.
  useEffect(() => {
    if (offer?.typed !== valueAtFocus.current) document.getElementById(listId)?.scrollIntoView({ block: "nearest" });
  }, [offer]);

  const take = (word: Word): void => {
    if (offer) onChange(offer.typed.slice(0, offer.typed.length - offer.begun.length) + word.text + (joint ? "" : " "));
    setOpen(!joint);
  };
  const steer = (event: KeyboardEvent): void => {
    const [step, word] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], words[active]];
    if (step) setOpen(true);
    if (step) setActive((Math.max(active, step > 0 ? -1 : 0) + step + words.length) % Math.max(words.length, 1));
    else if (event.key === "Enter" && word) take(word);
    else if (event.key === "Escape" || event.key === "Enter") setOpen(false);
    else return;
    event.preventDefault();
  };
  const goOn = (): void => {
    input.current?.focus();
    setOpen(true);
    if (joint && value.trim() && !value.trimEnd().endsWith(joint.trim())) onChange(value.trimEnd() + joint);
  };
  // A keyword's first line says how it is written, which is for when it has been picked out.
  const meaning = ({ about }: Word, at: number): string =>
    words.length > MOST_IN_FULL && at !== active ? about.slice(about.indexOf("\n") + 1) : about;
  // A text area cannot have this role.
  const asCombobox = suggest && { role: "combobox" as const, "aria-expanded": words.length > 0 };
  const withList = suggest && {
    "aria-controls": listId,
    "aria-autocomplete": "list" as const,
    "aria-activedescendant": words[active] && `${listId}-${active}`,
    onKeyDown: steer,
  };
  const box = {
    ...attributes,
    ...withList,
    id,
    ref: input,
    autocomplete: "off",
    spellcheck: false,
    value,
    onInput: (): void => {
      setOpen(true);
      onChange(input.current?.value ?? "");
    },
    onFocus: (): void => {
      valueAtFocus.current = value;
      setOpen(true);
    },
    onBlur: () => setOpen(false),
  };
  return (
    <div class="combobox">
      {wraps ? <textarea {...box} rows={1} /> : <input {...box} {...asCombobox} type="text" />}
      {joint && (
        <button type="button" class="quiet" aria-label="Add another word" title="Add another word" onClick={goOn}>
          +
        </button>
      )}
      {/* Pressing in the list must not take the focus from the line. */}
      <ul
        id={listId}
        class={words.length > MOST_IN_FULL ? "brief" : undefined}
        role="listbox"
        aria-label="Suggestions"
        tabIndex={-1}
        hidden={words.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {words.map((word, at) => (
          <li
            title={word.about}
            id={`${listId}-${at}`}
            role="option"
            aria-selected={at === active}
            onClick={() => take(word)}
          >
            <b>{word.text}</b> <small>{meaning(word, at)}</small>
          </li>
        ))}
      </ul>
    </div>
  );
}
