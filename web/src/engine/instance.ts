// The engine's imports and exports. `src/studio/wasm.rs` is the other side.

import type { Peers } from "./peers.ts";
import type { Reply, Shelf } from "./protocol.ts";
import type { Page } from "./reports.ts";

export type Asked =
  | { sort: "list"; shelf: Shelf }
  | { sort: "read"; shelf: Shelf; name: string }
  | { sort: "write"; shelf: Shelf; name: string }
  | { sort: "begin"; task: string; matches: number }
  | { sort: "played"; matches: number }
  | { sort: "sketch"; page: Page };

interface Exports {
  memory: WebAssembly.Memory;
  serve: () => void;
  take_fonts: () => void;
}

interface PromiseIntegration {
  Suspending: new (wait: (...numbers: number[]) => Promise<number | boolean>) => WebAssembly.ImportValue;
  promising: (call: () => void) => () => Promise<void>;
}

/** A dependency declares imports for a clock that the engine never asks it to read. */
const UNUSED = new Proxy(
  {},
  {
    get: (_imports, name) => () => {
      throw new Error(`the engine called ${String(name)}`);
    },
  },
);

const integration = WebAssembly as unknown as PromiseIntegration;

function alone(): WebAssembly.ModuleImports {
  let taken = 0;
  return {
    claim: (matches: number) => (taken += matches) - matches,
    exchange: () => {
      taken = 0;
      return false;
    },
  };
}

export class Instance {
  readonly #exports: Exports;
  readonly #serve: () => void | Promise<void>;
  /** Byte strings that the engine is about to take. */
  #queue: Uint8Array[] = [];
  #reply: Reply = {};

  /** With no `peers` it works alone, and cannot be asked to stop. */
  constructor(
    module: WebAssembly.Module,
    answer: (asked: Asked, bytes: Uint8Array) => Uint8Array | undefined,
    peers: Peers | null,
  ) {
    const page = {
      waiting: () => this.#queue[0]?.length ?? -1,
      take: (to: number) => {
        new Uint8Array(this.#exports.memory.buffer).set(this.#queue.shift() ?? [], to >>> 0);
      },
      ask: (message: number, length: number, bytes: number, count: number) => {
        const reply = answer(this.#json(message, length) as Asked, this.#bytes(bytes, count));
        this.#queue = reply ? [reply] : [];
      },
      ...(peers ? this.#inTeam(peers) : alone()),
      reply: (at: number, length: number) => {
        this.#reply = this.#json(at, length) as Reply;
      },
      milliseconds: () => performance.now(),
      random: Math.random,
    };
    this.#exports = new WebAssembly.Instance(module, {
      page,
      __wbindgen_placeholder__: UNUSED,
      __wbindgen_externref_xform__: UNUSED,
    }).exports as unknown as Exports;
    this.#serve = peers ? integration.promising(this.#exports.serve) : this.#exports.serve;
  }

  async serve(request: string): Promise<Reply> {
    this.#queue = [new TextEncoder().encode(request)];
    await this.#serve();
    return this.#reply;
  }

  takeFonts(fonts: Uint8Array[]): void {
    this.#queue = [...fonts];
    this.#exports.take_fonts();
  }

  #inTeam(peers: Peers): WebAssembly.ModuleImports {
    return {
      claim: new integration.Suspending(async (matches) => (await peers.claim(matches)) ?? -1),
      exchange: new integration.Suspending(async (at, length) => {
        const { others, isToStop } = await peers.exchange(this.#bytes(at, length));
        this.#queue = others;
        return isToStop;
      }),
    };
  }

  /** Pointers arrive signed. */
  #bytes(at: number, length: number): Uint8Array {
    return new Uint8Array(this.#exports.memory.buffer, at >>> 0, length >>> 0).slice();
  }

  #json(at: number, length: number): unknown {
    return JSON.parse(new TextDecoder().decode(this.#bytes(at, length)));
  }
}
