// What the prompt prints, as `src/studio/output.rs` gives it.

export interface Problems {
  sort: "problems";
  /** As the command line shows them, with ANSI colours. */
  text: string;
  has_errors: boolean;
  in_brief: string[];
}

export type Shown = { sort: "text"; text: string } | Problems | { sort: "clear" };

/** The engine has said no, and why. */
export class Refusal extends Error {
  readonly problems: Problems;

  constructor(problems: Problems) {
    super(problems.in_brief.join("\n"));
    this.problems = problems;
  }
}

export function asProblems(error: unknown): Problems {
  if (error instanceof Refusal) return error.problems;
  const text = error instanceof Error ? error.message : String(error);
  return { sort: "problems", text: `${text}\n`, has_errors: true, in_brief: [text] };
}
