import { RULES, ticksOf } from '../rules.js';
import type { Item, PlayerState } from '../types.js';

export interface ItemClass {
  readonly name: string;
  readonly item: Item;
  readonly amount: number;
  /** Whether, as with Quake's boxes, its origin is at a corner. */
  readonly isBox?: boolean;
}

/** Seconds until each is back, and what an editor says of it. */
export const ITEMS: Readonly<Record<Item, { wait: number; description: string }>> = {
  ember: { wait: 20, description: 'An ember: energy, up to full.' },
  'ember-large': { wait: 35, description: 'A large ember: energy, up to twice full.' },
  plate: { wait: 25, description: 'Insulation plates, which take most of each blow.' },
  cell: { wait: 20, description: 'Frost cells: one is a shot of the beam.' },
  beam: { wait: 10, description: 'The frost beam, with some cells.' },
  overdrive: { wait: 90, description: 'Overdrive: shots do double for a while.' },
};

/** Ours first, then Quake's and Quake 3's. A name without a `*` wins over one with. */
export function itemClasses(): ItemClass[] {
  const all = (names: string, item: Item, amount: number, isBox = false): ItemClass[] =>
    names.split(' ').map((name) => ({ name, item, amount, isBox }));
  const strongWeapons =
    'rocketlauncher grenadelauncher supernailgun lightning railgun plasmagun bfg';
  return [
    ...all('item_ember', 'ember', 25),
    ...all('item_ember_large item_health_mega', 'ember-large', 100),
    ...all('item_plate item_armor1 item_armor_combat', 'plate', 50),
    ...all('item_cell', 'cell', 3),
    ...all(`weapon_beam ${strongWeapons.replace(/\w+/g, 'weapon_$&')}`, 'beam', 4),
    ...all(
      'item_overdrive item_artifact_super_damage item_quad',
      'overdrive',
      RULES.overdrive.time,
    ),
    ...all('item_health', 'ember', 25, true),
    ...all('item_health_small', 'ember', 5),
    ...all('item_health_large', 'ember', 50),
    ...all('item_armor_shard', 'plate', 5),
    ...all('item_armor_jacket', 'plate', 25),
    ...all('item_armor2', 'plate', 75),
    ...all('item_armorinv item_armor_body', 'plate', 100),
    ...all('item_shells item_spikes item_rockets item_cells item_weapon', 'cell', 1, true),
    ...all('ammo_*', 'cell', 1),
    ...all('weapon_*', 'cell', 3),
    ...all('item_artifact_* holdable_* item_enviro item_flight', 'ember-large', 50),
    ...all('item_haste item_invis item_regen', 'ember-large', 50),
  ];
}

/** Whether an item would do a player any good. If not, it is left lying. */
export function needsItem(state: Readonly<PlayerState>, item: Item): boolean {
  switch (item) {
    case 'ember':
      return state.energy < RULES.energy.full;
    case 'ember-large':
      return state.energy < RULES.energy.max;
    case 'plate':
      return state.plates < RULES.plates.max;
    case 'cell':
      return state.cells < RULES.beam.maxCells;
    case 'beam':
      return !state.hasBeam || state.cells < RULES.beam.maxCells;
    case 'overdrive':
      return true;
  }
}

export function giveItem(state: PlayerState, item: Item, amount: number, tick: number): void {
  if (item === 'ember') state.energy = Math.min(RULES.energy.full, state.energy + amount);
  else if (item === 'ember-large') state.energy = Math.min(RULES.energy.max, state.energy + amount);
  else if (item === 'plate') state.plates = Math.min(RULES.plates.max, state.plates + amount);
  else if (item === 'overdrive')
    state.overdriveUntil = Math.max(tick, state.overdriveUntil) + ticksOf(amount);
  else state.cells = Math.min(RULES.beam.maxCells, state.cells + amount);
  if (item === 'beam') state.hasBeam = true;
}
