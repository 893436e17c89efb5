// A measurement, on a worker for each core. All run the same command and swap results; the first speaks for them.

import DealerWorker from "./dealer.ts?worker&inline";
import { Engine, valueOf } from "./engine.ts";
import { type News, type ToWorker, canSuspend } from "./messages.ts";
import type { Task } from "./protocol.ts";
import type { Measured } from "./reports.ts";

/** Each holds its own copy of the bots, and training has only so many matches in a batch. */
const MOST_WORKERS = 16;
/** How long the first may take to give what it has, once it is asked to stop or the others have finished. */
const MILLISECONDS_TO_FINISH = 5000;

export const teamSize = (): number => (canSuspend ? Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS) : 1);

/** For each worker, a line to every other. */
function mesh(count: number): MessagePort[][] {
  const ports = Array.from({ length: count }, (): MessagePort[] => []);
  ports.forEach((own, place) => {
    for (const other of ports.slice(place + 1)) {
      const { port1, port2 } = new MessageChannel();
      own.push(port1);
      other.push(port2);
    }
  });
  return ports;
}

export class Team {
  readonly #dealer = new DealerWorker();
  readonly #engines: Engine[];

  constructor(module: WebAssembly.Module, shelves: ToWorker[], hear: (news: News) => void) {
    this.#engines = mesh(teamSize()).map((others, place) => {
      const { port1, port2: dealer } = new MessageChannel();
      this.#dealer.postMessage("start", [port1]);
      return new Engine(module, place === 0 ? hear : () => undefined, canSuspend ? { dealer, others } : undefined);
    });
    for (const engine of this.#engines) for (const shelf of shelves) engine.send(shelf);
  }

  async run(kept: string, task: Task): Promise<Measured> {
    const [count, seed] = [this.#engines.length, Math.floor(Math.random() * 1e6)];
    const replies = this.#engines.map((engine, place) =>
      engine.request("job", { kept, team: { place, count, seed }, task }),
    );
    // The first would wait for ever on another that has crashed, or that has fallen out of step and finished.
    const [first, ...others] = replies;
    for (const other of others) {
      other.then(
        () => this.#endSoon("The workers fell out of step."),
        (error: unknown) => this.#end(error instanceof Error ? error.message : undefined),
      );
    }
    try {
      return valueOf("job", (await first) ?? {});
    } finally {
      this.#end();
    }
  }

  /** It gives the best answer so far, if it can do so quickly. */
  stop(): void {
    this.#dealer.postMessage("stop");
    if (canSuspend) this.#endSoon();
    else this.#end();
  }

  #endSoon(cause?: string): void {
    setTimeout(() => this.#end(cause), MILLISECONDS_TO_FINISH);
  }

  #end(cause?: string): void {
    this.#dealer.terminate();
    for (const engine of this.#engines) engine.end(cause);
  }
}
