import type { CharacterCommand, CharacterState } from '@zfx/movement';
import type { Vec3 } from '@zfx/zfx3d';

export type MatchMode = 'deathmatch' | 'team';
/** 0 is no team, 1 is Ember and 2 is Aurora. */
export type Team = 0 | 1 | 2;
export type Weapon = 'bolt' | 'beam';
export type Item = 'ember' | 'ember-large' | 'plate' | 'cell' | 'beam' | 'overdrive';
export type BotSkill = 'easy' | 'normal' | 'hard';
export type PlayerStatus = 'active' | 'frozen' | 'spectating';
export type Stance = 'ground' | 'air' | 'swim' | 'climb';
/** In `waiting` there is nobody to play against, and nothing counts. Nobody fires in `countdown`. */
export type MatchPhase = 'waiting' | 'countdown' | 'playing' | 'overtime' | 'ended';
/** `hazard` is a trigger that hurts, and `void` is a fall out of the world. */
export type Cause =
  Weapon | 'splash' | 'lava' | 'slime' | 'water' | 'crush' | 'hazard' | 'void' | 'telefrag';

export interface MatchSettings {
  /** What the match list shows. Default `Coldsnap`. */
  readonly title: string;
  /** Default `deathmatch`. */
  readonly mode: MatchMode;
  /** A player's or a team's; 0 for none. Default 15, or 30 in team mode. */
  readonly scoreLimit: number;
  /** Seconds; 0 for none. Default 480. */
  readonly timeLimit: number;
  /** Default false. */
  readonly friendlyFire: boolean;
  /** Up to 64. Default 16. */
  readonly maxPlayers: number;
  /** Up to 32. Default 8. */
  readonly maxSpectators: number;
  /** Bots fill the match up to this many players, and leave as people come. Default 0. */
  readonly fillTo: number;
  /** Default `normal`. */
  readonly botSkill: BotSkill;
}

/** What a person or a bot wants. Buttons are true while they are held. */
export interface PlayerCommand extends CharacterCommand {
  fire: boolean;
  use: boolean;
  /** The one to hold. Without the beam or a cell for it, that is always `bolt`. */
  weapon: Weapon;
}

/** All that a player knows of itself. Names that end in `At` or `Until` are ticks. */
export interface PlayerState extends CharacterState {
  status: PlayerStatus;
  /** Metres from the feet up to the eye. */
  eyeHeight: number;
  energy: number;
  plates: number;
  cells: number;
  hasBeam: boolean;
  weapon: Weapon;
  /** When it may next fire at all, and when the beam has charged. */
  readyAt: number;
  beamReadyAt: number;
  overdriveUntil: number;
  shieldUntil: number;
  /** When it returns by itself, if frozen. */
  thawAt: number;
}

/** A line of the scoreboard. */
export interface Standing {
  /** From 0 to 127, for as long as it stays on this level. */
  readonly id: number;
  /** Text that the player chose. Never treat it as markup. */
  readonly name: string;
  readonly team: Team;
  readonly isBot: boolean;
  readonly status: PlayerStatus;
  /** Its line is broken, and its place is held. */
  readonly isAway: boolean;
  readonly score: number;
  /** Rivals that it froze, times that it was frozen, and team-mates that it thawed. */
  readonly freezes: number;
  readonly timesFrozen: number;
  readonly rescues: number;
  /** The most freezes in one life. */
  readonly bestStreak: number;
  /** Shots, and those that met a rival. On a client they are current at each freeze and at the end. */
  readonly shots: number;
  readonly hits: number;
  /** Milliseconds there and back. */
  readonly ping: number;
}

/** How a match stands. */
export interface MatchProgress {
  readonly phase: MatchPhase;
  /** The tick at which the phase ends, or 0 if no clock runs. */
  readonly phaseEndsAt: number;
  /** By team; the first is unused. */
  readonly teamScores: readonly number[];
  /** Once it has ended: the id of a player, or in team mode a team. -1 for a draw, and before. */
  readonly winner: number;
}

export type MatchEventType =
  | 'fire'
  | 'impact'
  | 'hit'
  | 'freeze'
  | 'thaw'
  | 'spawn'
  | 'pickup'
  | 'switch'
  | 'step'
  | 'jump'
  | 'land'
  | 'dive'
  | 'depart'
  | 'teleport'
  | 'launch'
  | 'mover-start'
  | 'mover-stop'
  | 'message'
  | 'sound'
  | 'wipe'
  | 'phase';

/** Something that happened. The README says what each type fills in. The object is used again. */
export interface MatchEvent {
  type: MatchEventType;
  /** Whom it happened to, or who did it alone; -1 for nobody. */
  player: number;
  /** Who did it to `player`; -1 for nobody. */
  other: number;
  /** False if it has no place, or one that the hearer may not know. */
  hasPosition: boolean;
  readonly position: Vec3;
  /** Where a beam ends. */
  readonly end: Vec3;
  /** The way that a shot or a blow goes, or the normal at an impact. */
  readonly direction: Vec3;
  /** The weapon, or whatever else did harm. */
  cause: Cause;
  item: Item;
  amount: number;
  /** Whether a shot was fired in overdrive. */
  isPowered: boolean;
  /** An index in the world's entities, or 0. */
  entity: number;
  /** The level maker's words, or a sound's path. */
  text: string;
}
