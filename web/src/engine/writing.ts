// Text, forms and cards, as `src/studio/writing.rs` and `form/` give them.

import type { Problems } from "./shown.ts";

/** From, to, and the sort of thing. */
export type Mark = [number, number, string];

export interface Remark {
  message: string;
  is_warning: boolean;
  /** The kind and the name of something that the pack could add. */
  missing?: [string, string] | null;
  /** Whether `quiet` would settle it. */
  may_be_meant?: boolean;
  /** The words that it is about, and what was probably meant by them. */
  written?: string;
  guess?: string | null;
}

export interface Checked {
  /** The text that was checked. */
  text: string;
  diagnostics: (Remark & { range: [number, number] | null })[];
  report: Problems | null;
  /** Whether the files load, so that matches are played by them. */
  is_in_play: boolean;
  form: Form | null;
}

export interface Form {
  /** The fighter whom a new one is a copy of. */
  starter: string | null;
  entries: Entry[];
  kinds: Kind[];
  options: Field[];
  /** Each with its letter. */
  suits: string[];
}

export interface Kind {
  name: string;
  about: string;
  stands_alone: boolean;
  /** Whether its things are fighters, moves and the like, and not the game's machinery. */
  is_content: boolean;
  /** Those that the game had already. */
  things: string[];
}

export interface Entry {
  at: number[];
  verb: "declare" | "change" | "remove";
  kind: string;
  name: string;
  path: string;
  about: string | null;
  is_header: boolean;
  fields: Field[];
  entries: Entry[];
  /** The kinds that can be added inside it. */
  holds: string[];
  scripts: number;
  problems: Remark[];
}

export interface Field {
  name: string;
  values: string[];
  problems: Remark[];
  is_usual: boolean;
  /** Whether it is kept out of sight even when it is given. */
  is_minor?: boolean;
  about?: string | null;
  choices?: string[];
  /** What goes between two of the words that it offers. */
  joint?: string | null;
  is_sentence?: boolean;
  is_cost?: boolean;
  is_number?: boolean;
  is_long?: boolean;
  is_list?: boolean;
  is_required?: boolean;
  /** What it comes to when left blank. */
  otherwise?: string | null;
}

export type Edit =
  | { sort: "field"; at: number[]; field: string; values: string[] }
  | { sort: "rename"; at: number[]; name: string }
  | { sort: "remove"; at: number[] }
  | { sort: "add"; inside: number[]; kind: string; name: string; model: string | null }
  | { sort: "change"; kind: string; name: string }
  | { sort: "option"; name: string; value: string };

export interface Word {
  text: string;
  icon: string;
  about: string;
}

/** The end of what has been typed, and the words that could take its place. */
export interface Offer {
  begun: string;
  words: Word[];
}

export interface CardPreview {
  name: string;
  svg: string;
  words: string;
}
