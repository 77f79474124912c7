import type { Warning } from '@zfx/core';
import type { EnginePoint, LevelBounds, LevelTracer } from '@zfx/level';
import type { CharacterState, CharacterTuning } from '@zfx/movement';
import type { BrushTree } from '@zfx/scene-management';
import type { Vec3 } from '@zfx/zfx3d';
import type { Dialect, EntityKind } from './kind.js';

/** Worlds that are to stay in step need the same level and the same options. */
export interface WorldOptions {
  /** Steps to the second. Default 60. */
  readonly tickRate?: number | undefined;
  /** Leaves out the entities that are marked as not for it. Default `single`. */
  readonly mode?: 'single' | 'deathmatch' | 'team' | undefined;
  /** Likewise, in single play. Default `normal`. */
  readonly skill?: 'easy' | 'normal' | 'hard' | undefined;
  /** Whose defaults and flags the entities follow. Default: told from the level. */
  readonly dialect?: Dialect | undefined;
  /** The game's own. One with the name of a built-in kind replaces it. */
  readonly kinds?: readonly EntityKind[] | undefined;
  /** For random waits and choices. Default 0. */
  readonly seed?: number | undefined;
}

/** A character, as the world sees it. A game's own player object may be one. */
export interface Actor {
  /** A whole number from 0, by which events name it. */
  readonly id: number;
  readonly state: CharacterState;
  readonly tuning: CharacterTuning;
  /** The keys that it holds: 1 for silver plus 2 for gold. */
  readonly keys?: number | undefined;
}

/** All that changes in a world. */
export interface WorldState {
  tick: number;
  /** They change only at events. Worlds of one level and the same options lay them out alike. */
  readonly words: Int32Array;
}

/** Something that happened, for the game to act on, show or play. Plain data. */
export interface WorldEvent {
  /** A game's kinds may add their own. */
  readonly type: WorldEventType | (string & {});
  readonly tick: number;
  /** An index in `entities`. Liquids belong to the world, which is 0. */
  readonly entity: number;
  /** The id of the actor that it concerns, or -1. */
  readonly actor: number;
  /** Where it is heard. */
  readonly position: EnginePoint;
  /** A message, a map's name, a sound's path, a key's name or a cause of harm. */
  readonly text?: string;
  /** Of harm, in the maps' points, where a player has 100. */
  readonly amount?: number;
  /** Where a teleport began. */
  readonly from?: EnginePoint;
  /** The way that a teleported actor now faces. Turn its view to this. */
  readonly yaw?: number;
  /** The id of the actor that a telefragged one was in the way of. */
  readonly by?: number;
}

/** The events of the built-in kinds. A game's own kinds may emit others. */
export type WorldEventType =
  | 'start'
  | 'stop'
  | 'locked'
  | 'unlocked'
  | 'teleport'
  | 'telefrag'
  | 'launch'
  | 'harm'
  | 'message'
  | 'secret'
  | 'changelevel'
  | 'sound'
  | 'fault';

/** What an entity is to someone who finds a way through the level. */
export interface EntityRoute {
  readonly role:
    'door' | 'lift' | 'train' | 'button' | 'trigger' | 'teleporter' | 'pad' | 'hazard' | 'ladder';
  /** What sets it off. With `trigger`, see its `sources`. */
  readonly start: 'touch' | 'use' | 'shot' | 'key' | 'trigger' | 'always';
  /** The box to enter, to set it off by touch. */
  readonly field?: LevelBounds | undefined;
  /** Where a mover halts, as offsets from where it was built. It rests at the first. */
  readonly stops?: readonly EnginePoint[] | undefined;
  /** Where a teleporter puts the feet, or the top of an aimed pad's arc. */
  readonly destination?: EnginePoint | undefined;
}

/** What never changes about an entity. Places are in engine space. */
export interface WorldEntity {
  /** As in a compiled level's `entities`. */
  readonly index: number;
  /** In lower case. */
  readonly classname: string;
  /** As the maker wrote them. Look one up with `entityValue`. */
  readonly properties: [key: string, value: string][];
  /** Undefined for an unknown class. */
  readonly kind: EntityKind | undefined;
  /** Whether the mode or the skill leaves it out. */
  readonly excluded: boolean;
  readonly origin: EnginePoint;
  /** Around its shape as it was built. Undefined for a point. */
  readonly bounds: LevelBounds | undefined;
  /** The entities that it sets off. */
  readonly targets: readonly WorldEntity[];
  /** The entities that set it off. */
  readonly sources: readonly WorldEntity[];
  readonly route: EntityRoute | undefined;
}

/** Traces through a level with its movers in place. It is a `CharacterWorld`. */
export interface WorldTracer extends BrushTree {
  /** The index of the entity that the last trace hit; 0 for what is fixed, and for nothing. */
  readonly hitBody: number;
  /** An entity's velocity over the last tick, in metres per second. */
  bodyVelocity(out: Vec3, body: number): Vec3;
}

/** A level's entities in motion. */
export interface World {
  readonly tickRate: number;
  readonly dialect: Dialect;
  readonly entities: readonly WorldEntity[];
  readonly warnings: readonly Warning[];
  /** The classes that no kind knows, each once, in order. */
  readonly unknownClasses: readonly string[];
  /** The present. It changes in place; write to it only by `restore`. */
  readonly state: Readonly<WorldState>;
  /** For characters, shots and sight. */
  readonly tracer: WorldTracer;
  /** Through only what can neither move nor vanish. */
  readonly fixedTracer: LevelTracer;

  /** Begins a tick: moves the movers, carries and pushes these actors, and runs the timers. */
  step(actors?: readonly Actor[]): void;
  /**
   * After an actor's step: sets off what it touches, which may teleport, launch or harm it.
   * @param others Those that it may telefrag. Default: the actors of the last `step`.
   */
  touch(actor: Actor, others?: readonly Actor[]): void;
  /** The use key: sets off a door or a button within reach. Returns whether one answered. */
  use(actor: Actor): boolean;
  /** Tells an entity, such as `tracer.hitBody`, that it was shot. Returns whether it cares. */
  damage(entity: number, amount: number, actor?: Actor): boolean;
  /** Sets an entity off, as a trigger that targets it would. */
  activate(entity: number, actor?: Actor): void;
  /** Sets off an entity's targets, as when an item is taken or a monster dies. */
  fire(entity: number, actor?: Actor): void;
  /** The events since the last call, oldest first. */
  takeEvents(): readonly WorldEvent[];

  /** Copies the present, into `out` if given. */
  save(out?: WorldState): WorldState;
  /** Goes to a state that was saved or received. Events that were not taken are dropped. */
  restore(state: Readonly<WorldState>): void;
  /**
   * Traces as at another time, and leaves the present alone. Valid until the next call.
   * @param fraction Of the way to the tick after the state's.
   */
  tracerAt(state: Readonly<WorldState>, fraction?: number): WorldTracer;

  /**
   * How far an entity is from where it was built.
   * @param alpha From 0 at the tick before to 1, the default, at this one.
   */
  offsetOf(out: Vec3, entity: number, alpha?: number): Vec3;
  /** False once it is removed, or if it is excluded. */
  exists(entity: number): boolean;
  /** Whether a light is on, or a button or a wall shows its other texture. */
  isOn(entity: number): boolean;
  /** One of the numbers that an entity's kind names in its `state`. */
  read(entity: number, name: string): number;
  dispose(): void;
}
