import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";

const FOLDER = "/some/other/folder/";
const COMPRESSED_TYPES: Record<string, string | undefined> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

export interface Site {
  url: string;
  /** Each request, with the bytes that answered it. */
  served: { path: string; bytes: number }[];
  close: () => void;
}

/** Serves `dist` as a plain static host would: under some path, with gzip for the usual types, and with no special headers. */
export async function serve(): Promise<Site> {
  const served: Site["served"] = [];
  const server = createServer(({ url = "" }, response) => {
    const path = new URL(url, "http://localhost").pathname;
    const name = path.startsWith(FOLDER) ? path.slice(FOLDER.length) || "index.html" : "missing";
    const [type, entry] = [COMPRESSED_TYPES[extname(name)], { path, bytes: 0 }];
    served.push(entry);
    readFile(new URL(`../dist/${name}`, import.meta.url)).then(
      (file) => {
        const body = type ? gzipSync(file) : file;
        entry.bytes = body.length;
        response.writeHead(200, type ? { "content-type": type, "content-encoding": "gzip" } : {}).end(body);
      },
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`, served, close };
}
