import type { EnginePoint, LevelBounds } from '@zfx/level';
import type { Vec3 } from '@zfx/zfx3d';
import type { Actor, EntityRoute, WorldEntity, WorldEvent } from './types.js';

/** The two games give some keys other defaults, and some flags other meanings. */
export type Dialect = 'quake' | 'quake3';

/** A property that a kind reads. Distances are in map units, and times in seconds. */
export interface KeyDefinition {
  /** `name` is what others call it by, and `target` is another's name. */
  readonly type: 'number' | 'text' | 'choice' | 'angle' | 'vector' | 'name' | 'target';
  readonly description: string;
  readonly default?: number | string;
  /** Where Quake 3's default differs. */
  readonly quake3?: number | string;
  /** Of a number. A lesser one gives a warning and the default. */
  readonly min?: number;
  readonly choices?: readonly string[];
}

/** A bit of `spawnflags`. */
export interface FlagDefinition {
  readonly bit: number;
  readonly description: string;
  /** The only dialect in which the bit means this. */
  readonly dialect?: Dialect;
}

/** What an editor needs to know of a class. */
export interface EntityDefinition {
  /** The `classname`. A `*` at its end matches any ending. */
  readonly name: string;
  /** One line. */
  readonly description: string;
  readonly shape: 'point' | 'brush' | 'either';
  readonly keys?: Readonly<Record<string, KeyDefinition>>;
  readonly flags?: Readonly<Record<string, FlagDefinition>>;
}

/** A class of entities: its definition, and what they do. */
export interface EntityKind extends EntityDefinition {
  /** Names the whole numbers that each keeps in the world's state. They start at 0. */
  readonly state?: readonly string[];
  /** Whether only one with a `targetname` is created, and takes room in the state. */
  readonly onlyIfNamed?: boolean;
  /** Called once for each entity. All that changes later must be kept in `self.state`. */
  create?(self: EntitySelf): EntityBehaviour | undefined;
}

/** What an entity does. Each member is optional. */
export interface EntityBehaviour {
  readonly route?: EntityRoute | undefined;
  /** What an actor must meet for `touch`: a box, or the entity's own shape. */
  readonly field?: LevelBounds | 'shape' | undefined;
  /** Makes the shape of a `trigger_…` stop shots and bodies. */
  readonly solid?: boolean | undefined;
  /** It passes a signal on at once and every time, so a ring of such is reported. */
  readonly relays?: boolean | undefined;
  /** Called every tick that an actor is in the `field`. */
  touch?(actor: Actor, others: readonly Actor[]): void;
  /** Called every tick that an actor is up against its solid shape. */
  bump?(actor: Actor): void;
  /** Another entity, or the game, set it off. */
  activate?(actor: Actor | undefined): void;
  /** The use key was pressed within reach. Returns whether it answered. */
  use?(actor: Actor): boolean;
  /** Returns whether it cares. */
  damage?(amount: number, actor: Actor | undefined): boolean;
  /** Called every tick, after the movers have moved. */
  update?(): void;
  /**
   * Makes it a mover: writes its offset at a tick, from `self.state` alone. It must stay within
   * the box around its `route.stops`, if it has any.
   */
  place?(out: Vec3, tick: number): void;
  /** An actor has no room to get out of its way. It may change its state so as to stay put. */
  blocked?(actor: Actor): void;
  isOn?(): boolean;
}

/** An entity's handle on itself and on the world. */
export interface EntitySelf extends WorldEntity {
  readonly dialect: Dialect;
  readonly tickRate: number;
  readonly tick: number;
  /** Its part of the world's state, in the order of its kind's `state`. */
  readonly state: Int32Array;
  /** All the world's entities. */
  readonly all: readonly EntitySelf[];
  readonly targets: readonly EntitySelf[];
  /** Those that were given to this tick's `step`. */
  readonly actors: readonly Actor[];
  /** Undefined until it is created. */
  readonly behaviour: EntityBehaviour | undefined;
  /** Whether it is neither removed nor excluded. */
  readonly exists: boolean;

  /** A key's value, or else its default, or else 0. One that is no number gives a warning. */
  number(key: string): number;
  /** A key's value, or else its default, or else empty. */
  text(key: string): string;
  /** By its name in the definition. */
  flag(name: string): boolean;
  /** The unit vector that `angle` or `angles` give. */
  direction(): EnginePoint;
  /** The nearest whole number of ticks, and at least one. */
  ticks(seconds: number): number;
  /** From 0 up to 1, and the same for the same seed, entity and tick. */
  random(): number;
  /** One of `actors`. */
  actor(id: number): Actor | undefined;

  /** After its `delay`: shows its `message`, removes its `killtarget` and sets off its `target`. */
  fire(
    actor: Actor | undefined,
    options?: {
      /** Leaves out the message. */
      readonly silent?: boolean;
      /** Sets off just one of its targets, by chance. */
      readonly pickOne?: boolean;
      /** Seconds, in place of its key. */
      readonly delay?: number;
    },
  ): void;
  /** The position is the middle of the entity, unless it is given. */
  emit(type: WorldEvent['type'], actor?: Actor, details?: Partial<WorldEvent>): void;
  remove(): void;
  /** Adds to the world's `warnings`. For use in `create`. */
  warn(code: string, message: string): void;
}
