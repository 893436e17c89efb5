import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import type { Plugin } from "vite";

/** It takes half a minute for the engine, so the result is kept. */
function compressed(path: string): Buffer {
  const bytes = readFileSync(path);
  const kept = `node_modules/.${createHash("sha256").update(bytes).digest("hex")}.br`;
  if (!existsSync(kept)) {
    writeFileSync(`${kept}.part`, brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } }));
    renameSync(`${kept}.part`, kept);
  }
  return readFileSync(kept);
}

/** `import url from "file?brotli"` gives the address of the file, compressed. Most static hosts offer only gzip. */
export function brotliImports(isInline: boolean): Plugin {
  return {
    name: "brotli-imports",
    enforce: "pre",
    load(id) {
      if (!id.endsWith("?brotli")) return null;
      const path = id.slice(0, -"?brotli".length);
      const source = compressed(path);
      if (isInline) return `export default "data:application/octet-stream;base64,${source.toString("base64")}"`;
      // Some servers would take a name that ends in .br as leave to unpack it on the way.
      return `export default import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: "asset", name: `${basename(path)}.bin`, source })}`;
    },
  };
}
