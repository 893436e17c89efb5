// What a fighter, or the table, has: bars, numbers, statuses and piles.

import type { JSX } from "preact";
import type { Gauge, Place, Suit, Zone } from "../engine/match.ts";
import type { Project } from "../project/project.ts";
import { attempt, explain } from "../ui/notices.ts";
import { capitalised } from "../ui/controls.tsx";

const LOW = 0.25;

function describe({ name, about, size, cards }: Zone, suits: Suit[]): string {
  const names = Map.groupBy(cards, (card) => suits[card.suit ?? -1]?.name ?? card.label);
  const lines = [...names].map(([card, copies]) => `  ${copies.length} ${card}`);
  const hidden = size > cards.length ? [`  ${size - cards.length} that you cannot see`] : [];
  return [`${capitalised(name)}: ${size}`, ...lines, ...hidden, "", about].join("\n");
}

export function PlaceView({ project, place, suits }: { project: Project; place: Place; suits: Suit[] }): JSX.Element {
  const why = ({ name }: Gauge): void =>
    attempt(async () => explain("Why that number?", await project.request("why", { seat: place.seat, name })));
  const isBar = (gauge: Gauge): boolean => (gauge.out_of ?? 0) > 0;
  const share = ({ value, out_of }: Gauge): number => Math.min(Math.max(value / (out_of ?? 1), 0), 1);
  return (
    <>
      {place.gauges.filter(isBar).map((gauge, at) => (
        <button
          type="button"
          key={gauge.name}
          class={at ? "bar" : "bar main"}
          title="Why that number?"
          onClick={() => why(gauge)}
        >
          <span class="bar-words">
            {gauge.name}{" "}
            <b>
              {gauge.value}
              <small>/{gauge.out_of}</small>
            </b>
          </span>
          <span class={share(gauge) <= LOW ? "track low" : "track"} style={{ "--share": share(gauge) }} />
        </button>
      ))}
      <div class="chips">
        {place.statuses.map(({ name, stacks, turns, about }) => (
          <button type="button" class="chip status" onClick={() => explain(name, about || "It has no description.")}>
            {name}
            {stacks > 1 && ` ×${stacks}`}
            {(turns ?? 0) > 1 && ` (${turns ?? 0} turns)`}
          </button>
        ))}
        {place.gauges
          .filter((gauge) => !isBar(gauge))
          .map((gauge) => (
            <button type="button" class="chip" title="Why that number?" onClick={() => why(gauge)}>
              {gauge.name} {!gauge.is_flag && <b>{gauge.value}</b>}
            </button>
          ))}
        {place.zones.map((zone) => (
          <button
            type="button"
            class="chip zone"
            onClick={() => explain(capitalised(zone.name), describe(zone, suits))}
          >
            {capitalised(zone.name)} <b>{zone.size}</b>
          </button>
        ))}
      </div>
    </>
  );
}
