// A worker's lines to the rest of its team. They talk directly, so that the page stays free.

export interface Lines {
  dealer: MessagePort;
  others: MessagePort[];
}

export interface Claim {
  round: number;
  matches: number;
}

interface Parcel {
  bytes: Uint8Array;
  isToStop: boolean;
}

function inbox<T>(port: MessagePort): ReadableStreamDefaultReader<T> {
  const start = (stream: ReadableStreamDefaultController<T>): void => {
    port.onmessage = ({ data }: MessageEvent<T>) => {
      stream.enqueue(data);
    };
  };
  return new ReadableStream<T>({ start }).getReader();
}

/** `Peers` in `src/learning/workers.rs` says what these do. */
export class Peers {
  readonly #lines: Lines;
  readonly #deals: ReadableStreamDefaultReader<number | null>;
  readonly #parcels: ReadableStreamDefaultReader<Parcel>[];
  #round = 0;
  #wasRefused = false;

  constructor(lines: Lines) {
    [this.#lines, this.#deals, this.#parcels] = [lines, inbox(lines.dealer), lines.others.map(inbox<Parcel>)];
  }

  async claim(matches: number): Promise<number | null> {
    this.#lines.dealer.postMessage({ round: this.#round, matches } satisfies Claim);
    const { value: before = null } = await this.#deals.read();
    this.#wasRefused ||= before === null;
    return before;
  }

  /** A refusal travels with the round's results, so that all the team stops in the same round. */
  async exchange(bytes: Uint8Array): Promise<{ others: Uint8Array[]; isToStop: boolean }> {
    this.#round += 1;
    for (const port of this.#lines.others) port.postMessage({ bytes, isToStop: this.#wasRefused } satisfies Parcel);
    const parcels = (await Promise.all(this.#parcels.map((it) => it.read()))).flatMap(({ value }) => value ?? []);
    return { others: parcels.map((it) => it.bytes), isToStop: this.#wasRefused || parcels.some((it) => it.isToStop) };
  }
}
