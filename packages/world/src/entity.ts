import {
  entityClass,
  entityNumbers,
  entityOrigin,
  entityValue,
  toEngineSpace,
  type EnginePoint,
  type LevelBounds,
} from '@zfx/level';
import { MAX_COORDINATE } from '@zfx/level/geometry';
import { middleOf, point } from './boxes.js';
import type { Core } from './core.js';
import type { Dialect, EntityBehaviour, EntityKind, EntitySelf } from './kind.js';
import type { Shape, Shapes } from './shapes.js';
import { PICKS_ONE, SPEAKS } from './signals.js';
import type { Actor, EntityRoute, WorldEvent } from './types.js';

/** About 50 days at 60 a second: as good as for ever, and sums of a few still fit in a word. */
const MAX_TICKS = 2 ** 28;
/** Sines differ between engines in their last bits, which this grid rounds away. */
const DIRECTION_GRID = 2 ** 24;
/** The two values of `angle` that are no heading. */
const UP = -1;
const DOWN = -2;

export class Entity implements EntitySelf {
  readonly index: number;
  readonly classname: string;
  readonly properties: [key: string, value: string][];
  readonly kind: EntityKind | undefined;
  readonly excluded: boolean;
  readonly origin: EnginePoint;
  readonly bounds: LevelBounds | undefined;
  readonly shape: Shape | undefined;
  readonly targets: Entity[] = [];
  readonly sources: Entity[] = [];
  readonly victims: Entity[] = [];
  state: Int32Array = new Int32Array();
  behaviour: EntityBehaviour | undefined = undefined;
  readonly #core: Core;
  readonly #line: number | undefined;
  readonly #numbers = new Map<string, number>();

  constructor(core: Core, index: number, kind: EntityKind | undefined, excluded: boolean) {
    const placed: Shapes['entities'][number] = core.shapes.entities[index];
    this.#core = core;
    this.#line = placed.line;
    this.index = index;
    this.classname = entityClass(placed);
    this.properties = placed.properties;
    this.kind = kind;
    this.excluded = excluded;
    const origin = entityOrigin(placed);
    const isSound = origin.every((value) => Math.abs(value) <= MAX_COORDINATE);
    this.origin = toEngineSpace(isSound ? origin : [0, 0, 0]);
    this.shape = placed.model === undefined ? undefined : core.shapes.models[placed.model];
    this.bounds = this.shape?.bounds;
    if (kind?.create && !excluded && (!isSound || this.#numbersOf('origin')?.length === 0)) {
      this.#badValue('origin', 'a place', '0 0 0');
    }
  }

  get dialect(): Dialect {
    return this.#core.dialect;
  }

  get tickRate(): number {
    return this.#core.tickRate;
  }

  get tick(): number {
    return this.#core.state.tick;
  }

  get all(): readonly Entity[] {
    return this.#core.entities;
  }

  get actors(): readonly Actor[] {
    return this.#core.actors;
  }

  get route(): EntityRoute | undefined {
    return this.behaviour?.route;
  }

  get exists(): boolean {
    return !this.excluded && !this.#core.isRemoved(this.index);
  }

  number(key: string): number {
    let value = this.#numbers.get(key);
    if (value === undefined) this.#numbers.set(key, (value = this.#readNumber(key)));
    return value;
  }

  text(key: string): string {
    return entityValue(this, key)?.trim() || String(this.#defaultOf(key) ?? '');
  }

  flag(name: string): boolean {
    const flag = this.kind?.flags?.[name];
    if (!flag || (flag.dialect ?? this.dialect) !== this.dialect) return false;
    return (this.number('spawnflags') & flag.bit) !== 0;
  }

  direction(): EnginePoint {
    const angles = this.#numbersOf('angles');
    if (angles && angles.length < 2) this.#badValue('angles', 'three angles', '"angle"');
    const [pitch, yaw] = angles && angles.length > 1 ? angles : [0, this.number('angle')];
    if (pitch === 0 && (yaw === UP || yaw === DOWN)) return [0, yaw === UP ? 1 : -1, 0];
    const [down, turn] = [pitch, yaw].map((degrees) => ((degrees % 360) * Math.PI) / 180);
    const way = [
      Math.cos(down) * Math.cos(turn),
      -Math.sin(down),
      -Math.cos(down) * Math.sin(turn),
    ];
    return point((i) => Math.round(way[i] * DIRECTION_GRID) / DIRECTION_GRID + 0);
  }

  ticks(seconds: number): number {
    return Math.max(1, Math.min(MAX_TICKS, Math.round(seconds * this.tickRate))) || 1;
  }

  random(): number {
    let hash = Math.imul(this.#core.seed + this.index, 0x9e3779b1) ^ this.tick;
    for (let i = 0; i < 3; i++) hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
    return (hash >>> 8) / 2 ** 24;
  }

  actor(id: number): Actor | undefined {
    return this.#core.actor(id);
  }

  fire(actor: Actor | undefined, options?: Parameters<EntitySelf['fire']>[1]): void {
    const delay = options?.delay ?? this.number('delay');
    const manner = (options?.silent ? 0 : SPEAKS) | (options?.pickOne ? PICKS_ONE : 0);
    this.#core.signals.fire(this, actor, delay > 0 ? this.ticks(delay) : 0, manner);
  }

  emit(type: WorldEvent['type'], actor?: Actor, details?: Partial<WorldEvent>): void {
    const offset = point(() => 0);
    this.behaviour?.place?.(offset, this.tick);
    const middle = this.bounds ? middleOf(this.bounds) : this.origin;
    const position = point((i) => middle[i] + offset[i]);
    const { tick, index } = this;
    this.#core.emit({ type, tick, entity: index, actor: actor?.id ?? -1, position, ...details });
  }

  remove(): void {
    this.#core.remove(this.index);
  }

  warn(code: string, message: string): void {
    const name = entityValue(this, 'targetname');
    const who = `${this.classname} ${name ? `"${name}"` : `(entity ${this.index})`}`;
    const { file } = this.#core.shapes;
    this.#core.warnings.push({ code, message: `${who}: ${message}`, file, line: this.#line });
  }

  #defaultOf(key: string): number | string | undefined {
    const definition = this.kind?.keys?.[key];
    return (this.dialect === 'quake3' ? definition?.quake3 : undefined) ?? definition?.default;
  }

  #readNumber(key: string): number {
    const fallback = Number(this.#defaultOf(key)) || 0;
    const numbers = this.#numbersOf(key);
    if (!numbers) return fallback;
    const min = this.kind?.keys?.[key]?.min ?? -MAX_COORDINATE;
    const value = numbers.at(0) ?? NaN;
    // Quake cannot tell a zero from a missing key, and its maps rely on that.
    if (value === 0 && (this.dialect === 'quake' || min > 0)) return fallback;
    if (value >= min && (value <= MAX_COORDINATE || key === 'spawnflags')) return value;
    this.#badValue(key, `a number from ${min} to ${MAX_COORDINATE}`, String(fallback));
    return fallback;
  }

  /** Undefined if the key is missing or blank; empty if it holds anything but numbers. */
  #numbersOf(key: string): number[] | undefined {
    return entityValue(this, key)?.trim() ? entityNumbers(this, key) : undefined;
  }

  #badValue(key: string, wanted: string, used: string): void {
    const value = entityValue(this, key)?.slice(0, 40);
    this.warn('world/bad-value', `"${key}" is "${value}", not ${wanted}; ${used} is used`);
  }
}
