import { clamp } from '@zfx/core';
import type { Ears } from './listener.js';
import { dot, isFiniteVector, MAX_VOLUME, tame } from './values.js';
import type { MixVoice } from './voice.js';

/** The last share of its range, over which a source fades to nothing. */
const EDGE = 0.25;
/** Metres. A source nearer than this moves to the front, so passing through it flips no ears. */
const HEAD_RADIUS = 0.3;
/** As a share of the speed of sound: a teleport's velocity makes no shriek. */
const MAX_MACH = 0.5;
const MIN_RATE = 1 / 16;
const MAX_RATE = 16;

/**
 * Works out how a voice would sound with no wall in the way.
 * @returns False, with the voice silent, if it holds a NaN.
 */
export function place(voice: MixVoice, ears: Ears, speedOfSound: number): boolean {
  const { mix, position, velocity, direction } = voice;
  const volume = tame(voice.volume, 0, 0, MAX_VOLUME) * voice.volumeScale;
  mix.rate = tame(voice.pitch * voice.pitchScale, 1, MIN_RATE, MAX_RATE);
  mix.gain = volume;
  mix.send = volume * voice.reverb;
  mix.cutoff = Infinity;
  const valid = !Number.isNaN(voice.volume + voice.pitch);
  if (!voice.spatial) return valid;
  if (!isFiniteVector(position) || !isFiniteVector(velocity) || !isFiniteVector(direction)) {
    mix.gain = mix.send = 0;
    return false;
  }

  const dx = position[0] - ears.position[0];
  const dy = position[1] - ears.position[1];
  const dz = position[2] - ears.position[2];
  const distance = (voice.distance = Math.sqrt(dx * dx + dy * dy + dz * dz));
  const edge = clamp((1 - distance / voice.maxDistance) / EDGE, 0, 1);
  if (!(edge > 0)) {
    mix.gain = mix.send = 0;
    return valid;
  }
  const spread = voice.minDistance / Math.max(distance, voice.minDistance);
  const reach = Math.max(distance, HEAD_RADIUS);
  const x = dx / reach;
  const y = dy / reach;
  const z = dz / reach;

  let cone = 1;
  const axis = Math.sqrt(dot(direction, direction));
  if (voice.innerAngle < Math.PI && axis > 0) {
    const cosine = -(direction[0] * x + direction[1] * y + direction[2] * z) / axis;
    const past = Math.acos(clamp(cosine, -1, 1)) - voice.innerAngle;
    const share = past > 0 ? Math.min(1, past / (voice.outerAngle - voice.innerAngle)) : 0;
    cone += (voice.outerVolume - 1) * share;
  }
  mix.gain *= spread * cone * edge;
  // A room's echo falls off more slowly than the direct sound, which is how ears judge distance.
  mix.send *= Math.sqrt(spread * cone) * edge;

  const { right, up, forward, velocity: own } = ears;
  const closing = (own[0] * x + own[1] * y + own[2] * z) / speedOfSound;
  const leaving = (velocity[0] * x + velocity[1] * y + velocity[2] * z) / speedOfSound;
  mix.rate *= (1 + clamp(closing, -MAX_MACH, MAX_MACH)) / (1 + clamp(leaving, -MAX_MACH, MAX_MACH));

  mix.x = right[0] * x + right[1] * y + right[2] * z;
  mix.y = up[0] * x + up[1] * y + up[2] * z;
  mix.z = -(forward[0] * x + forward[1] * y + forward[2] * z) - (1 - distance / reach);
  return valid;
}
