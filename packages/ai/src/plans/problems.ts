import type { Warning } from '@zfx/core';

/** A stretch of one line. Lines and columns count from 1, columns in UTF-16 units. */
export interface Span {
  readonly line: number;
  readonly column: number;
  readonly length: number;
}

/** A mistake in a plan, or with the severity `warning`, something that is likely to be one. */
export interface PlanProblem extends Warning, Span {
  readonly severity: 'error' | 'warning';
  readonly line: number;
  /** What to try, as a sentence. */
  readonly suggestion: string;
}

/** As in `guard.plan:7:12: error: there is no behaviour "chse". Did you mean "chase"?` */
export function formatPlanProblem(problem: PlanProblem): string {
  const { file, line, column, severity, message, suggestion } = problem;
  const place = file === undefined ? `line ${line}, column ${column}` : `${file}:${line}:${column}`;
  return `${place}: ${severity}: ${message}. ${suggestion}`;
}

/** Thrown to give up on one line. */
export class Mistake extends Error {
  constructor(
    readonly span: Span,
    readonly kind: string,
    message: string,
    readonly suggestion: string,
  ) {
    super(message);
  }
}

/** A file of the wrong kind has a fault on every line. */
const MAX_PROBLEMS = 50;

export class Problems {
  readonly #list: PlanProblem[] = [];
  readonly #file: string | undefined;
  errors = 0;

  constructor(file: string | undefined) {
    this.#file = file;
  }

  /** Keeps only the first error of a line, as the others tend to follow from it. */
  error(span: Span, cause: string, message: string, suggestion: string): void {
    if (this.#list.some(({ line, severity }) => line === span.line && severity === 'error')) return;
    if (++this.errors <= MAX_PROBLEMS) this.#add('error', span, cause, message, suggestion);
  }

  warn(span: Span, cause: string, message: string, suggestion: string): void {
    if (this.#list.length < MAX_PROBLEMS) this.#add('warning', span, cause, message, suggestion);
  }

  /** Runs `work`, and notes the mistake that it throws, so that the next line is still read. */
  attempt<Result>(work: () => Result): Result | undefined {
    if (this.errors >= MAX_PROBLEMS) return undefined;
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      this.error(error.span, error.kind, error.message, error.suggestion);
      return undefined;
    }
  }

  sorted(): PlanProblem[] {
    return this.#list.toSorted((a, b) => a.line - b.line || a.column - b.column);
  }

  #add(
    severity: PlanProblem['severity'],
    { line, column, length }: Span,
    cause: string,
    message: string,
    suggestion: string,
  ): void {
    const code = `plan/${cause}`;
    this.#list.push({
      severity,
      code,
      file: this.#file,
      line,
      column,
      length,
      message,
      suggestion,
    });
  }
}
