// A game that is open: its files, and the worker that plays it. If the worker is lost, another takes up where it was.

import { batch, signal } from "@preact/signals";
import { cardFonts, engineModule } from "../engine/assets.ts";
import { Crash, Engine, valueOf } from "../engine/engine.ts";
import type { News, ToWorker } from "../engine/messages.ts";
import type { Arguments, Files, Name, Opening, Reply, State, Value } from "../engine/protocol.ts";
import type { Shown } from "../engine/shown.ts";
import { keepPolicy, policies } from "./policies.ts";
import { type Saved, THIS_TAB, newId, save } from "./saving.ts";

export type Progress = Extract<News, { sort: "progress" }>;

/** In characters. More would make the page slow. */
const LONGEST_TRANSCRIPT = 600_000;
/** These draw cards, which the engine cannot do until it has their fonts. */
const NEED_FONTS: Name[] = ["cards", "sheet", "enter"];

export class Project {
  readonly id: string;
  readonly files = signal<Files>(new Map());
  /** All that the prompt has printed. */
  readonly transcript = signal<Shown[]>([]);
  /** How many requests have no reply yet. */
  readonly waiting = signal(0);
  readonly progress = signal<Progress | null>(null);
  /** Whether another tab has taken it. */
  readonly isElsewhere = signal(false);
  readonly #state = signal<State | null>(null);
  readonly #isReceived: boolean;
  #opening: Opening;
  #isKept = false;
  #engine: Engine | undefined;
  #hasFonts = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(opening: Opening, saved?: Saved) {
    this.id = saved?.record.id ?? newId();
    this.#isReceived = saved?.record.isReceived ?? "arrivals" in opening;
    this.#opening = opening;
    this.files.value = saved?.files ?? new Map();
  }

  get state(): State {
    if (!this.#state.value) throw new Error("The game is not open yet.");
    return this.#state.value;
  }

  async open(incoming?: Files): Promise<this> {
    await this.#inTurn(() => this.#start(incoming));
    return this;
  }

  /** Until this is called, nothing of it is stored. */
  async keep({ isNew }: { isNew: boolean }): Promise<void> {
    this.#isKept = true;
    if (isNew) await this.#save([...this.files.value.keys()]);
  }

  /** Ends the worker and whatever it is doing. The next request starts another. */
  stop(): void {
    this.#engine?.end();
  }

  /** `incoming` is what has been dropped or pasted, for the requests that look at that. */
  async request<N extends Name>(name: N, given: Arguments<N>, incoming?: Files): Promise<Value<N>> {
    const fonts = NEED_FONTS.includes(name) ? await cardFonts() : undefined;
    const attempt = async (): Promise<Reply> => {
      const engine = this.#engine ?? (await this.#start());
      if (incoming) engine.send({ sort: "shelve", shelf: "incoming", files: incoming, replaces: true });
      if (fonts && !this.#hasFonts) engine.send({ sort: "fonts", fonts });
      this.#hasFonts ||= fonts !== undefined;
      return this.#exchange(engine, name, given);
    };
    const again = (error: unknown): Promise<Reply> => {
      if (error instanceof Crash && !error.hadBegun && !this.isElsewhere.value) return attempt();
      throw error;
    };
    return valueOf(name, await this.#inTurn(() => attempt().catch(again)));
  }

  text(name: string): string | undefined {
    const bytes = this.files.value.get(name);
    return bytes && new TextDecoder().decode(bytes);
  }

  /** With no bytes, the file is deleted. */
  write(name: string, bytes: Uint8Array | undefined): void {
    this.#note(name, bytes);
    const files = bytes ? new Map([[name, bytes]]) : this.files.value;
    this.#engine?.send({ sort: "shelve", shelf: "project", files, replaces: !bytes });
  }

  print(output: Shown[]): void {
    const all = [...this.transcript.value, ...output];
    let room = LONGEST_TRANSCRIPT;
    const isGone = (it: Shown): boolean => it.sort === "clear" || (room -= it.text.length) < 0;
    this.transcript.value = all.slice(all.findLastIndex(isGone) + 1);
  }

  /** What a new worker needs before it can open the project. */
  async shelves(): Promise<ToWorker[]> {
    return [
      { sort: "shelve", shelf: "policies", files: await policies(), replaces: true },
      { sort: "shelve", shelf: "project", files: this.files.value, replaces: true },
    ];
  }

  /** Takes a file or a trained bot from another worker. */
  take({ shelf, name, bytes }: Extract<News, { sort: "write" }>): void {
    if (shelf === "policies") keepPolicy(name, bytes);
    else this.#note(name, bytes);
    this.#engine?.send({ sort: "shelve", shelf, files: new Map([[name, bytes]]), replaces: false });
  }

  async #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => undefined);
    this.waiting.value = this.waiting.peek() + 1;
    try {
      return await done;
    } finally {
      this.waiting.value -= 1;
      this.progress.value = null;
    }
  }

  async #start(incoming: Files = new Map()): Promise<Engine> {
    const [module, shelves] = [await engineModule(), await this.shelves()];
    const engine = new Engine(module, (news) => {
      if (news.sort === "progress") this.progress.value = news;
      else if (news.sort === "write" && news.shelf === "policies") keepPolicy(news.name, news.bytes);
      else if (news.sort === "write") this.#note(news.name, news.bytes);
    });
    [this.#engine, this.#hasFonts] = [engine, false];
    for (const shelf of shelves) engine.send(shelf);
    engine.send({ sort: "shelve", shelf: "incoming", files: incoming, replaces: true });
    valueOf("open", await this.#exchange(engine, "open", this.#opening));
    return engine;
  }

  async #exchange<N extends Name>(engine: Engine, name: N, given: Arguments<N>): Promise<Reply> {
    const reply = await engine.request(name, given).catch((error: unknown) => {
      this.#engine = undefined;
      throw error;
    });
    const { state, output } = reply;
    if (state) {
      const hasChanged = state.kept !== this.#state.value?.kept;
      this.#opening = { kept: state.kept };
      batch(() => {
        this.#state.value = state;
        this.print(output ?? []);
      });
      if (hasChanged) void this.#save([]);
    }
    return reply;
  }

  #note(name: string, bytes: Uint8Array | undefined): void {
    const files = new Map(this.files.value);
    if (bytes) files.set(name, bytes);
    else files.delete(name);
    this.files.value = files;
    void this.#save([name]);
  }

  async #save(changed: string[]): Promise<void> {
    if (!this.#isKept) return;
    const { game, kept } = this.state;
    const fighters = game.fighters.filter((it) => it.is_added).map((it) => it.name);
    const about = { system: game.name, title: game.title, fighters, isReceived: this.#isReceived };
    const record = { ...about, id: this.id, changed: Date.now(), kept, tab: THIS_TAB };
    if (!(await save({ record, files: this.files.value }, changed))) this.isElsewhere.value = true;
  }
}
