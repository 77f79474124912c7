import { ZfxError, type Warning } from '@zfx/core';
import type { Level, LevelDocument, LevelTracer } from '@zfx/level';
import { createHeap, vec3, type Heap, type Vec3 } from '@zfx/zfx3d';
import { Core } from './core.js';
import type { Entity } from './entity.js';
import type { Dialect } from './kind.js';
import { Movers } from './movers.js';
import { checkOptions } from './options.js';
import { buildScenery } from './scenery.js';
import { Senses } from './senses.js';
import { shapesOf } from './shapes.js';
import { Tracer, type Scenery } from './tracer.js';
import type { Actor, World, WorldEvent, WorldOptions, WorldState, WorldTracer } from './types.js';

const NOBODY: readonly Actor[] = [];
/** Unknown classes that the warning names. */
const MAX_LISTED = 40;

/**
 * Sets a level's entities in motion. A document needs no compile, and gives the same entities and
 * the same state as its compiled level does.
 */
export function createWorld(level: Level | LevelDocument, options: WorldOptions = {}): World {
  checkOptions(options);
  return new LevelWorld(new Core(shapesOf(level), options));
}

class LevelWorld implements World {
  readonly tickRate: number;
  readonly dialect: Dialect;
  readonly entities: readonly Entity[];
  readonly warnings: Warning[];
  readonly unknownClasses: readonly string[];
  readonly state: WorldState;
  readonly tracer: Tracer;
  readonly fixedTracer: LevelTracer;
  readonly #core: Core;
  readonly #heap: Heap = createHeap();
  readonly #scenery: Scenery;
  readonly #pastTracer: Tracer;
  readonly #movers: Movers;
  readonly #senses: Senses;
  readonly #updated: readonly Entity[];
  /** Holds the present while another state is looked at. */
  readonly #aside: WorldState;

  constructor(core: Core) {
    this.#core = core;
    ({ tickRate: this.tickRate, dialect: this.dialect, entities: this.entities } = core);
    ({ warnings: this.warnings, state: this.state } = core);
    const scenery = (this.#scenery = buildScenery(core, this.#heap));
    this.fixedTracer = scenery.fixed;
    this.tracer = new Tracer(scenery, false);
    this.#pastTracer = new Tracer(scenery, true);
    this.#movers = new Movers(scenery, this.tracer);
    this.#senses = new Senses(core, scenery, this.tracer, this.#heap);
    this.#updated = core.entities.filter(({ behaviour }) => behaviour?.update !== undefined);
    this.#aside = this.save();
    this.#movers.jumpTo(0);

    const unknown = core.entities.filter(({ kind, excluded }) => !kind && !excluded);
    const names = [...new Set(unknown.map(({ classname }) => classname || '(none)'))].sort();
    this.unknownClasses = names;
    if (names.length === 0) return;
    const rest = names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : '';
    const message = `these classes do nothing here: ${names.slice(0, MAX_LISTED).join(', ')}${rest}`;
    this.warnings.push({ code: 'world/unknown-classes', message, file: core.shapes.file });
  }

  step(actors: readonly Actor[] = NOBODY): void {
    this.#core.actors = actors;
    this.#movers.advance(++this.state.tick, actors);
    const updated = this.#updated;
    for (let i = 0; i < updated.length; i++)
      if (updated[i].exists) updated[i].behaviour?.update?.();
    this.#core.signals.update();
  }

  touch(actor: Actor, others: readonly Actor[] = this.#core.actors): void {
    this.#senses.touch(actor, others);
  }

  use(actor: Actor): boolean {
    return this.#senses.use(actor);
  }

  damage(index: number, amount: number, actor?: Actor): boolean {
    const entity = this.#entity(index);
    return amount > 0 && entity.exists && (entity.behaviour?.damage?.(amount, actor) ?? false);
  }

  activate(index: number, actor?: Actor): void {
    const entity = this.#entity(index);
    if (entity.exists) entity.behaviour?.activate?.(actor);
  }

  fire(index: number, actor?: Actor): void {
    const entity = this.#entity(index);
    if (entity.exists) entity.fire(actor);
  }

  takeEvents(): readonly WorldEvent[] {
    return this.#core.takeEvents();
  }

  save(out: WorldState = { tick: 0, words: new Int32Array(this.state.words.length) }): WorldState {
    this.#check(out);
    return copy(out, this.state);
  }

  restore(state: Readonly<WorldState>): void {
    this.#check(state);
    copy(this.state, state);
    this.#core.takeEvents();
    this.#movers.jumpTo(state.tick);
  }

  tracerAt(state: Readonly<WorldState>, fraction: number = 0): WorldTracer {
    this.#check(state);
    copy(this.#aside, this.state);
    copy(this.state, state);
    try {
      this.#movers.remember(state.tick, Math.max(0, Math.min(1, fraction)) || 0);
    } finally {
      copy(this.state, this.#aside);
    }
    return this.#pastTracer;
  }

  offsetOf(out: Vec3, index: number, alpha: number = 1): Vec3 {
    const pose = this.#scenery.bodies[this.#entity(index).index]?.now;
    if (!pose) return vec3.zero(out);
    const { offset, previous } = pose;
    for (let i = 0; i < 3; i++) out[i] = offset[i] + (previous[i] - offset[i]) * (1 - alpha);
    return out;
  }

  exists(index: number): boolean {
    return this.#entity(index).exists;
  }

  isOn(index: number): boolean {
    const entity = this.#entity(index);
    return entity.behaviour?.isOn?.() ?? entity.classname.startsWith('light');
  }

  read(index: number, name: string): number {
    const { kind, state, classname } = this.#entity(index);
    const at = kind?.state?.indexOf(name) ?? -1;
    if (at >= 0) return state.at(at) ?? 0;
    const known = kind?.state?.join(', ') ?? 'none';
    throw new ZfxError(
      'world/no-such-state',
      `A ${classname} keeps no "${name}". It has: ${known}.`,
    );
  }

  dispose(): void {
    this.#heap.dispose();
  }

  #entity(index: number): Entity {
    const { entities } = this;
    if (index >= 0 && index < entities.length && Number.isInteger(index)) return entities[index];
    const message = `There is no entity ${index}. The level has ${entities.length}.`;
    throw new ZfxError('world/no-such-entity', message);
  }

  #check({ tick, words }: Readonly<WorldState>): void {
    const { length } = this.state.words;
    if (words.length === length && tick === (tick | 0) && tick >= 0) return;
    const message =
      `The state has ${words.length} words at tick ${tick}. This world needs ${length}, and a ` +
      'whole tick from 0. Make both worlds of the same level, with the same options.';
    throw new ZfxError('world/bad-state', message);
  }
}

function copy(out: WorldState, state: Readonly<WorldState>): WorldState {
  out.tick = state.tick;
  out.words.set(state.words);
  return out;
}
