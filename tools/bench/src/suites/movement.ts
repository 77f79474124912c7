import { hasData } from '@zfx/test-browser/data';
import type { Result } from '../result.js';
import { frameRateRow } from './movement/frame-rates.js';
import { BASELINE_MAPS, BSP_FILES, loadArena, type Arena } from './movement/maps.js';
import { soak, type SoakOptions } from './movement/soak.js';
import { speedRows } from './movement/speed.js';

const SOAK_STEPS = 1_000_000;

export async function run(): Promise<Result[]> {
  if (!hasData('the movement benchmark')) return [];
  const maps: Arena[] = [];
  const bsps: Arena[] = [];
  for (const file of BASELINE_MAPS) maps.push(await loadArena(file));
  for (const file of BSP_FILES) bsps.push(await loadArena(file));
  const lqdm7 = maps[BASELINE_MAPS.indexOf('librequake/lqdm7.map')];
  return [
    ...(await speedRows(lqdm7)),
    soakRow('six compiled maps', maps, {}),
    soakRow('their triangles', maps, { onTriangles: true }),
    soakRow('three .bsp files', bsps, {}),
    soakRow('all nine, states quantised', [...maps, ...bsps], { quantised: true }),
    await frameRateRow(lqdm7),
  ];
}

function soakRow(name: string, arenas: readonly Arena[], options: Partial<SoakOptions>): Result {
  const steps = SOAK_STEPS / arenas.length;
  const faults = arenas.flatMap((arena) => soak(arena, { steps, ...options }).faults);
  for (const fault of faults.slice(0, 10)) console.error(fault);
  return {
    name: `a million steps of random play, ${name}`,
    unit: 'faults',
    ours: faults.length,
    peer: 0,
    peerName: 'budget',
    ratio: faults.length === 0 ? 1 : 0,
    target: 1,
  };
}
