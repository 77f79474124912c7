import { ZfxError } from '@zfx/core';
import { COMBAT } from './combat.js';
import { master } from './master.js';
import { KINDS, type SoundDefaults } from './recipe.js';
import { SIGNALS } from './signals.js';
import { SAMPLE_RATE, Track } from './track.js';
import { WORLD } from './world.js';

const RECIPES = { ...COMBAT, ...WORLD, ...SIGNALS };

export type SoundName = keyof typeof RECIPES;
export const SOUND_NAMES = /* @__PURE__ */ Object.keys(RECIPES) as readonly SoundName[];

/** The two arguments of `audio.createSound`. It is plain data, which a worker can post. */
export interface BuiltSound {
  readonly samples: { readonly channels: readonly [Float32Array]; readonly sampleRate: number };
  readonly options: SoundDefaults;
}

/** Synthesises a sound afresh. It is the same each time. */
export function buildSound(name: SoundName): BuiltSound {
  if (!SOUND_NAMES.includes(name)) {
    const message = `There is no sound "${name}". There are: ${SOUND_NAMES.join(', ')}.`;
    throw new ZfxError('deathmatch/unknown-sound', message);
  }
  const { seconds, kind, play } = RECIPES[name];
  const options: SoundDefaults = { ...KINDS[kind].options };
  const loops = options.loop ?? false;
  const track = new Track(seconds, loops);
  play(track);
  const channel = master(track.samples, KINDS[kind].decibels, loops);
  return { samples: { channels: [channel], sampleRate: SAMPLE_RATE }, options };
}
