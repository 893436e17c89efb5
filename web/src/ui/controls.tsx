// The small controls that every view uses.

import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Game } from "../engine/match.ts";
import { attempt } from "./notices.ts";

interface ButtonProps {
  /** Whatever goes wrong in it is shown. */
  does: () => unknown;
  look?: "primary" | "quiet";
  label?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Button({ does, look, label, disabled, children }: ButtonProps): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  const press = async (): Promise<void> => {
    setBusy(true);
    try {
      await does();
    } finally {
      setBusy(false);
    }
  };
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      aria-busy={isBusy}
      disabled={disabled}
      onClick={() => isBusy || attempt(press)}
    >
      {children}
    </button>
  );
}

export function Form(props: { does: () => unknown; class?: string; children: ComponentChildren }): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    attempt(async () => await props.does());
  };
  return (
    <form class={props.class} onSubmit={submit}>
      {props.children}
    </form>
  );
}

interface Picking<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

/** Each choice is a value and its words. */
type Choices<T> = readonly (readonly [T, string])[];

export function Select<T extends string>({
  label,
  value,
  onChange,
  choices,
}: Picking<T> & { choices: Choices<T> }): JSX.Element {
  const id = useId();
  return (
    <div class="control">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {choices.map(([choice, words]) => (
          <option value={choice}>{words}</option>
        ))}
      </select>
    </div>
  );
}

/** One's own fighters come first. */
export function FighterSelect({ game, ...picking }: Picking<string> & { game: Game }): JSX.Element {
  const fighters = game.fighters.toSorted((a, b) => Number(b.is_added) - Number(a.is_added));
  return <Select {...picking} choices={fighters.map(({ name }) => [name, name] as const)} />;
}

export function Switch<T extends string>({
  label,
  value,
  onChange,
  choices,
}: Picking<T> & { choices: Choices<T> }): JSX.Element {
  const name = useId();
  return (
    <div class="switch" role="radiogroup" aria-label={label}>
      {choices.map(([choice, words]) => (
        <label>
          <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
          {words}
        </label>
      ))}
    </div>
  );
}

export function TextInput({
  label,
  value,
  onChange,
  ...rest
}: Picking<string> & { placeholder?: string; required?: boolean }): JSX.Element {
  return (
    <label class="control">
      <span>{label}</span>
      <input
        type="text"
        autocomplete="off"
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
        {...rest}
      />
    </label>
  );
}

export function Checkbox({ label, value, onChange }: Picking<boolean>): JSX.Element {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
