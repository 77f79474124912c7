import type { CharacterTuning, CharacterWorld } from '@zfx/movement';
import { BOX_SKIN, Contents, createTrace } from '@zfx/scene-management';
import type { World, WorldEntity } from '@zfx/world';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { gapToBox } from '../boxes.js';
import type { NavLink } from '../types.js';

export const HARMFUL: number = /* @__PURE__ */ (() => Contents.lava | Contents.slime)();
/** Metres by which a probe keeps off the floor that it starts from. */
export const CLEAR = 8 * BOX_SKIN;
/** Body widths by which the mesh keeps away from what would carry off or hurt a walker. */
const FIELD_MARGIN = 0.3;

/** A link that has yet to be proved. */
export type Candidate = Pick<NavLink, 'kind' | 'from' | 'via' | 'to' | 'entity'>;

/** What a mesh is built on, as one body meets it. Places are those of the feet. */
export class Stage {
  readonly tracer: CharacterWorld;
  readonly world: World | undefined;
  readonly tuning: CharacterTuning;
  /** Teleporters, pads and hazards that act on whoever touches them. */
  readonly fields: readonly WorldEntity[];
  readonly trace = createTrace();
  /** Where the last sweep ended, and the entity that it met, or 0. */
  readonly end: Vec3 = vec3.create();
  body = 0;
  readonly #half: Vec3;
  readonly #from = vec3.create();
  readonly #to = vec3.create();
  readonly #reach = vec3.create();

  constructor(tracer: CharacterWorld, world: World | undefined, tuning: CharacterTuning) {
    this.tracer = tracer;
    this.world = world;
    this.tuning = tuning;
    this.#half = vec3.fromValues(tuning.width / 2, tuning.height / 2, tuning.width / 2);
    this.fields = this.entities('teleporter', 'pad', 'hazard').filter(
      ({ route }) => route?.field && route.start === 'touch',
    );
  }

  entities(...roles: string[]): WorldEntity[] {
    const { world } = this;
    const has = ({ route, index }: WorldEntity): boolean =>
      route !== undefined && roles.includes(route.role) && world!.exists(index);
    return world?.entities.filter(has) ?? [];
  }

  /** Moves the body. Returns whether it met something, or began in it. */
  sweep(from: ReadonlyVec3, x: number, y: number, z: number, tracer = this.tracer): boolean {
    const start = vec3.copy(this.#from, from);
    start[1] += this.#half[1];
    vec3.set(this.#to, start[0] + x, start[1] + y, start[2] + z);
    const isHit = tracer.traceBox(this.trace, start, this.#to, this.#half);
    this.body = tracer.hitBody ?? 0;
    vec3.copy(this.end, this.trace.position)[1] -= this.#half[1];
    return isHit || this.trace.startSolid;
  }

  /** Whether the body, let down from a point, comes to stand within `depth`. It is then at `end`. */
  drop(from: ReadonlyVec3, depth: number, tracer = this.tracer): boolean {
    if (!this.sweep(from, 0, -depth, 0, tracer) || this.trace.startSolid) return false;
    return this.trace.normal[1] >= this.tuning.minGroundNormal;
  }

  /** The `Contents` at a height above the feet. */
  contents(feet: ReadonlyVec3, height: number): number {
    vec3.copy(this.#from, feet)[1] += height;
    return this.tracer.contentsAt?.(this.#from) ?? 0;
  }

  isSwimming(feet: ReadonlyVec3): boolean {
    return (this.contents(feet, this.#half[1]) & Contents.water) !== 0;
  }

  touchesLadder(feet: ReadonlyVec3, margin: number): boolean {
    vec3.copy(this.#from, feet)[1] += this.#half[1];
    vec3.set(this.#reach, this.#half[0] + margin, this.#half[1] - CLEAR, this.#half[2] + margin);
    return ((this.tracer.contentsAt?.(this.#from, this.#reach) ?? 0) & Contents.ladder) !== 0;
  }

  /** Whether standing at a point would hurt the body or carry it off. */
  isUnsafe(feet: ReadonlyVec3): boolean {
    const { fields, tuning } = this;
    for (let i = 0; i < fields.length; i++) {
      const field = fields[i].route!.field!;
      // What lies just under the floor or over the head is out of reach, and needs no margin.
      if (feet[1] > field.max[1] + 4 * CLEAR) continue;
      if (gapToBox(field, feet, tuning) < FIELD_MARGIN * tuning.width) return true;
    }
    return (this.contents(feet, 2 * CLEAR) & HARMFUL) !== 0;
  }
}
