import type { Commented, LevelComment } from '../comments.js';

/** One of a thing's own lines. */
export type Spot = Pick<LevelComment, 'key' | 'index' | 'atEnd'>;

interface Owner {
  thing?: Commented;
  /** How often each key has come. */
  repeats?: Map<string, number>;
}

/** Notes a file's comments and statements as they are read, and then joins them. */
export class CommentReader {
  readonly #isNeeded: boolean;
  readonly #found: { text: string; line: number; isBeside: boolean }[] = [];
  /** The first statement of each line. */
  readonly #marks: { line: number; owner: Owner; spot: Spot | undefined }[] = [];
  #owner: Owner = {};

  /** @param isNeeded False if the file surely has none. */
  constructor(isNeeded: boolean) {
    this.#isNeeded = isNeeded;
  }

  /** Whether a comment has been found since the latest statement. */
  get isWaiting(): boolean {
    const found = this.#found;
    return found.length > 0 && found[found.length - 1].line >= (this.#marks.at(-1)?.line ?? 0);
  }

  add(text: string, line: number, isBeside: boolean): void {
    this.#found.push({ text: text.trimEnd(), line, isBeside });
  }

  /** Says that the thing being read has a statement on this line. */
  mark(line: number, spot?: Spot): void {
    if (!this.#isNeeded) return;
    const owner = this.#owner;
    if (spot?.key !== undefined) {
      const index = (owner.repeats ??= new Map<string, number>()).get(spot.key) ?? 0;
      owner.repeats.set(spot.key, index + 1);
      if (index > 0) spot = { ...spot, index };
    }
    if (this.#marks.at(-1)?.line !== line) this.#marks.push({ line, owner, spot });
  }

  /** Reads a thing that starts on this line, and makes it the owner of its lines' comments. */
  within<Thing extends object>(line: number, read: () => Thing): Thing {
    if (!this.#isNeeded) return read();
    const outer = this.#owner;
    const owner: Owner = (this.#owner = {});
    this.mark(line);
    const thing = (owner.thing = read());
    this.#owner = outer;
    return thing;
  }

  /**
   * Gives each comment to the statement that it stands beside, or else to the next.
   * @param keepsPlace False puts them all above their statements.
   */
  attach(document: Commented, keepsPlace = true): void {
    const marks = this.#marks;
    this.#owner.thing = document;
    let next = 0;
    for (const { text, line, isBeside } of this.#found) {
      while (next < marks.length && marks[next].line <= line) next++;
      const place = isBeside ? 'beside' : next === marks.length ? 'below' : undefined;
      const { owner, spot } = marks[place ? next - 1 : next];
      (owner.thing!.comments ??= []).push({ text, ...spot, ...(place && keepsPlace && { place }) });
    }
  }
}

const nameOf = ({ key, index, atEnd }: Spot): string =>
  atEnd ? 'end' : key === undefined ? `${index ?? 'first'}` : `${index ?? 0} ${key}`;

/** Hands out a thing's comments as its lines are written. */
export class CommentWriter {
  readonly #left = new Map<string, LevelComment[]>();
  readonly #repeats = new Map<string, number>();

  constructor(comments: readonly LevelComment[]) {
    for (const comment of comments) {
      const name = nameOf(comment);
      if (!this.#left.get(name)?.push(comment)) this.#left.set(name, [comment]);
    }
  }

  /** A statement among its comments. The last takes those whose own line is gone, so none is lost. */
  around(statement: string, spot: Spot, isLast: boolean): string[] {
    if (spot.key !== undefined) {
      spot = { ...spot, index: this.#repeats.get(spot.key) ?? 0 };
      this.#repeats.set(spot.key!, spot.index! + 1);
    }
    const own = this.#left.get(nameOf(spot)) ?? [];
    this.#left.delete(nameOf(spot));
    const linesOf = ({ text }: LevelComment): string[] =>
      text.split(/\r\n?|\n/).map((line) => `//${line}`);
    const above = isLast ? [...this.#left.values()].flat().flatMap(linesOf) : [];
    const below: string[] = [];
    let beside = '';
    for (const comment of own) {
      for (const line of linesOf(comment)) {
        if (comment.place === 'beside' && !beside) beside = ` ${line}`;
        else (comment.place === 'below' ? below : above).push(line);
      }
    }
    return [...above, statement + beside, ...below];
  }
}
