// What the engine can be asked, and what it answers. `src/studio/request.rs` has the same list.

import type { Answer, Board, Game } from "./match.ts";
import type { Checked, Edit, Offer, Mark, CardPreview } from "./writing.ts";
import type { Problems, Shown } from "./shown.ts";
import type { Measured, Odds } from "./reports.ts";

export interface State {
  game: Game;
  board: Board | null;
  /** The file that the forms write to. */
  own: string;
  campaign: string | null;
  /** The same for as long as the rules in play are. */
  rules: string;
  /** What opens the project again. Only the engine reads it. */
  kept: string;
}

export interface Reply {
  value?: unknown;
  error?: Problems;
  output?: Shown[];
  state?: State;
}

export type Arrival = "save" | "campaign" | "game" | "pack" | "rules" | "table";
export type Shelf = "project" | "incoming" | "policies";
export type Files = ReadonlyMap<string, Uint8Array>;

export interface Listed {
  name: string;
  title: string;
  about: string | null;
}

export interface Shared {
  /** Each `zip` is in base64, with the alphabet for links. */
  system: { name: string; zip: string } | null;
  pack: { name: string; zip: string; text: string | null } | null;
  changes: string[];
}

export interface SheetOrder {
  subject: "sheets" | "cards" | "deck" | "reference";
  fighters: string[];
  has_backs: boolean;
  has_bleed: boolean;
}

export type Opening =
  { system: string } | { new_system: { title: string; model: string } } | { kept: string } | { arrivals: Nothing };

export type Task =
  | { line: string }
  | { words: string[] }
  | { words_without_own: string[] }
  | { train: string }
  | { train_on_system: string };

type Nothing = Record<string, never>;

/** Each request's arguments, and its reply. */
export interface Requests {
  catalogue: [Nothing, { systems: Listed[]; starting_points: Listed[] }];
  open: [Opening, null];
  identify: [Nothing, Arrival];
  highlight: [{ file: string; text: string }, Mark[]];
  dice_odds: [{ expression: string }, Odds];
  job: [{ kept: string; team: { place: number; count: number; seed: number }; task: Task }, Measured];

  enter: [{ line: string }, { is_unfinished?: boolean; is_secret?: boolean; is_a_job?: boolean }];
  command: [{ name: string; words: string[] }, null];
  start: [{ words: string[] }, null];
  pick: [{ answer: Answer }, null];
  take_back: [Nothing, null];
  sit_down: [Nothing, null];
  check: [{ file: string }, Checked];
  propose: [{ fixes: string[] }, null];
  adopt: [{ fix: string }, null];
  take_in: [Nothing, { summary: string; warnings: Problems | null }];

  say: [{ name: string; words: string[] }, Shown[]];
  why: [{ seat: number; name: string }, string];
  hint: [Nothing, Answer | null];
  /** Each keyword, and what it means. */
  meanings: [Nothing, [string, string][]];
  complete_line: [{ typed: string }, { kept: string; words: string[] }];
  complete: [{ file: string; text: string; at: number }, Offer];
  suggest: [{ kind: string; field: string; typed: string }, Offer];
  edit: [{ edit: Edit }, null];
  cards: [{ kind: string; name: string }, CardPreview[]];
  hand_odds: [{ fighter: string }, Odds];
  sheet: [SheetOrder, { html: string; warnings: Problems | null }];
  share: [Nothing, Shared];
  save: [Nothing, string];
}

export type Name = keyof Requests;
export type Arguments<N extends Name> = Requests[N][0];
export type Value<N extends Name> = Requests[N][1];
