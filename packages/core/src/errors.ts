/** Where in a user's file something went wrong. */
export interface SourcePlace {
  readonly file?: string | undefined;
  /** Counted from 1. */
  readonly line?: number | undefined;
  /** Counted from 0. */
  readonly byte?: number | undefined;
}

/** A fault that was worked around. */
export interface Warning extends SourcePlace {
  /** Stable, as `area/cause`. */
  readonly code: string;
  /** The cause and what was done about it, without the place. */
  readonly message: string;
}

/** Prefixes a message with its place, as in `arena.map:12: the brush has no volume`. */
export function formatProblem(problem: SourcePlace & { readonly message: string }): string {
  const { file, line, byte, message } = problem;
  const parts: string[] = [];
  if (file !== undefined) parts.push(line === undefined ? file : `${file}:${line}`);
  else if (line !== undefined) parts.push(`line ${line}`);
  if (byte !== undefined) parts.push(`byte ${byte}`);
  return parts.length > 0 ? `${parts.join(', ')}: ${message}` : message;
}

/** What the packages throw. The message starts with the place, if there is one. */
export class ZfxError extends Error implements SourcePlace {
  override readonly name: string = 'ZfxError';
  /** Stable, as `area/cause`. Branch on this, never on the message. */
  readonly code: string;
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly byte: number | undefined;

  constructor(code: string, message: string, details: SourcePlace & ErrorOptions = {}) {
    super(formatProblem({ ...details, message }), details);
    this.code = code;
    this.file = details.file;
    this.line = details.line;
    this.byte = details.byte;
  }
}

/** The words of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
