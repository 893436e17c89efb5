// What is said over any view: work in progress, news, explanations, and trouble with storage.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Progress } from "../project/project.ts";
import { unsaved } from "../project/saving.ts";
import { type Studio, resume } from "../project/studio.ts";
import { Dialog } from "./Dialog.tsx";
import { Output } from "./Output.tsx";
import { Button } from "./controls.tsx";
import { download, downloadAll } from "./download.ts";
import { useSteady } from "./hooks.ts";
import { explain, explanation, notice } from "./notices.ts";

const SLOW_MILLISECONDS = 1500;
const NOTICE_MILLISECONDS = 12_000;

/** The pace of a stage's first moments says little. */
function timeLeft({ played, matches, seconds }: Progress): string {
  const left = (seconds * (matches - played)) / played;
  if (seconds < 1 || played === 0 || left < 1) return "";
  return `, with about ${left < 90 ? `${Math.ceil(left)} s` : `${Math.round(left / 60).toLocaleString()} minutes`} to go`;
}

function Working(props: { title: string; progress: Progress | null; stop: (() => void) | null }): JSX.Element {
  const { title, progress, stop } = props;
  const played = progress && Math.min(progress.played, progress.matches);
  return (
    <div class="toast working">
      <div>
        <b role="status">{progress?.task ? progress.task : title}</b>
        {progress && (
          <small>
            {played?.toLocaleString()} of {progress.matches.toLocaleString()} matches in this stage{timeLeft(progress)}
          </small>
        )}
        {progress ? (
          <progress aria-label={title} max={progress.matches} value={played ?? 0} />
        ) : (
          <progress aria-label={title} />
        )}
      </div>
      <Button does={() => stop?.()} disabled={!stop}>
        {stop ? "Stop" : "Stopping"}
      </Button>
    </div>
  );
}

function Work({ studio: { project, lab } }: { studio: Studio }): JSX.Element {
  const [isBusy, running] = [project.waiting.value > 0, lab.running.value];
  const isSlow = useSteady(isBusy, SLOW_MILLISECONDS) && isBusy;
  return (
    <>
      {running && <Working {...running} stop={running.isStopping ? null : () => lab.stop()} />}
      {isSlow && <Working title="Thinking" progress={project.progress.value} stop={() => project.stop()} />}
    </>
  );
}

function News(): JSX.Element {
  const news = notice.value;
  const dismiss = (): void => void (notice.value = null);
  useEffect(() => {
    const timer = news && !news.problems ? setTimeout(dismiss, NOTICE_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [news]);
  const { problems, undo } = news ?? {};
  return (
    <div role={problems ? "alert" : "status"}>
      {news && (
        <div class={problems ? "toast trouble" : "toast"}>
          <p>{news.text}</p>
          {problems && problems.text.trim() !== news.text && (
            <Button does={() => explain("What went wrong", [problems])}>Details</Button>
          )}
          {undo && <Button does={() => Promise.resolve(undo()).then(dismiss)}>Undo</Button>}
          <Button look="quiet" label="Dismiss" does={dismiss}>
            ×
          </Button>
        </div>
      )}
    </div>
  );
}

export function StorageWarning({ studio }: { studio: Studio | null }): JSX.Element | null {
  if (unsaved.value.size === 0) return null;
  const downloadWork = async (): Promise<void> => {
    for (const { files } of unsaved.value.values()) downloadAll(files);
    if (studio?.project.state.board) download("match.json", await studio.project.request("save", {}));
    else if (studio?.project.state.game.house_rules.length) {
      download("house-rules.kata", studio.project.state.game.house_rules.map((it) => it.text).join("\n\n"));
    }
  };
  return (
    <div class="banner" role="alert">
      <p>
        <b>Your work is not being kept.</b> This browser’s storage is full or switched off, so it will be lost when you
        close or reload the page.
      </p>
      <Button look="primary" does={downloadWork}>
        Download my work
      </Button>
    </div>
  );
}

export function Status({ studio }: { studio: Studio | null }): JSX.Element {
  return (
    <>
      <section class="toasts" aria-label="News">
        {studio && <Work studio={studio} />}
        <News />
      </section>
      {explanation.value && (
        <Dialog title={explanation.value.title} onClose={() => (explanation.value = null)}>
          <Output output={explanation.value.output} />
        </Dialog>
      )}
    </>
  );
}

export function Elsewhere({ id }: { id: string }): JSX.Element {
  return (
    <section class="panel narrow">
      <h1>This project is open in another tab</h1>
      <p>It can be in one tab at a time, so that neither overwrites the other. All that you did in either is kept.</p>
      <Button look="primary" does={() => resume(id)}>
        Go on here
      </Button>
    </section>
  );
}
