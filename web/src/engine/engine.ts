// One worker, as the page sees it. It takes one request at a time.

import type { FromWorker, News, ToWorker } from "./messages.ts";
import type { Lines } from "./peers.ts";
import type { Arguments, Name, Reply, Value } from "./protocol.ts";
import { Refusal } from "./shown.ts";
import EngineWorker from "./worker.ts?worker&inline";

/** A worker that the browser has ended says nothing, so it is given this long to take up a request. */
const MILLISECONDS_TO_BEGIN = 6000;

export class Crash extends Error {
  /** If not, the request was not to blame, and may be made again. */
  readonly hadBegun: boolean;

  constructor(cause: string, hadBegun: boolean) {
    super(cause);
    this.hadBegun = hadBegun;
  }
}

export function valueOf<N extends Name>(_name: N, reply: Reply): Value<N> {
  if (reply.error) throw new Refusal(reply.error);
  return reply.value as Value<N>;
}

export class Engine {
  readonly #worker = new EngineWorker();
  #waiting: PromiseWithResolvers<Reply> | undefined;
  #hasBegun = false;
  #timer: number | undefined;
  #end: string | undefined;

  /** `lines` lead to the rest of its team, if it is in one. */
  constructor(module: WebAssembly.Module, hear: (news: News) => void, lines?: Lines) {
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(`The engine stopped unexpectedly (${event.message}).`);
    };
    this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      clearTimeout(this.#timer);
      if (data.sort === "begun") this.#hasBegun = true;
      else if (data.sort === "reply") this.#waiting?.resolve(data.reply);
      else if (data.sort === "crash") this.end(`The engine stopped unexpectedly (${data.cause}).`);
      else hear(data);
    };
    if (lines) this.#worker.postMessage({ sort: "team", lines } satisfies ToWorker, [lines.dealer, ...lines.others]);
    this.send({ sort: "start", module });
  }

  send(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  request<N extends Name>(name: N, given: Arguments<N>): Promise<Reply> {
    if (this.#end !== undefined) return Promise.reject(new Crash(this.#end, false));
    [this.#waiting, this.#hasBegun] = [Promise.withResolvers<Reply>(), false];
    this.#timer = window.setTimeout(() => {
      this.end("The engine does not answer.");
    }, MILLISECONDS_TO_BEGIN);
    // Half a character, as from a cut-off paste, would be JSON that the engine refuses.
    const wellFormed = (_key: string, it: unknown): unknown => (typeof it === "string" ? it.toWellFormed() : it);
    this.send({ sort: "request", request: JSON.stringify({ [name]: given }, wellFormed) });
    return this.#waiting.promise;
  }

  end(cause = "Stopped."): void {
    this.#end ??= cause;
    clearTimeout(this.#timer);
    this.#worker.terminate();
    this.#waiting?.reject(new Crash(cause, this.#hasBegun));
  }
}
