import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Board } from "../engine/match.ts";
import { explain } from "../ui/notices.ts";

export function Log({ log }: { log: Board["log"] }): JSX.Element {
  const [list, shown] = [useRef<HTMLDivElement>(null), useRef({ now: log.length, before: log.length })];
  if (shown.current.now !== log.length) shown.current = { now: log.length, before: shown.current.now };
  useLayoutEffect(() => list.current?.scrollTo({ top: list.current.scrollHeight }), [log.length]);
  return (
    <div class="log panel" ref={list} role="log" aria-label="What has happened" tabIndex={0}>
      {log.map(({ lines, why }, at) => (
        <div class={at >= shown.current.before ? "moment fresh" : "moment"}>
          {why && (
            <button type="button" class="link" onClick={() => explain("Why those numbers?", why)}>
              why?
            </button>
          )}
          {lines.map(({ text, is_heading }) => (
            <p class={is_heading ? "heading" : undefined}>{text}</p>
          ))}
        </div>
      ))}
    </div>
  );
}
