import { ZfxError } from '@zfx/core';
import type { AudioBackend, ReverbOutput } from './backend.js';
import type { Reverb, ReverbSettings, ReverbZone, ReverbZoneOptions } from './types.js';
import { checked, isFiniteVector, MAX_VOLUME, toVector } from './values.js';

const PRESETS: Readonly<Record<string, ReverbSettings>> = {
  none: { decay: 1, volume: 0 },
  room: { decay: 0.5, volume: 0.25, damping: 0.6, preDelay: 0.005 },
  corridor: { decay: 1.1, volume: 0.35, damping: 0.3, preDelay: 0.008 },
  hall: { decay: 2.2, volume: 0.4, damping: 0.5, preDelay: 0.025 },
  cave: { decay: 3.8, volume: 0.55, damping: 0.7, preDelay: 0.04 },
};

/** Kept after their last use: making one in mid-game would drop frames. */
const MAX_SPARE_ROOMS = 6;

export function resolveReverb(reverb: Reverb): Required<ReverbSettings> {
  if (typeof reverb === 'string' && !Object.hasOwn(PRESETS, reverb)) {
    const message = `there is no reverb "${reverb}"; use ${Object.keys(PRESETS).join(', ')}`;
    throw new ZfxError('audio/bad-option', message);
  }
  const settings = typeof reverb === 'string' ? PRESETS[reverb] : reverb;
  return {
    decay: checked('decay', settings.decay, 0.05, 10),
    volume: checked('volume', settings.volume ?? 0.3, 0, MAX_VOLUME),
    damping: checked('damping', settings.damping ?? 0.5, 0, 1),
    preDelay: checked('preDelay', settings.preDelay ?? 0.01, 0, 0.5),
  };
}

/** One reverberator, shared by every zone that sounds alike. */
interface Room {
  readonly key: string;
  readonly output: ReverbOutput;
  users: number;
  gain: number;
  applied: number;
}

interface Zone extends ReverbZone {
  readonly min: readonly number[];
  readonly max: readonly number[];
  readonly blend: number;
  readonly size: number;
  readonly room: Room | undefined;
  readonly volume: number;
  weight: number;
}

/** Blends reverbs by where the listener stands. */
export class Reverbs {
  readonly #backend: AudioBackend;
  readonly #rooms: Room[] = [];
  /** Smallest first. */
  readonly #zones: Zone[] = [];
  #outside: Zone | undefined;

  constructor(backend: AudioBackend) {
    this.#backend = backend;
  }

  setOutside(reverb: Reverb): void {
    const previous = this.#outside;
    const far = Infinity;
    this.#outside = this.#add([-far, -far, -far], [far, far, far], 0, reverb);
    previous?.dispose();
  }

  addZone({ min, max, blend = 1, reverb }: ReverbZoneOptions): ReverbZone {
    const [low, high] = [toVector(min), toVector(max)];
    if (!isFiniteVector(low) || !isFiniteVector(high) || low.some((v, i) => v > high[i])) {
      const message = `a zone from ${low.join(' ')} to ${high.join(' ')} is not a box`;
      throw new ZfxError('audio/bad-option', message);
    }
    return this.#add(low, high, checked('blend', blend, 0, 1e6), reverb);
  }

  update(ears: readonly number[]): void {
    let left = 1;
    for (let i = 0; i < this.#zones.length; i++) {
      const zone = this.#zones[i];
      let squared = 0;
      for (let k = 0; k < 3; k++) {
        squared += Math.max(0, zone.min[k] - ears[k], ears[k] - zone.max[k]) ** 2;
      }
      zone.weight = squared === 0 ? left : left * Math.max(0, 1 - Math.sqrt(squared) / zone.blend);
      left -= zone.weight;
      if (zone.room) zone.room.gain += zone.weight * zone.volume;
    }
    for (let i = 0; i < this.#rooms.length; i++) {
      const room = this.#rooms[i];
      if (room.gain !== room.applied) room.output.setGain(room.gain);
      room.applied = room.gain;
      room.gain = 0;
    }
  }

  #add(min: number[], max: number[], blend: number, reverb: Reverb): Zone {
    const settings = resolveReverb(reverb);
    const room = settings.volume > 0 ? this.#share(settings) : undefined;
    const size = (max[0] - min[0]) * (max[1] - min[1]) * (max[2] - min[2]);
    const dispose = (): void => {
      if (!this.#zones.includes(zone)) return;
      this.#zones.splice(this.#zones.indexOf(zone), 1);
      zone.weight = 0;
      if (room) room.users--;
      const spare = this.#rooms.filter((other) => other.users === 0);
      if (spare.length <= MAX_SPARE_ROOMS) return;
      this.#rooms.splice(this.#rooms.indexOf(spare[0]), 1);
      spare[0].output.dispose();
    };
    const zone: Zone = { min, max, blend, size, room, volume: settings.volume, weight: 0, dispose };
    this.#zones.push(zone);
    this.#zones.sort((a, b) => (a.size === b.size ? 0 : a.size - b.size));
    return zone;
  }

  #share(settings: Required<ReverbSettings>): Room {
    const key = `${settings.decay} ${settings.damping} ${settings.preDelay}`;
    let room = this.#rooms.find((other) => other.key === key);
    if (!room) {
      room = { key, output: this.#backend.createReverb(settings), users: 0, gain: 0, applied: 0 };
      this.#rooms.push(room);
    }
    room.users++;
    return room;
  }
}
