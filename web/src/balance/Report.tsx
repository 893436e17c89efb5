import type { JSX } from "preact";
import type { Page, Section } from "../engine/reports.ts";
import type { Findings } from "../project/lab.ts";
import type { Studio } from "../project/studio.ts";
import { Output } from "../ui/Output.tsx";
import { Prose } from "../ui/Prose.tsx";
import { Button } from "../ui/controls.tsx";
import { notice } from "../ui/notices.ts";
import { go } from "../ui/route.ts";
import { Figure } from "./Chart.tsx";
import { type Question, ask } from "./questions.ts";

function Table({ rows: [header = [], ...rows] }: { rows: string[][] }): JSX.Element {
  return (
    <div class="wide" tabIndex={0}>
      <table class="figures">
        <thead>
          <tr>{header.map((title) => (title ? <th scope="col">{title}</th> : <td />))}</tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>{row.map((cell, at) => (at === 0 ? <th scope="row">{cell}</th> : <td>{cell}</td>))}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Action({ studio, section: { action, code } }: { studio: Studio; section: Section }): JSX.Element | null {
  const { project, editing, lab } = studio;
  const watch = async (words: string[]): Promise<void> => {
    await project.request("start", { words });
    go(project.id, "play");
  };
  const adopt = async (fix: string): Promise<void> => {
    const houseRules = project.state.game.house_rules.length;
    const [, undo] = await editing.undoable(() => project.request("adopt", { fix }));
    if (lab.findings.value) lab.findings.value = { ...lab.findings.value, isAccepted: true };
    const isHouseRule = project.state.game.house_rules.length > houseRules;
    notice.value = isHouseRule
      ? { text: "The fix is now a house rule, beside those from the console." }
      : { text: "The fix is now in your pack.", undo };
  };
  if (action?.sort === "watch") {
    return (
      <Button disabled={lab.isOutOfDate} does={() => watch(action.words)}>
        Watch this match
      </Button>
    );
  }
  return code === null ? null : (
    <>
      <Button look="primary" disabled={lab.isOutOfDate} does={() => adopt(code)}>
        Accept this fix
      </Button>
      {action && action.parts.length > 0 && !lab.isOutOfDate && (
        <div class="row">
          <span class="hint">Or look again, leaving alone:</span>
          {action.parts.map((part) => (
            <Button look="quiet" does={() => ask(studio, "tune", [...(lab.findings.value?.kept ?? []), part])}>
              {part}
            </Button>
          ))}
        </div>
      )}
      <details>
        <summary>As text</summary>
        <Output output={[{ sort: "text", text: code }]} />
      </details>
    </>
  );
}

function Part({ studio, section }: { studio: Studio; section: Section }): JSX.Element {
  const { title, lines, chart, caption, table, is_folded, is_aside } = section;
  const contents = (
    <section>
      {!is_aside && <h3>{title}</h3>}
      {lines.map((line) => (
        <Prose text={line} />
      ))}
      <Action studio={studio} section={section} />
      {chart && <Figure chart={chart} caption={caption} />}
      {is_folded ? (
        <details>
          <summary>The figures</summary>
          <Table rows={table} />
        </details>
      ) : (
        table.length > 1 && <Table rows={table} />
      )}
    </section>
  );
  return is_aside ? (
    <details>
      <summary>{title}</summary>
      {contents}
    </details>
  ) : (
    contents
  );
}

/** What one would do after a verdict, or after taking a fix. */
function Next({ studio, page }: { studio: Studio; page: Page }): JSX.Element | false {
  const button = (question: Question, words: string, look?: "primary"): JSX.Element => (
    <Button look={look} does={() => ask(studio, question)}>
      {words}
    </Button>
  );
  const share = (look?: "primary"): JSX.Element => (
    <Button look={look} does={() => go(studio.project.id, "share")}>
      Print and share
    </Button>
  );
  if (studio.lab.isOutOfDate) {
    return (
      <div class="row">
        {button("judge", `Judge ${studio.chosenFighter} as they are now`, "primary")}
        {share()}
      </div>
    );
  }
  const hasNoFix = page.subject === "tuning" && !page.sections.some((it) => it.action);
  if (page.subject !== "verdicts" && !hasNoFix) return false;
  const isDone = hasNoFix ? page.is_good !== false : page.is_good;
  return (
    <div class="row">
      {isDone ? share("primary") : !hasNoFix && button("tune", "Find the smallest fix", "primary")}
      {button("explain", "Explain why")}
      {!isDone && share()}
    </div>
  );
}

export function Report({ studio, findings }: { studio: Studio; findings: Findings }): JSX.Element {
  const { title, page, isWhole, errors } = findings;
  const isRunning = studio.lab.running.value !== null;
  return (
    <article class="panel report" aria-busy={isRunning && !isWhole}>
      <h2>{title}</h2>
      {errors.length > 0 && <Output output={errors} />}
      <div role="status">
        {isWhole && (
          <div class={`verdict${page?.is_good ? " good" : page?.is_good === false ? " bad" : ""}`}>
            {page?.conclusions.map((line) => (
              <Prose text={line} />
            ))}
          </div>
        )}
        {!isWhole && (
          <p class="hint">
            {isRunning
              ? "The bots are playing. These figures are not a verdict yet."
              : page && "It did not finish, so these figures are not a verdict."}
          </p>
        )}
        {studio.lab.isOutOfDate && (
          <p class="remark">
            {findings.isAccepted
              ? "You have accepted a fix. Judge again to confirm it, or go on to share."
              : "The rules have changed since this was measured. Ask again to see where they stand now."}
          </p>
        )}
      </div>
      {page && isWhole && (
        <>
          <Next studio={studio} page={page} />
          {page.sections.map((section) => (
            <Part studio={studio} section={section} />
          ))}
          <p class="hint">{page.opening}</p>
          <details>
            <summary>To repeat it on the command line</summary>
            <Output output={[{ sort: "text", text: page.command }]} />
          </details>
        </>
      )}
      {!isWhole && page?.sections.map(({ chart, caption }) => chart && <Figure chart={chart} caption={caption} />)}
    </article>
  );
}
