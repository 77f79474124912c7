import type { Effects, EffectsOptions } from './types.js';

export function createEffects({ camera }: EffectsOptions): Effects {
  return {
    quality: 'high',
    motion: 1,
    update({ eye: { position, pitch, yaw } }) {
      camera.setPosition(position[0], position[1], position[2]).setEuler(pitch, yaw, 0);
    },
    onEvent() {},
    dispose() {},
  };
}
