// A worker's lines to the others of its team. They talk directly, so that the page stays free.

import type { Exchange } from "./instance.ts";

interface Parcel {
  bytes: Uint8Array;
  isToStop: boolean;
}

function parcelsFrom(port: MessagePort): ReadableStreamDefaultReader<Parcel> {
  const start = (stream: ReadableStreamDefaultController<Parcel>): void => {
    port.onmessage = ({ data }: MessageEvent<Parcel>) => {
      stream.enqueue(data);
    };
  };
  return new ReadableStream<Parcel>({ start }).getReader();
}

/** A wish to stop travels with a round's results, so that all the team acts on it in the same round. */
export function exchangeOver(ports: MessagePort[], wantsToStop: () => boolean): Exchange {
  // A note to itself makes even a team of one wait for its messages, among which may be the order to stop.
  const itself = new MessageChannel();
  const inboxes = [itself.port2, ...ports].map(parcelsFrom);
  return async (bytes) => {
    const isToStop = wantsToStop();
    itself.port1.postMessage({ bytes: new Uint8Array(), isToStop } satisfies Parcel);
    for (const port of ports) port.postMessage({ bytes, isToStop } satisfies Parcel);
    const parcels = (await Promise.all(inboxes.map((inbox) => inbox.read()))).flatMap(({ value }) => value ?? []);
    return { others: parcels.slice(1).map((it) => it.bytes), isToStop: parcels.some((it) => it.isToStop) };
  };
}
