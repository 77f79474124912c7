import type { Warning } from '@zfx/core';
import { entityClass } from '@zfx/level';
import { Entity } from './entity.js';
import type { Dialect } from './kind.js';
import { entityKinds } from './kinds/index.js';
import { createKindLookup, dialectOf, isExcluded } from './rules.js';
import type { Shapes } from './shapes.js';
import { pendingWords, Signals } from './signals.js';
import type { Actor, WorldEvent, WorldOptions, WorldState } from './types.js';
import { linkTargets, reportRings } from './wiring.js';

/** Bounds the memory of a world whose events nobody takes. */
const MAX_EVENTS = 4096;
const NO_EVENTS: readonly WorldEvent[] = /* @__PURE__ */ Object.freeze([]);

/**
 * The entities and their state, without the geometry. The words hold a bit for each entity that is
 * removed, then the delayed signals, then each entity's own.
 */
export class Core {
  readonly shapes: Shapes;
  readonly tickRate: number;
  readonly seed: number;
  readonly dialect: Dialect;
  readonly warnings: Warning[] = [];
  readonly entities: readonly Entity[];
  readonly state: WorldState;
  readonly signals: Signals;
  /** Those of the last step. */
  actors: readonly Actor[] = [];
  #events: WorldEvent[] = [];

  constructor(shapes: Shapes, options: WorldOptions) {
    this.shapes = shapes;
    this.tickRate = options.tickRate ?? 60;
    this.seed = options.seed ?? 0;
    this.dialect = options.dialect ?? dialectOf(shapes.entities);
    const kindOf = createKindLookup([...entityKinds(), ...(options.kinds ?? [])]);
    const entities = (this.entities = shapes.entities.map((placed, index) => {
      const excluded = index > 0 && isExcluded(placed, this.dialect, options);
      return new Entity(this, index, kindOf(entityClass(placed)), excluded);
    }));
    linkTargets(entities);

    const present = entities.filter(({ excluded }) => !excluded);
    const active = present.filter((it) => !it.kind?.onlyIfNamed || it.text('targetname'));
    const sizes = active.map(({ kind }) => kind?.state?.length ?? 0);
    const firstPending = Math.ceil(entities.length / 32);
    let at = firstPending + pendingWords(present);
    const words = new Int32Array(sizes.reduce((sum, size) => sum + size, at));
    this.state = { tick: 0, words };
    this.signals = new Signals(this, words.subarray(firstPending, at));
    active.forEach((entity, i) => (entity.state = words.subarray(at, (at += sizes[i]))));
    for (const entity of active) {
      if (entity.kind?.shape === 'brush' && !entity.bounds) {
        entity.warn('world/no-shape', 'it has no brushes, so it does nothing');
      } else entity.behaviour = entity.kind?.create?.(entity);
    }
    reportRings(present);
  }

  isRemoved(index: number): boolean {
    return (this.state.words[index >> 5] & (1 << index)) !== 0;
  }

  remove(index: number): void {
    if (index > 0) this.state.words[index >> 5] |= 1 << index;
  }

  actor(id: number): Actor | undefined {
    for (let i = 0; i < this.actors.length; i++) {
      if (this.actors[i].id === id) return this.actors[i];
    }
    return undefined;
  }

  emit(event: WorldEvent): void {
    if (this.#events.length === MAX_EVENTS) this.#events.splice(0, MAX_EVENTS / 2);
    this.#events.push(event);
  }

  takeEvents(): readonly WorldEvent[] {
    const events = this.#events;
    if (events.length === 0) return NO_EVENTS;
    this.#events = [];
    return events;
  }
}
