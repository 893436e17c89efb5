import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Shared } from "../engine/protocol.ts";
import type { Project } from "../project/project.ts";
import type { Studio } from "../project/studio.ts";
import { Output } from "../ui/Output.tsx";
import { Button } from "../ui/controls.tsx";
import { download } from "../ui/download.ts";
import { useLoaded } from "../ui/hooks.ts";
import { complain, notice } from "../ui/notices.ts";
import { linkTo } from "../ui/route.ts";
import { Changes } from "./ArrivalDialog.tsx";
import { FileList } from "./FileList.tsx";
import { Print } from "./Print.tsx";
import { fromBase64, linkFor } from "./link.ts";

/** Many chat programs and forums cut a longer link short. */
const LONGEST_SAFE_LINK = 2000;

function Link({ shared }: { shared: Shared }): JSX.Element {
  const [link, field] = [linkFor(shared), useRef<HTMLInputElement>(null)];
  const copy = async (): Promise<void> => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      notice.value = { text: "The link is copied." };
    } catch {
      notice.value = { text: "The browser would not copy it. The link is selected, so copy it yourself." };
    }
  };
  return (
    <>
      <div class="row ends">
        <label class="control grows">
          <span>A link that holds it all</span>
          <input ref={field} type="text" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        </label>
        <Button look="primary" does={copy}>
          Copy link
        </Button>
      </div>
      <p class="hint">
        Nothing is uploaded: the rules are inside the link, so copy it again after a change.
        {location.protocol === "file:" &&
          " This studio runs from your disk, so send a friend kumite.html too. They open it, press Paste, and paste the link."}
        {link.length > LONGEST_SAFE_LINK &&
          ` It has ${link.length.toLocaleString()} characters. If that is cut short, send the file.`}
      </p>
      {shared.changes.length > 0 && <Changes changes={shared.changes} />}
    </>
  );
}

function Downloads({ project, shared: { pack, system } }: { project: Project; shared: Shared }): JSX.Element {
  const { board, campaign } = project.state;
  return (
    <div class="row">
      {pack && (
        <Button
          does={() => download(pack.name + (pack.text === null ? ".zip" : ".kata"), pack.text ?? fromBase64(pack.zip))}
        >
          Download the pack
        </Button>
      )}
      {system && <Button does={() => download(`${system.name}.zip`, fromBase64(system.zip))}>Download the game</Button>}
      {board && !board.is_task && (
        <Button does={async () => download("match.json", await project.request("save", {}))}>Download the match</Button>
      )}
      {campaign && <Button does={() => download(campaign, project.text(campaign) ?? "")}>Download the campaign</Button>}
    </div>
  );
}

export function Share({ studio }: { studio: Studio }): JSX.Element {
  const { project, editing } = studio;
  useEffect(() => void editing.settle(project.state.own).catch(complain), []);
  const { value: shared, problems } = useLoaded(() => project.request("share", {}), [project.state.rules]);
  return (
    <div class="share">
      <section class="panel stack">
        <h1>Share</h1>
        {editing.own?.is_in_play === false && (
          <p class="remark error">Your text has a mistake, so this shares the last rules that worked.</p>
        )}
        {problems && <Output output={[problems]} />}
        {!shared && !problems && <p class="hint">Making the link…</p>}
        {shared && (shared.pack ?? shared.system) && <Link shared={shared} />}
        {shared && !shared.pack && !shared.system && (
          <p>
            There is nothing of your own to share yet.{" "}
            <a href={linkTo(project.id, "make")}>Make a fighter or a house rule.</a>
          </p>
        )}
        {shared && <Downloads project={project} shared={shared} />}
        <p class="hint">The command line opens all of these, and so does this page.</p>
        <FileList project={project} />
      </section>
      <Print studio={studio} />
    </div>
  );
}
