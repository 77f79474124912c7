import { defineReplication, field } from '@zfx/network';
import type { CommandOf, Field, MatchOf, StateOf } from '@zfx/network';
import { vec3 } from '@zfx/zfx3d';
import type { Arena } from '../arena/types.js';
import { MAX_IDS, RULES, TICK_RATE } from '../rules.js';

/** Metres beyond the level's bounds that a position can reach. Jump pads throw high. */
const MARGIN = 256;
export const TURN_STEPS = 1 << 16;
export const HEAT_STEPS = 15;
export const RESCUE_STEPS = 31;
/** A bolt is known by its shooter and a count, which wraps after longer than any flies. */
export const SHOT_COUNTS = 32;

export const STATUSES = ['active', 'frozen', 'spectating'] as const;
const WEAPONS = ['bolt', 'beam'] as const;
const PHASES = ['waiting', 'countdown', 'playing', 'overtime', 'ended'] as const;
const ITEMS = ['ember', 'ember-large', 'plate', 'cell', 'beam', 'overdrive'] as const;
const CAUSES = [
  ...WEAPONS,
  'splash',
  'lava',
  'slime',
  'water',
  'crush',
  'hazard',
  'void',
  'telefrag',
] as const;
/** The events that are rare enough to share one roomy form. */
export const NOTES = [
  'freeze',
  'thaw',
  'spawn',
  'pickup',
  'depart',
  'teleport',
  'launch',
  'mover-start',
  'mover-stop',
  'wipe',
] as const;

/** `Vec3`, spelled out so that the inferred types below can be declared. */
export type Vector = number[] | Float32Array | Float64Array;

const vector = (item: Field<number>): Field<Vector> =>
  field.array(item, 3, (): Vector => vec3.create());

/** What travels each tick. Its ranges and the world's size come from the level. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type, @typescript-eslint/explicit-module-boundary-types -- The fields are the type.
export function defineGame({ bounds, world }: Pick<Arena, 'bounds' | 'world'>) {
  const low = Math.floor(Math.min(...bounds.min)) - MARGIN;
  const high = Math.ceil(Math.max(...bounds.max)) + MARGIN;
  const place = (steps: number): Field<Vector> => vector(field.fixed(low, high, 1 / steps));
  const { length: words } = world.state.words;
  const id = field.int(0, MAX_IDS - 1);
  const anyone = field.int(-1, MAX_IDS - 1);
  const body = field.int(0, world.entities.length + MAX_IDS);
  const tick = field.uint(31);
  const axis = field.fixed(-1, 1, 1 / 32);
  const seconds = field.fixed(0, 2, 1 / 1024);
  const shot = field.int(0, SHOT_COUNTS - 1);
  const flag = field.bool();
  return defineReplication({
    tickRate: TICK_RATE,
    maxEntities: 4 * MAX_IDS,
    command: {
      forward: axis,
      right: axis,
      up: axis,
      yaw: field.angle(),
      pitch: field.angle(),
      jump: flag,
      crouch: flag,
      fire: flag,
      use: flag,
      weapon: field.oneOf(WEAPONS),
      /** One more than the id of whom a spectator follows. */
      follow: field.int(0, MAX_IDS),
    },
    avatar: {
      // The others get a coarse outline, which costs half as much as the exact state would.
      fields: {
        id,
        at: place(64),
        facing: field.angle(11),
        tilt: field.angle(10),
        /** The mover that it stands on, and where that was, so that it can be drawn on it. */
        ride: body,
        rideOffset: vector(field.fixed(low - high, high - low, 1 / 64)),
        status: field.oneOf(STATUSES),
        stance: field.oneOf(['ground', 'air', 'swim', 'climb']),
        crouched: flag,
        weapon: field.oneOf(WEAPONS),
        heat: field.int(0, HEAT_STEPS),
        rescue: field.int(0, RESCUE_STEPS),
        isShielded: flag,
        isPowered: flag,
        /** Counts spawns and teleports. */
        warps: field.uint(3),
      },
      ownerFields: {
        position: place(1024),
        velocity: vector(field.fixed(-128, 128, 1 / 256)),
        yaw: field.angle(),
        pitch: field.angle(),
        mode: field.oneOf(['walk', 'fly', 'noclip']),
        grounded: flag,
        groundNormal: vector(field.fixed(-1, 1, 1 / 1024)),
        groundBody: body,
        climbing: flag,
        liquid: field.uint(8),
        liquidDepth: field.uint(2),
        jumpHeld: flag,
        graceTime: seconds,
        bufferTime: seconds,
        pushTime: seconds,
        eyeOffset: field.fixed(-2, 2, 1 / 1024),
        stuck: flag,
        jumped: flag,
        landingSpeed: field.fixed(0, 128, 1 / 256),
        eyeHeight: field.fixed(-2, 4, 1 / 1024),
        /** Added to the command's yaw. A teleporter turns the view by it, which survives a replay. */
        turn: field.int(0, TURN_STEPS - 1),
        energy: field.int(0, RULES.energy.max),
        plates: field.int(0, RULES.plates.max),
        cells: field.int(0, RULES.beam.maxCells),
        hasBeam: flag,
        useHeld: flag,
        shot,
        readyAt: tick,
        beamReadyAt: tick,
        overdriveUntil: tick,
        shieldUntil: tick,
        thawAt: tick,
      },
      snapOn: 'warps',
    },
    match: {
      phase: field.oneOf(PHASES),
      phaseEndsAt: tick,
      teamScores: field.array(field.int(-32768, 32767), 3),
      winner: anyone,
      words: field.array(field.int(-(2 ** 31), 2 ** 31 - 1), words, () => new Int32Array(words)),
    },
    events: {
      bolt: {
        player: id,
        shot,
        position: place(32),
        yaw: field.angle(13),
        pitch: field.angle(13),
        isPowered: flag,
      },
      beam: { player: id, position: place(32), end: place(32), isPowered: flag },
      hit: {
        player: id,
        other: anyone,
        shot,
        cause: field.oneOf(CAUSES),
        amount: field.uint(8),
        position: place(8),
        direction: vector(field.fixed(-1, 1, 1 / 7)),
      },
      note: {
        type: field.oneOf(NOTES),
        player: anyone,
        other: anyone,
        cause: field.oneOf(CAUSES),
        item: field.oneOf(ITEMS),
        amount: field.uint(8),
        entity: body,
        hasPosition: flag,
        position: place(16),
      },
    },
  });
}

export type Game = ReturnType<typeof defineGame>;
export type Spec = Game['spec'];
export type Avatar = StateOf<Spec, 'avatar'>;
export type Command = CommandOf<Spec>;
export type SharedState = MatchOf<Spec>;
