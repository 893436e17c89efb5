// The large files. They are stored compressed, so that they are small on any server and in the one-file studio.

import startBrotli, { decompress } from "brotli-dec-wasm/web";
import sansBold from "dejavu-fonts-ttf/ttf/DejaVuSansCondensed-Bold.ttf?brotli";
import sans from "dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf?brotli";
import serifBold from "dejavu-fonts-ttf/ttf/DejaVuSerifCondensed-Bold.ttf?brotli";
import serif from "dejavu-fonts-ttf/ttf/DejaVuSerifCondensed.ttf?brotli";
import engine from "../../generated/kumite.wasm?brotli";

/** In the order in which the engine takes them. */
const CARD_FONTS = [
  ["Card sans-serif", "normal", sans],
  ["Card sans-serif", "bold", sansBold],
  ["Card serif", "normal", serif],
  ["Card serif", "bold", serifBold],
] as const;

/** A failure is not remembered, since the network may come back. */
function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

const brotli = once(() => startBrotli());

async function unpacked(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const [response] = await Promise.all([fetch(url), brotli()]);
  if (!response.ok) throw new Error(`Part of the studio could not be loaded (${response.status}). Try reloading.`);
  return new Uint8Array(decompress(new Uint8Array(await response.arrayBuffer())));
}

export const engineModule = once(async () => WebAssembly.compile(await unpacked(engine)));

export const cardFonts = once(() =>
  Promise.all(
    CARD_FONTS.map(async ([family, weight, url]) => {
      const bytes = await unpacked(url);
      document.fonts.add(new FontFace(family, bytes, { weight }));
      return bytes;
    }),
  ),
);
