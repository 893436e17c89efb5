import type { JSX } from "preact";
import type { Project } from "../project/project.ts";
import { Button } from "../ui/controls.tsx";
import { download } from "../ui/download.ts";
import { notice } from "../ui/notices.ts";
import { Picker } from "./BringIn.tsx";
import { readFiles } from "./arrivals.ts";

export function FileList({ project }: { project: Project }): JSX.Element {
  const { game, own, campaign } = project.state;
  const files = [...project.files.value].sort(([a], [b]) => a.localeCompare(b));
  const isInUse = (name: string): boolean => name.includes("/") || [own, campaign, ...game.packs].includes(name);
  const remove = (name: string, bytes: Uint8Array): void => {
    project.write(name, undefined);
    notice.value = { text: `Deleted ${name}.`, undo: () => project.write(name, bytes) };
  };
  const add = async (picked: [string, File][]): Promise<void> => {
    const taken = picked.find(([name]) => project.files.value.has(name) || isInUse(name));
    if (taken) throw new Error(`There is already a file named ${taken[0]}. Rename yours, or delete that one.`);
    for (const [name, bytes] of await readFiles(picked)) project.write(name, bytes);
  };
  return (
    <details>
      <summary>All the files of this project ({files.length})</summary>
      <ul class="projects">
        {files.map(([name, bytes]) => (
          <li key={name}>
            <button type="button" class="link" onClick={() => download(name, bytes)}>
              {name}
            </button>
            {!isInUse(name) && (
              <Button look="quiet" label={`Delete ${name}`} does={() => remove(name, bytes)}>
                Delete
              </Button>
            )}
          </li>
        ))}
      </ul>
      <div class="row">
        <Picker take={add}>Add a file as it is</Picker>
        <span class="hint">
          for a console command such as <code>import</code> or <code>use</code>
        </span>
      </div>
    </details>
  );
}
