// Keys that many kinds share.
import type { EntitySelf, KeyDefinition } from '../kind.js';

type Keys = Readonly<Record<string, KeyDefinition>>;

export const NAMED: Keys = {
  targetname: { type: 'name', description: 'What others call it by.' },
};

export const FIRES: Keys = {
  target: { type: 'target', description: 'What it sets off.' },
  killtarget: { type: 'target', description: 'What it removes.' },
  delay: { type: 'number', min: 0, description: 'Seconds before it does so.' },
  message: { type: 'text', description: 'Shown to whoever set it off.' },
};

export const AIMED: Keys = {
  angle: {
    type: 'angle',
    description: 'Its direction: degrees from east, -1 for up, -2 for down.',
  },
  angles: { type: 'vector', description: 'Pitch, yaw and roll, in place of angle.' },
};

export const SHOOTABLE: Keys = {
  health: { type: 'number', min: 0, description: 'If set, so much damage sets it off.' },
};

/** Map units a second. Slower is surely a slip, and zero would never arrive. */
const MIN_SPEED = 0.01;

export function speed(quake: number, quake3: number = quake): Keys {
  const description = 'Map units a second.';
  return { speed: { type: 'number', default: quake, quake3, min: MIN_SPEED, description } };
}

export function wait(description: string, quake: number, quake3: number = quake): Keys {
  return { wait: { type: 'number', default: quake, quake3, description } };
}

export function crushes(amount: number): Keys {
  return { dmg: { type: 'number', default: amount, description: 'Harm to whoever blocks it.' } };
}

export const RANDOM: Keys = {
  random: { type: 'number', min: 0, description: 'Seconds by which the wait varies, either way.' },
};

/** Seconds. */
export function variedWait(self: EntitySelf, wait: number = self.number('wait')): number {
  return wait + (2 * self.random() - 1) * self.number('random');
}

/** Adds damage to a word of the state. Returns whether that makes `health`, and then starts anew. */
export function wearsOut(self: EntitySelf, word: number, amount: number, health: number): boolean {
  const taken = self.state[word] + Math.ceil(amount);
  self.state[word] = taken < health ? taken : 0;
  return taken >= health;
}
