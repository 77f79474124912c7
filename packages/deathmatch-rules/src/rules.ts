import { ARENA_TUNING, type CharacterTuning } from '@zfx/movement';

export const TICK_RATE = 60;
/** People and bots who play in one match. */
export const MAX_PLAYERS = 64;
/** Ids are below this. Spectators have them too. */
export const MAX_IDS = 128;
export const MAX_NAME_LENGTH = 20;
export const MAX_CHAT_LENGTH = 160;

/** The numbers that make the game, in points of energy, metres and seconds. */
export const RULES = {
  tickRate: TICK_RATE,
  /** More air control than Quake's, so that a jump can be steered onto a ledge. */
  movement: /* @__PURE__ */ Object.freeze({
    ...ARENA_TUNING,
    airAcceleration: 2,
  }) as CharacterTuning,
  /** Energy above `full` ebbs by a point a second. A freeze gives the shooter `reward`. */
  energy: { full: 100, max: 200, reward: 15 },
  /** Plates take this share of each blow while they last. */
  plates: { max: 100, share: 0.6 },
  /** Five hits freeze. A near miss on a wall or floor does up to `splash`. */
  bolt: {
    damage: 20,
    interval: 0.2,
    speed: 42,
    radius: 0.2,
    range: 120,
    push: 1.5,
    splash: 10,
    splashRadius: 2,
  },
  /** One hit and two bolts freeze. Bolts may follow after `recovery`. */
  beam: {
    damage: 70,
    interval: 1.2,
    recovery: 0.35,
    radius: 0.05,
    range: 200,
    push: 6,
    maxCells: 12,
  },
  switchTime: 0.15,
  overdrive: { factor: 2, time: 20 },
  /** After a thaw nothing hurts for this long, or until one fires. */
  shieldTime: 1.5,
  thaw: {
    /** In a deathmatch, and wherever no team-mate could come. */
    time: 3,
    /** In team mode, if nobody comes. */
    teamTime: 20,
    /** A team-mate must stay within `reach` for this long. */
    rescueTime: 1.5,
    reach: 2.5,
  },
  /** Points for having a whole team of two or more frozen at once. */
  wipeBonus: 2,
  /** Whoever hit last within this time gets the point for a fall, lava or a crusher. */
  creditTime: 4,
  /** Under water for longer than `time`, one loses `damage` a second. */
  breath: { time: 12, damage: 10 },
  /** How far steps and pickups are heard, and how far shots and machines. */
  earshot: { quiet: 14, loud: 30 },
  countdownTime: 3,
  /** A tie at the time limit goes on until someone leads, but no longer than this. */
  overtime: 120,
  endTime: 12,
} as const;

export const ticksOf = (seconds: number): number => Math.round(seconds * TICK_RATE);
