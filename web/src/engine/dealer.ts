// A worker that only counts the matches that a team has claimed. The page would answer late whenever it is drawing.

import type { Claim } from "./peers.ts";

let [round, taken, isToStop] = [0, 0, false];

function deal(claim: Claim): number | null {
  if (claim.round > round) [round, taken] = [claim.round, 0];
  taken += claim.matches;
  return isToStop ? null : taken - claim.matches;
}

onmessage = ({ data, ports }: MessageEvent<"start" | "stop">) => {
  isToStop = data === "stop";
  for (const port of ports) port.onmessage = ({ data }: MessageEvent<Claim>) => port.postMessage(deal(data));
};
