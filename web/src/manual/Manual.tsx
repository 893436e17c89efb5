import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Output } from "../ui/Output.tsx";
import { useLoaded } from "../ui/hooks.ts";

export function Manual({ page, heading }: { page: string; heading: string }): JSX.Element {
  const { value: pages, problems } = useLoaded(async () => (await import("virtual:manual")).default, []);
  useEffect(() => {
    if (heading) document.getElementById(heading)?.scrollIntoView();
    else scrollTo(0, 0);
  }, [pages, page, heading]);
  if (!pages) return problems ? <Output output={[problems]} /> : <p class="loading">Opening the manual…</p>;
  const html = Object.hasOwn(pages, page) ? pages[page] : pages[""];
  return (
    <div class="manual panel narrow">
      {page && <a href="#/manual">← Contents</a>}
      {/* It is the project's own manual, made into HTML when the studio is built. */}
      <article dangerouslySetInnerHTML={{ __html: html ?? "" }} />
    </div>
  );
}
