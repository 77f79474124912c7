import type { Item } from '@zfx/deathmatch-rules';

/** Linear light. */
export type Tint = readonly [number, number, number];

export const WHITE: Tint = [1, 1, 1];
export const FROST: Tint = [0.12, 0.6, 1];
export const RIME: Tint = [0.55, 0.85, 1];
export const FIRE: Tint = [1, 0.36, 0.06];
export const GOLD: Tint = [1, 0.68, 0.22];
export const SURGE: Tint = [0.62, 0.2, 1];
export const AURORA: Tint = [0.15, 1, 0.6];

export const shotTint = (isPowered: boolean): Tint => (isPowered ? SURGE : FROST);

export const ITEM_TINTS: Readonly<Record<Item, Tint>> = {
  ember: FIRE,
  'ember-large': FIRE,
  plate: GOLD,
  cell: FROST,
  beam: FROST,
  overdrive: SURGE,
};
