import { buildNavMesh, createNavigation } from '@zfx/ai/navigation';
import { spawnPoints } from '@zfx/level';
import { createWorld } from '@zfx/world';
import type { Result } from '../../result.js';
import { loadArena } from '../movement/maps.js';
import { walk } from './walk.js';

const MAPS = [
  'librequake/lqdm1.map',
  'librequake/lqdm7.map',
  'librequake/lqdm9.map',
  'quake/dm4.map',
];
const BSP_FILES = ['librequake/lqdm7.bsp', 'librequake/lqdm9.bsp', 'openarena/oacmpdm5.bsp'];
/** Per cent of the ordered pairs of spawn points. */
const BUDGET = 95;

export async function walkerRows(): Promise<Result[]> {
  const rows: Result[] = [];
  for (const file of [...MAPS, ...BSP_FILES]) {
    const { level } = await loadArena(file);
    const started = performance.now();
    const mesh = await buildNavMesh(level, { mode: 'deathmatch' });
    const seconds = (performance.now() - started) / 1000;
    const navigation = createNavigation(mesh);
    const world = createWorld(level, { mode: 'deathmatch' });
    const spawns = spawnPoints(level);
    const walks = spawns.flatMap((from) =>
      spawns.filter((to) => to !== from).map((to) => walk(world, navigation, from, to)),
    );
    world.dispose();
    const arrived = walks.filter(({ outcome }) => outcome === 'arrived').length;
    const name = file.replace(/^.*\/|\.map$/g, '');
    console.error(
      `${name}: ${arrived} of ${walks.length} walks; ${mesh.areas.length} polygons and ${mesh.links.length} links in ${seconds.toFixed(1)} s`,
    );
    const ours = (100 * arrived) / walks.length;
    rows.push({
      name: `walker arrives, ${name}`,
      unit: '%',
      ours,
      peer: BUDGET,
      peerName: 'budget',
      ratio: ours / BUDGET,
      target: 1,
    });
  }
  return rows;
}
