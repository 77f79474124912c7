import type { Commands, Variable } from '@zfx/core';
import type { BotSkill, MatchMode } from '@zfx/deathmatch-rules';

export type Quality = 'low' | 'medium' | 'high';
export type Language = 'en' | 'de';

export interface SettingValues {
  /** Empty until the player chooses one. */
  name: string;
  /** Factors on the speed of turning, 1 by default: by mouse or finger, and by stick or key. */
  sensitivity: number;
  stickSensitivity: number;
  invertY: boolean;
  /** Degrees from side to side on a 16:9 screen. */
  fov: number;
  /** Whether the view and the weapon bob, sway and shake. */
  viewMotion: boolean;
  /** From 0 to 1. */
  volume: number;
  quality: Quality;
  /** The share of the full width that is drawn. 0 adapts it to the frame rate. */
  resolution: number;
  /** Read at the start only; `?backend=` comes first. */
  backend: 'auto' | 'webgpu' | 'webgl2';
  language: 'auto' | Language;
  netGraph: boolean;
  leftHanded: boolean;
  rumble: boolean;
  /** What the menu last held. An empty `arena` is the first. */
  arena: string;
  mode: MatchMode;
  bots: number;
  skill: BotSkill;
  server: string;
}

export type SettingName = keyof SettingValues;
export type Variables = { readonly [Name in SettingName]: Variable<SettingValues[Name]> };

export const RANGES = {
  sensitivity: { min: 0.05, max: 10 },
  stickSensitivity: { min: 0.2, max: 3 },
  fov: { min: 70, max: 130 },
  volume: { min: 0, max: 1 },
  resolution: { min: 0, max: 1 },
  bots: { min: 1, max: 15 },
} as const;

export const CHOICES = {
  quality: ['low', 'medium', 'high'],
  backend: ['auto', 'webgpu', 'webgl2'],
  language: ['auto', 'en', 'de'],
  mode: ['deathmatch', 'team'],
  skill: ['easy', 'normal', 'hard'],
} as const;

/** The server cuts a name to 20 characters, each of which may be two UTF-16 units. */
const NAME_UNITS = 40;

export function addVariables(commands: Commands, quality: Quality): Variables {
  const number = (name: keyof typeof RANGES, initial: number, integer = false): Variable<number> =>
    commands.number(name, { default: initial, ...RANGES[name], integer });
  const flag = (name: SettingName, initial: boolean): Variable<boolean> =>
    commands.boolean(name, { default: initial });
  return {
    name: commands.string('name', { default: '', maxLength: NAME_UNITS }),
    sensitivity: number('sensitivity', 1),
    stickSensitivity: number('stickSensitivity', 1),
    invertY: flag('invertY', false),
    fov: number('fov', 100),
    viewMotion: flag('viewMotion', true),
    volume: number('volume', 0.8),
    quality: commands.choice('quality', { default: quality, choices: CHOICES.quality }),
    resolution: number('resolution', 0),
    backend: commands.choice('backend', { default: 'auto', choices: CHOICES.backend }),
    language: commands.choice('language', { default: 'auto', choices: CHOICES.language }),
    netGraph: flag('netGraph', false),
    leftHanded: flag('leftHanded', false),
    rumble: flag('rumble', true),
    arena: commands.string('arena', { default: '' }),
    mode: commands.choice('mode', { default: 'deathmatch', choices: CHOICES.mode }),
    bots: number('bots', 5, true),
    skill: commands.choice('skill', { default: 'normal', choices: CHOICES.skill }),
    server: commands.string('server', { default: '' }),
  };
}
