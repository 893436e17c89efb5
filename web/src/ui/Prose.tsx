import type { JSX } from "preact";

/** One of the engine's sentences, in which backticks stand round what is typed. */
export function Prose({ text, class: look }: { text: string; class?: string }): JSX.Element {
  return <p class={look}>{text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 === 1 ? <code>{part}</code> : part))}</p>;
}
