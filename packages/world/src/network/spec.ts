import { ZfxError } from '@zfx/core';
import type { CharacterCommand, CharacterState } from '@zfx/movement';
import { defineReplication, field } from '@zfx/network';
import type { Field, KindSpec, Replication, ReplicationSpec } from '@zfx/network';
import { vec3, type Vec3 } from '@zfx/zfx3d';
import type { World } from '../types.js';

/** Metres: as far from the origin as a level may reach. */
const REACH = 32768;
/** Metres a second. A jump pad throws at half of this at most. */
const TOP_SPEED = 128;
/** The grids of `quantizeCharacterState`. */
const FINE = 1 / 1024;
const SPEED = 1 / 256;
export const WARP_COUNTS = 8;

/** A player's character, as it is replicated. */
export interface WorldAvatar extends CharacterState {
  /** The id of its player, and so of its client. */
  player: number;
  /** Metres above `position`. Unlike the parts that it is made of, it can be blended. */
  eyeHeight: number;
  /** As an actor's: 1 for silver plus 2 for gold. */
  keys: number;
  /** Counts spawns and teleports, up to 7 and round again. */
  warps: number;
  /** The way that it faced after the last of those. */
  warpYaw: number;
}

type FieldsOf<T> = { readonly [K in keyof T]: Field<T[K]> };
type Seen = 'player' | 'position' | 'velocity' | 'yaw' | 'pitch' | 'eyeHeight' | 'warps';
type Stance = 'grounded' | 'crouched' | 'climbing' | 'liquidDepth';

/** What every game in a world replicates. */
export interface WorldSpec {
  readonly command: FieldsOf<CharacterCommand>;
  readonly avatar: {
    readonly fields: FieldsOf<Pick<WorldAvatar, Seen | Stance>>;
    readonly ownerFields: FieldsOf<Omit<WorldAvatar, Seen | Stance>>;
  };
  readonly match: FieldsOf<{ words: Int32Array }>;
}

/** What a game adds to that. */
export interface WorldExtras extends Partial<Omit<ReplicationSpec, 'tickRate' | 'avatar'>> {
  readonly avatar?: Partial<Omit<KindSpec, 'snapOn'>>;
}

/**
 * Describes the traffic of characters in a world. The server and each client make it from their own
 * world, of the same level and options. Throws `world/bad-option` if `extras` reuses a name.
 */
export function defineWorldReplication<const Extras extends WorldExtras = Record<never, never>>(
  world: World,
  extras?: Extras,
): Replication<WorldSpec & Extras> {
  const { command, avatar, match } = specOf(world);
  const { fields, ownerFields } = extras?.avatar ?? {};
  checkNames('command', command, extras?.command);
  checkNames('avatar', { ...avatar.fields, ...avatar.ownerFields }, { ...fields, ...ownerFields });
  checkNames('match', match, extras?.match);
  const spec: ReplicationSpec = {
    ...extras,
    tickRate: world.tickRate,
    command: { ...command, ...extras?.command },
    avatar: {
      fields: { ...avatar.fields, ...fields },
      ownerFields: { ...avatar.ownerFields, ...ownerFields },
      snapOn: 'warps',
    },
    match: { ...match, ...extras?.match },
  };
  return defineReplication(spec as WorldSpec & Extras);
}

/** A definition of another world would fail only in a tick, and far from its cause. */
export function checkWorld({ tickRate, spec }: Replication<WorldSpec>, world: World): void {
  const { length } = spec.match.words.create();
  if (tickRate === world.tickRate && length === world.state.words.length) return;
  const message = 'The definition is of another world. Give this one to defineWorldReplication.';
  throw new ZfxError('world/bad-option', message);
}

function specOf(world: World): WorldSpec {
  const vector = (most: number, step: number): Field<Vec3> =>
    field.array(field.fixed(-most, most, step), 3, (): Vec3 => vec3.create());
  const axis = field.fixed(-1, 1, 1 / 32);
  const seconds = field.fixed(0, 16, FINE);
  const height = field.fixed(-16, 16, FINE);
  const whole = field.int(-(2 ** 31), 2 ** 31 - 1);
  const angle = field.angle();
  const flag = field.bool();
  const { length } = world.state.words;
  return {
    command: {
      forward: axis,
      right: axis,
      up: axis,
      yaw: angle,
      pitch: angle,
      jump: flag,
      crouch: flag,
    },
    avatar: {
      fields: {
        player: whole,
        position: vector(REACH, FINE),
        velocity: vector(TOP_SPEED, SPEED),
        yaw: angle,
        pitch: angle,
        eyeHeight: height,
        warps: field.int(0, WARP_COUNTS - 1),
        grounded: flag,
        crouched: flag,
        climbing: flag,
        liquidDepth: field.uint(2),
      },
      ownerFields: {
        mode: field.oneOf(['walk', 'fly', 'noclip']),
        groundNormal: vector(1, FINE),
        groundBody: field.uint(31),
        liquid: field.uint(8),
        jumpHeld: flag,
        graceTime: seconds,
        bufferTime: seconds,
        pushTime: seconds,
        eyeOffset: height,
        stuck: flag,
        jumped: flag,
        landingSpeed: field.fixed(0, TOP_SPEED, SPEED),
        keys: field.uint(2),
        warpYaw: angle,
      },
    },
    match: { words: field.array(whole, length, () => new Int32Array(length)) },
  };
}

function checkNames(part: string, own: object, added: object = {}): void {
  const taken = Object.keys(added).find((name) => Object.hasOwn(own, name));
  if (taken === undefined) return;
  throw new ZfxError('world/bad-option', `${part}.${taken} is the world's own. Use another name.`);
}
