import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Chart, Drawing, Matrix } from "../engine/reports.ts";
import { useLoaded, useWidth } from "../ui/hooks.ts";

/** For those who cannot see it. */
function inWords(chart: Drawing): string {
  switch (chart.sort) {
    case "intervals":
      return `${chart.axis}. ${chart.rows.map((row) => `${row.label}: ${row.value.toFixed(0)}`).join(", ")}.`;
    case "bars":
      return `${chart.up}, by ${chart.across}. ${chart.bars.map((bar) => `${bar.to}: ${bar.height.toFixed(0)}`).join(", ")}.`;
    case "curves":
      return chart.lines
        .map(
          ({ label, points }) =>
            `${label}: from ${points[0]?.[1].toFixed(0) ?? 0} to ${points.at(-1)?.[1].toFixed(0) ?? 0} percent.`,
        )
        .join(" ");
  }
}

function Drawn({ chart }: { chart: Drawing }): JSX.Element {
  const [frame, width] = useWidth();
  const plot = useLoaded(() => import("./plot.ts"), []).value;
  useLayoutEffect(() => {
    if (plot && width > 0) frame.current?.replaceChildren(plot.draw(chart, width));
  }, [plot, chart, width]);
  return <div ref={frame} class="chart" role="img" aria-label={inWords(chart)} />;
}

function MatchUps({ chart: { columns, rows } }: { chart: Matrix }): JSX.Element {
  return (
    <div class="wide" tabIndex={0}>
      <table class="matrix">
        <thead>
          <tr>
            <td />
            {columns.map((name) => (
              <th scope="col">
                <span>{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, cells]) => (
            <tr>
              <th scope="row">{name}</th>
              {cells.map((cell) => (
                <td
                  class={(cell?.lead ?? 0) > 0 ? "above" : "below"}
                  style={{ "--lead": Math.abs(cell?.lead ?? 0) }}
                  title={cell?.tip}
                >
                  {cell?.text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Figure({ chart, caption }: { chart: Chart; caption?: string }): JSX.Element {
  return (
    <figure>
      {chart.sort === "matrix" ? <MatchUps chart={chart} /> : <Drawn chart={chart} />}
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}
