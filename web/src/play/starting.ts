import type { Studio } from "../project/studio.ts";

export const PERSON = "human";

export interface Side {
  fighters: string[];
  player: string;
}

/** The fighter in hand against a bot with the next of the game's own. */
export function usualSides(studio: Studio): Side[] {
  const [{ fighters, usual_bot }, own] = [studio.project.state.game, studio.chosenFighter];
  const others = fighters.filter((it) => it.name !== own);
  const foe = (others.find((it) => !it.is_added) ?? others[0])?.name ?? own;
  return [
    { fighters: [own], player: PERSON },
    { fighters: [foe], player: usual_bot },
  ];
}

/** Gives false if a bot's training was stopped. */
export async function startMatch(studio: Studio, sides: Side[], seed = ""): Promise<boolean> {
  await studio.requireSoundRules();
  const { bots } = studio.project.state.game;
  const players = sides.map((side) => side.player);
  for (const player of new Set(players)) {
    const learns = bots.some((bot) => bot.learns && bot.name === player.split(":")[0]);
    if (learns && !(await studio.lab.train(player))) return false;
  }
  const flags = ["--bots", players.join(","), ...(seed.trim() ? ["--seed", seed.trim()] : [])];
  await studio.project.request("start", { words: [...sides.map((side) => side.fighters.join("+")), ...flags] });
  return true;
}

export async function playAtOnce(studio: Studio): Promise<void> {
  await startMatch(studio, usualSides(studio));
}
