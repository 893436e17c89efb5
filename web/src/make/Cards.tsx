// The printed cards of what is being edited.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { CardPreview, Entry } from "../engine/writing.ts";
import type { Studio } from "../project/studio.ts";
import { useLoaded } from "../ui/hooks.ts";

/** It is drawn in the page, since an image could not use the page's fonts. The engine has escaped its words. */
function Card({ card }: { card: CardPreview }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => frame.current?.replaceChildren(new DOMParser().parseFromString(card.svg, "image/svg+xml").documentElement),
    [card.svg],
  );
  return <div ref={frame} class="printed" role="img" aria-label={`Card: ${card.words}`} />;
}

export function Cards({
  studio: { project, editing },
  entry,
  shown,
}: {
  studio: Studio;
  entry: Entry;
  shown: string;
}): JSX.Element {
  const { kind, path } = entry;
  const cards = useLoaded(() => project.request("cards", { kind, name: path }), [editing.own, kind, path]).value ?? [];
  const first = cards.find((card) => card.name === shown) ?? cards[0];
  return (
    <aside class="cards" aria-label="Cards">
      {first && <Card card={first} />}
      {editing.own?.is_in_play === false && <p class="hint error">These are as they were before the mistake.</p>}
      <div class="others">{cards.map((card) => card !== first && <Card card={card} />)}</div>
      {first && <p class="hint">On cards, H1 marks what your pack adds, and † what is not in the rulebook.</p>}
    </aside>
  );
}
