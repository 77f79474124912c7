// Hot code copies these into constants of its own. V8 folds those into the machine code, but loads
// an import at each use, which costs a sweep an eighth of its time.

/** A box is its centre, its move, and half its size. */
export const CENTRE = 0;
export const MOVE = 3;
export const HALF = 6;
export const BOX_LENGTH = 9;

/** A plane is its unit normal, pointing from triangle to box, and then these. */
export const GAP = 3;
/** How much the whole move narrows the gap. */
export const APPROACH = 4;
export const PLANE_LENGTH = 5;
/** The triangle's own two planes come first. */
export const FACE_PLANES_END = 2 * PLANE_LENGTH;
