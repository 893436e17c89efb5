import type { JSX } from "preact";
import type { Card, Priced, Suit } from "../engine/match.ts";

function SuitMark({ suit }: { suit: Suit }): JSX.Element {
  return (
    <svg class="pip" viewBox="0 0 100 100" aria-hidden="true">
      <path d={suit.outline} fill={suit.colour} />
      <text x="50" y="70" fill={suit.ink} font-size={suit.letter.length > 1 ? 44 : 60}>
        {suit.letter}
      </text>
    </svg>
  );
}

export function CardFace({ card, suits }: { card: Card; suits: Suit[] }): JSX.Element {
  const suit = suits[card.suit ?? -1];
  return (
    <span class={suit ? "card" : "card named"} style={{ "--suit": suit?.colour }}>
      {suit && <SuitMark suit={suit} />}
      <b>{suit?.name ?? card.label}</b>
      {!suit && <small>{card.about}</small>}
    </span>
  );
}

export function Cost({ of: { cost, pips }, suits }: { of: Priced; suits: Suit[] }): JSX.Element | null {
  const MOST_PIPS = 8;
  const each = pips.flatMap(([suit, count]) => Array.from({ length: count }, () => suits[suit] ?? [])).flat();
  if (each.length === 0 || each.length > MOST_PIPS) return cost ? <span class="cost">{cost}</span> : null;
  return (
    <span
      class="cost"
      role="img"
      aria-label={`costs ${pips.map(([suit, count]) => `${count} ${suits[suit]?.name ?? ""}`).join(", ")}`}
    >
      {each.map((suit) => (
        <SuitMark suit={suit} />
      ))}
    </span>
  );
}
