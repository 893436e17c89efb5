import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Project } from "../project/project.ts";
import { useLoaded } from "../ui/hooks.ts";

/** It stays open from one question to the next. */
const isOpen = signal(false);

export function Meanings({ project }: { project: Project }): JSX.Element {
  const { value: meanings } = useLoaded(
    async () => (isOpen.value ? await project.request("meanings", {}) : null),
    [isOpen.value],
  );
  return (
    <details open={isOpen.value} onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
      <summary>What the words on these moves mean</summary>
      {meanings?.length === 0 && <p class="hint">They have no keywords.</p>}
      <ul class="meanings">
        {meanings?.map(([phrase, text]) => (
          <li>
            <b>{phrase}</b> {text}
          </li>
        ))}
      </ul>
    </details>
  );
}
