// The mode `site` builds the static site, and `file` the whole studio as one file.

import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { viteSingleFile } from "vite-plugin-singlefile";
import { brotliImports } from "./tools/brotli.ts";
import { manual } from "./tools/manual.ts";
import { contentSecurityPolicy } from "./tools/policy.ts";

const offline = VitePWA({
  injectRegister: false,
  manifest: false,
  workbox: {
    globPatterns: ["**/*"],
    maximumFileSizeToCacheInBytes: 8 << 20,
    navigateFallback: null,
    clientsClaim: true,
    inlineWorkboxRuntime: true,
  },
});

export default defineConfig(({ mode }) => ({
  base: "./",
  plugins: [
    brotliImports(mode === "file"),
    manual(),
    mode === "file" ? viteSingleFile() : offline,
    contentSecurityPolicy(),
  ],
  build: {
    outDir: mode === "file" ? "generated/file" : "dist",
    chunkSizeWarningLimit: 10_000,
    reportCompressedSize: false,
    // These have `light-dark()`, which the dark arena and the theme switch need as it is written.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
}));
