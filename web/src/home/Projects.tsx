import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ProjectRecord } from "../project/database.ts";
import { deleteProject, listProjects } from "../project/saving.ts";
import { openStudio } from "../project/studio.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Button } from "../ui/controls.tsx";
import { useLoaded } from "../ui/hooks.ts";
import { linkTo } from "../ui/route.ts";

const MOST_NAMED = 4;

function describe({ title, fighters }: ProjectRecord): string {
  const named = fighters.slice(0, MOST_NAMED).join(", ") + (fighters.length > MOST_NAMED ? "…" : "");
  return named ? `${title}, with ${named}` : title;
}

export function Projects(): JSX.Element | null {
  const [doomed, setDoomed] = useState<ProjectRecord | null>(null);
  const projects = useLoaded(listProjects, [doomed]).value ?? [];
  const remove = async ({ id }: ProjectRecord): Promise<void> => {
    if (openStudio.value?.project.id === id) {
      openStudio.value.close();
      openStudio.value = null;
    }
    await deleteProject(id).finally(() => setDoomed(null));
  };
  if (projects.length === 0) return null;
  return (
    <section>
      <h2>Your work</h2>
      <ul class="projects">
        {projects.map((project) => (
          <li key={project.id}>
            <a href={linkTo(project.id, project.fighters.length > 0 ? "make" : "play")}>{describe(project)}</a>
            <small>
              {project.isReceived && "Brought in · "}
              {new Date(project.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
            </small>
            <Button look="quiet" label={`Delete ${describe(project)}`} does={() => setDoomed(project)}>
              Delete
            </Button>
          </li>
        ))}
      </ul>
      {doomed && (
        <Dialog title="Delete it for good?" onClose={() => setDoomed(null)}>
          <p>{describe(doomed)} will be gone from this browser, with its match and its files.</p>
          <div class="row">
            <Button does={() => setDoomed(null)}>Keep it</Button>
            <Button look="primary" does={() => remove(doomed)}>
              Delete
            </Button>
          </div>
        </Dialog>
      )}
    </section>
  );
}
