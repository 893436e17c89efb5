// What someone else's pack, game or save would bring, before any of it is kept.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { enter } from "../project/studio.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Output } from "../ui/Output.tsx";
import { Button } from "../ui/controls.tsx";
import { go } from "../ui/route.ts";
import { type Guest, addToGame, guest } from "./arrivals.ts";

const MOST_CHANGES_LISTED = 200;

export function Changes({ changes }: { changes: string[] }): JSX.Element {
  return (
    <ul class="changes" tabIndex={0} aria-label="What it changes">
      {changes.slice(0, MOST_CHANGES_LISTED).map((change) => (
        <li>{change}</li>
      ))}
      {changes.length > MOST_CHANGES_LISTED && <li>and {changes.length - MOST_CHANGES_LISTED} more</li>}
    </ul>
  );
}

function Summary({ project, changes }: Pick<Guest, "project"> & { changes: string[] }): JSX.Element {
  const { game, board, campaign } = project.state;
  const what = campaign
    ? "A campaign of"
    : board
      ? "A saved match of"
      : game.is_built_in
        ? "A pack for"
        : "A game of its own:";
  return (
    <>
      <p>
        {what} <b>{game.title}</b>. {!game.is_built_in && game.about} {changes.length > 0 && "This is what it changes:"}
      </p>
      {changes.length > 0 && <Changes changes={changes} />}
    </>
  );
}

export function ArrivalDialog(): JSX.Element | null {
  const buttons = useRef<HTMLDivElement>(null);
  useEffect(() => buttons.current?.querySelector("button")?.focus(), [guest.value?.found]);
  if (!guest.value) return null;
  const { project, host, files, found, isFromLink } = guest.value;
  const dismiss = (): void => {
    guest.value = null;
    project.stop();
  };
  const open = async (): Promise<void> => {
    guest.value = null;
    await enter(project, { isNew: true });
    go(project.id, found?.problems.some((it) => it.has_errors) ? "make" : project.state.campaign ? "console" : "play");
  };
  const add = async (): Promise<void> => {
    dismiss();
    if (host) await addToGame(host, files);
  };
  // A pack for a system of one's own cannot open by itself, and that is no fault in it.
  const problems = host && !found?.changes ? [] : (found?.problems ?? []);
  return (
    <Dialog
      title={isFromLink ? "Someone has shared this with you" : `Open ${[...files.keys()][0]?.split("/")[0] ?? ""}`}
      onClose={dismiss}
    >
      <div class="stack">
        {!found && <p role="status">Reading it…</p>}
        {found?.changes && <Summary project={project} changes={found.changes} />}
        {problems.length > 0 && <Output output={problems} />}
        {found && !found.changes && isFromLink && (
          <p>If the link was cut short when it was sent, ask for it again, or for the pack as a file.</p>
        )}
        <div class="row" ref={buttons}>
          {found?.changes && (
            <Button look="primary" does={open}>
              Open it
            </Button>
          )}
          {found && host && <Button does={add}>Add it to my game</Button>}
          <Button look="quiet" does={dismiss}>
            Cancel
          </Button>
        </div>
        {found?.changes && <p class="hint">It opens as a project of its own. Your work stays as it is.</p>}
      </div>
    </Dialog>
  );
}
