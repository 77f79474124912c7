import { createLevelTracer, type LevelBounds, type LevelTracer } from '@zfx/level';
import { vec3, type Heap, type Vec3 } from '@zfx/zfx3d';
import { grown, joined, moved } from './boxes.js';
import type { Entity } from './entity.js';
import type { Shape } from './shapes.js';

/** Metres. A Quake hull meets a crouched or slim box as though it were so much larger at most. */
const HULL_SLACK = [0.5, 1.5, 0.5];

/** Where a body is at one time. */
export interface Pose {
  readonly offset: Vec3;
  /** The offset a tick before. */
  readonly previous: Vec3;
  /** For the past, where `Entity.exists` cannot tell. */
  existed: boolean;
}

const createPose = (): Pose => ({ offset: vec3.create(), previous: vec3.create(), existed: true });

/** An entity's shape, which may move or vanish. */
export class Body {
  readonly entity: Entity;
  /** A query that stays outside them cannot meet it. */
  readonly bounds: LevelBounds;
  readonly tracer: LevelTracer;
  readonly now: Pose = createPose();
  readonly past: Pose = createPose();
  /** Whether it was told so in this tick. */
  isBlocked = false;
  /** Whether it moves in this tick. */
  isMoving = false;

  /** @param contents What all its brushes are to count as. */
  constructor(entity: Entity, shape: Shape, heap: Heap, contents?: number) {
    this.entity = entity;
    this.bounds = grown(shape.bounds, shape.collision.hulls ? HULL_SLACK : [0, 0, 0]);
    this.tracer = tracerOf(shape, heap, contents);
  }

  /** All the space that it may ever fill, if that is known. */
  get reach(): LevelBounds | undefined {
    const { behaviour } = this.entity;
    if (!behaviour?.place) return this.bounds;
    const stops = behaviour.route?.stops;
    return stops?.length ? joined(stops.map((stop) => moved(this.bounds, stop))) : undefined;
  }
}

export function tracerOf({ collision }: Shape, heap: Heap, contents?: number): LevelTracer {
  const { brushes } = collision;
  const refilled = contents ? brushes.contents.map(() => contents) : brushes.contents;
  const models = [{ collision: { ...collision, brushes: { ...brushes, contents: refilled } } }];
  return createLevelTracer({ entities: [], models }, { heap });
}
