// Reports and charts, as `src/report/page.rs` and `chart.rs` give them.

import type { Shown } from "./shown.ts";

export interface Page {
  subject: string;
  opening: string;
  conclusions: string[];
  /** Whether all is as it should be, if that was asked and is known. */
  is_good: boolean | null;
  sections: Section[];
  command: string;
}

export interface Section {
  title: string;
  lines: string[];
  code: string | null;
  action: { sort: "watch"; words: string[] } | { sort: "adopt"; parts: string[] } | null;
  chart: Chart | null;
  caption: string;
  /** The first row is the header. */
  table: string[][];
  is_folded: boolean;
  is_aside: boolean;
}

export interface Whiskers {
  label: string;
  low: number;
  value: number;
  high: number;
  is_above: boolean | null;
}

export interface Matrix {
  sort: "matrix";
  columns: string[];
  rows: [string, ({ text: string; tip: string; lead: number } | null)[]][];
}

export type Drawing =
  | { sort: "intervals"; rows: Whiskers[]; mark: number; band: [number, number] | null; axis: string }
  | { sort: "bars"; bars: { from: number; to: number; height: number }[]; across: string; up: string }
  | { sort: "curves"; lines: { label: string; points: [number, number][] }[] };

export type Chart = Drawing | Matrix;

export interface Odds {
  text: string;
  chart: Chart | null;
}

export interface Measured {
  page?: Page | null;
  output?: Shown[];
  fixes?: string[];
  is_trained?: boolean;
}
