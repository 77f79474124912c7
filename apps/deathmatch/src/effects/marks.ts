import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { UP } from './maths.js';
import { WHITE, type Tint } from './palette.js';
import type { Stage } from './stage.js';

/** Seconds that each kind lasts. */
const LIVES = { flash: 0.22, light: 0.35, ring: 0.4, beam: 0.7, column: 0.75 };
export type MarkKind = keyof typeof LIVES;
/** At once. Past this, the one that is nearest its end gives way. */
const MAX_MARKS = 128;
/** Metres beyond which none is drawn, but for a beam. */
const RANGE = 90;

class Mark {
  kind: MarkKind = 'flash';
  tint: Tint = WHITE;
  size = 0.5;
  angle = 0.5;
  /** Of its life. */
  gone = 0.5;
  readonly position = vec3.create();
  /** A beam's end, or the normal of what lies flat. */
  readonly other = vec3.create();
}

/** What flares up in one place and fades. */
export class Marks {
  readonly #stage: Stage;
  readonly #marks = Array.from({ length: MAX_MARKS }, () => new Mark());
  #count = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** @param size Metres across, or a light's range. */
  add(kind: MarkKind, at: ReadonlyVec3, size: number, tint: Tint, other: ReadonlyVec3 = UP): void {
    const mark = this.#count < MAX_MARKS ? this.#marks[this.#count++] : this.#oldest();
    mark.kind = kind;
    mark.tint = tint;
    mark.size = size;
    mark.angle = this.#stage.random() * Math.PI;
    mark.gone = 0;
    vec3.copy(mark.position, at);
    vec3.copy(mark.other, other);
  }

  update(): void {
    const marks = this.#marks;
    const stage = this.#stage;
    for (let i = this.#count - 1; i >= 0; i--) {
      const mark = marks[i];
      // It is drawn before it ages, so that even the slowest frame shows it once.
      if (mark.kind === 'beam' || stage.faces(mark.position, mark.size, RANGE)) this.#draw(mark);
      mark.gone += stage.seconds / LIVES[mark.kind];
      if (mark.gone < 1) continue;
      marks[i] = marks[--this.#count];
      marks[this.#count] = mark;
    }
  }

  #oldest(): Mark {
    let oldest = this.#marks[0];
    for (const mark of this.#marks) if (mark.gone > oldest.gone) oldest = mark;
    return oldest;
  }

  #draw({ kind, position, other, size, tint, angle, gone }: Mark): void {
    const { painter, lamps } = this.#stage;
    const left = 1 - gone;
    const fade = left * left;
    switch (kind) {
      case 'flash':
        return painter.flare(position, size * (1.2 - 0.5 * fade), tint, 3.5 * fade, left, angle);
      case 'light':
        return lamps.add(position, tint, 0.55 * size * fade, size);
      case 'ring':
        painter.disc('ring', position, other, size * (1 - 0.85 * fade * left), tint, 2.2 * fade);
        return;
      case 'beam':
        painter.ribbon('beam', position, other, size, tint, 4).setScale(1 + gone);
        return;
      case 'column':
        painter
          .column(position, size * (0.6 + 0.4 * left), 4 - 2 * fade, tint, 3 * fade)
          .setData(gone);
    }
  }
}
