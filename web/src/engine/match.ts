// A game and a match, as `src/studio/overview.rs` and `board.rs` give them.

export interface Game {
  name: string;
  title: string;
  about: string | null;
  is_built_in: boolean;
  most_sides: number | null;
  largest_team: number | null;
  has_hands: boolean;
  fighters: { name: string; about: string; is_added: boolean }[];
  bots: { name: string; learns: boolean; about: string | null }[];
  usual_bot: string;
  commands: { usage: string[]; about: string }[];
  packs: string[];
  house_rules: { text: string; on: boolean }[];
}

export interface Board {
  turn: number;
  seed: string;
  /** Whether it is one of the system's commands, and not a fight. */
  is_task: boolean;
  fighters: Fighter[];
  table: Place;
  suits: Suit[];
  map: string[];
  log: { lines: { text: string; is_heading: boolean }[]; why: string }[];
  /** Who must sit down before the match goes on. */
  next_player: string | null;
  waits_for_bot: boolean;
  choice: Choice | null;
  verdict: string | null;
  can_undo: boolean;
}

export interface Fighter {
  name: string;
  side: number;
  is_out: boolean;
  bot: string | null;
  is_deciding: boolean;
  place: Place;
}

export interface Place {
  seat: number;
  gauges: Gauge[];
  statuses: { name: string; stacks: number; turns: number | null; about: string }[];
  zones: Zone[];
}

export interface Gauge {
  name: string;
  value: number;
  out_of: number | null;
  is_flag: boolean;
}

export interface Zone {
  name: string;
  about: string;
  size: number;
  is_hand: boolean;
  /** Those that the viewer knows. */
  cards: Card[];
}

export interface Card {
  label: string;
  suit: number | null;
  about: string;
}

export interface Suit {
  letter: string;
  name: string;
  colour: string;
  ink: string;
  outline: string;
}

export interface Priced {
  label: string;
  cost: string;
  /** Suits and their counts, where the cost is only cards. */
  pips: [number, number][];
  /** Whether it is a move that only this fighter has. */
  is_own: boolean;
}

export type Answer = { one: number } | { several: number[] } | { number: number } | { text: string };
export type Shape = { sort: "one" } | { sort: "text" } | { sort: "several" | "number"; min: number; max: number };

export interface Choice {
  fighter: string | null;
  prompt: string;
  against: string | null;
  shape: Shape;
  options: (Priced & Card)[];
  unavailable: (Priced & { reason: string })[];
  /** Which of the cards in hand can pay as others. */
  conversions: string[];
  default: Answer;
  die: { name: string; sides: number; faces: string[] } | null;
}
