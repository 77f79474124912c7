/**
 * A `//` remark in a `.zfxmap` or `.map`. It belongs to a thing, so it moves, is copied and goes with that.
 * It is at the thing's first line, unless `key`, `index` or `atEnd` name another.
 */
export interface LevelComment {
  /** All that follows the two slashes, with its first space. */
  text: string;
  /** An entity's property; or the document's `game` or `format`. */
  key?: string;
  /** A corner or a patch's row; with `key`, which repeat of it. From 0. */
  index?: number;
  /** The thing's closing brace, or the document's `end`. */
  atEnd?: boolean;
  /** Against that line. By default it is above. Only `end` has any below it. */
  place?: 'beside' | 'below';
}

export interface Commented {
  /** In file order. */
  comments?: LevelComment[];
}
