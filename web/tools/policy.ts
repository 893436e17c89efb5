import { createHash } from "node:crypto";
import type { Plugin } from "vite";

/** Whatever a pack might slip into the page, the browser runs only the studio's own script and fetches only its files. */
export function contentSecurityPolicy(): Plugin {
  return {
    name: "content-security-policy",
    enforce: "post",
    generateBundle: {
      order: "post",
      handler(_options, bundle) {
        const page = bundle["index.html"];
        if (page?.type !== "asset") return;
        const html = String(page.source);
        const inline = [...html.matchAll(/<script[^>]*>([^]*?)<\/script>/g)].flatMap(([, script]) =>
          script ? [script] : [],
        );
        const hashes = inline.map((script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`);
        const own = inline.length > 0 ? "" : "'self'";
        const policy = [
          "default-src 'none'",
          `script-src ${own} ${hashes.join(" ")} 'wasm-unsafe-eval'`,
          `worker-src ${own} blob:`,
          `connect-src ${own} data:`,
          `style-src ${own} 'unsafe-inline'`,
          `font-src ${own} data:`,
          `img-src ${own} data:`,
          "base-uri 'none'",
          "form-action 'none'",
        ];
        const charset = '<meta charset="utf-8" />';
        page.source = html.replace(
          charset,
          `${charset}\n<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />`,
        );
      },
    },
  };
}
