import type { Warning } from '@zfx/core';

/** A stretch of one line. Lines and columns count from 1, columns in UTF-16 units. */
export interface Span {
  readonly line: number;
  readonly column: number;
  readonly length: number;
  /** The name of the library's file that it is in, unless it is in the plan itself. */
  readonly library?: string;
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
  #unread = 0;
  errors = 0;

  constructor(file: string | undefined) {
    this.#file = file;
  }

  /** Keeps only the first error of a line, as the others tend to follow from it. */
  error(span: Span, cause: string, message: string, suggestion: string): void {
    if (this.#errorOn(span)) return;
    if (++this.errors <= MAX_PROBLEMS) this.#add('error', span, cause, message, suggestion);
  }

  warn(span: Span, cause: string, message: string, suggestion: string): void {
    // A plan need not use all of a library.
    if (span.library && (cause === 'unused' || cause === 'unreachable')) return;
    if (this.#list.length < MAX_PROBLEMS) this.#add('warning', span, cause, message, suggestion);
  }

  /** The error from `first` to just after `last`, unless it is a fault of spelling or indenting. */
  faultIn(first: Span, last: Span): PlanProblem | undefined {
    const error = this.#errorOn(first);
    if (!error || !/syntax|unknown-name|type/.test(error.code)) return undefined;
    const isWithin = error.column >= first.column && error.column <= last.column + last.length;
    return isWithin && this.#list.indexOf(error) >= this.#unread ? error : undefined;
  }

  /** Marks the problems so far as those of reading the text, which `faultIn` passes over. */
  endReading(): void {
    this.#unread = this.#list.length;
  }

  advise(problem: PlanProblem, suggestion: string): void {
    this.#list[this.#list.indexOf(problem)] = { ...problem, suggestion };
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
    const byFile = (a: Span, b: Span): number => (a.library ?? '').localeCompare(b.library ?? '');
    return this.#list.toSorted((a, b) => byFile(a, b) || a.line - b.line || a.column - b.column);
  }

  #errorOn(span: Span): PlanProblem | undefined {
    return this.#list.find(
      ({ line, library, severity }) =>
        line === span.line && library === span.library && severity === 'error',
    );
  }

  #add(
    severity: PlanProblem['severity'],
    { line, column, length, library }: Span,
    cause: string,
    message: string,
    suggestion: string,
  ): void {
    const code = `plan/${cause}`;
    this.#list.push({
      severity,
      code,
      file: library ? (this.#file ?? '').replace(/[^/\\]*$/, library) : this.#file,
      ...(library && { library }),
      line,
      column,
      length,
      message,
      suggestion,
    });
  }
}
