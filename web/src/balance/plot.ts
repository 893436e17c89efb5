// Drawing the engine's figures. Nothing is worked out here.

import * as Plot from "@observablehq/plot";
import type { Drawing, Whiskers } from "../engine/reports.ts";

const ROW_HEIGHT = 26;
const LETTER_WIDTH = 7;
const LINES = ["var(--above)", "var(--below)", "var(--faint)"];

type Of<Sort> = Extract<Drawing, { sort: Sort }>;

function intervals({ rows, mark, band, axis }: Of<"intervals">, width: number): Plot.PlotOptions {
  const letters = Math.min(Math.max(...rows.map((row) => row.label.length)), Math.floor((0.4 * width) / LETTER_WIDTH));
  const label = (at: number): string => {
    const whole = rows[at]?.label ?? "";
    return whole.length > letters ? `${whole.slice(0, letters - 1)}…` : whole;
  };
  const colour = ({ is_above }: Whiskers): string =>
    is_above === null ? "var(--faint)" : is_above ? "var(--above)" : "var(--below)";
  const y = (_row: Whiskers, at: number): number => at;
  const title = (row: Whiskers): string =>
    `${row.label}: ${row.value.toFixed(1)} (${row.low.toFixed(1)} to ${row.high.toFixed(1)})`;
  return {
    height: ROW_HEIGHT * rows.length + 60,
    marginLeft: LETTER_WIDTH * letters + 16,
    x: { label: axis, grid: true, inset: 24, nice: true, tickSpacing: Math.max(45, width / 12) },
    y: { type: "point", domain: rows.map(y), tickFormat: label, tickSize: 0, label: null },
    marks: [
      Plot.rectX(band ? [band] : [], { x1: "0", x2: "1", fill: "var(--good)", fillOpacity: 0.14 }),
      Plot.ruleX([mark]),
      Plot.ruleY(rows, { y, x1: "low", x2: "high", stroke: colour, strokeWidth: 3, strokeLinecap: "round" }),
      Plot.dot(rows, { y, x: "value", fill: colour, r: 5, title }),
      Plot.text(rows, {
        y,
        x: "high",
        text: (row: Whiskers) => row.value.toFixed(0),
        dx: 10,
        textAnchor: "start",
        fill: "currentColor",
        stroke: "var(--panel)",
      }),
    ],
  };
}

function bars({ bars, across, up }: Of<"bars">): Plot.PlotOptions {
  type Bar = (typeof bars)[number];
  const title = ({ from, to, height }: Bar): string =>
    `${from === to ? from : `${from} to ${to}`}: ${Number(height.toFixed(2))}`;
  const [x1, x2] = [(bar: Bar): number => bar.from - 0.5, (bar: Bar): number => bar.to + 0.5];
  return {
    height: 240,
    x: { label: across, tickFormat: (tick: number) => (Number.isInteger(tick) ? String(tick) : "") },
    y: { label: up, grid: true },
    marks: [Plot.rectY(bars, { x1, x2, y: "height", fill: "var(--below)", insetLeft: 1, title }), Plot.ruleY([0])],
  };
}

function curves({ lines }: Of<"curves">): Plot.PlotOptions {
  const line = ({ label, points }: (typeof lines)[number], at: number): Plot.Markish => [
    Plot.line(points, { stroke: LINES[at], strokeWidth: 2 }),
    Plot.text([label], { frameAnchor: "bottom-right", dy: -8 - 16 * at, fill: LINES[at] }),
  ];
  return {
    height: 220,
    x: { label: "Matches of training", ticks: 5 },
    y: { label: "Won, in percent", domain: [0, 100], grid: true },
    marks: lines.map(line),
  };
}

export function draw(chart: Drawing, width: number): Element {
  const options =
    chart.sort === "intervals" ? intervals(chart, width) : chart.sort === "bars" ? bars(chart) : curves(chart);
  const drawn = Plot.plot({ width, marginBottom: 42, style: { fontSize: "13px", fontFamily: "inherit" }, ...options });
  drawn.setAttribute("aria-hidden", "true");
  return drawn;
}
