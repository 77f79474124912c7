import { ZfxError } from '@zfx/core';
import { spawnPoints, type Level, type LevelDocument } from '@zfx/level';
import { createBvh, type TriangleSoup } from '@zfx/scene-management';
import { createWorld } from '@zfx/world';
import { createHeap, vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { fingerprintOf } from '../fingerprint.js';
import type { Settings } from '../options.js';
import { MeshNavigation } from '../query/navigation.js';
import type { NavMesh } from '../types.js';
import { along, edgeCandidates } from './edges.js';
import { doorCandidates, fieldCandidates, liftCandidates } from './entities.js';
import { Floor } from './floor.js';
import { Linker } from './links.js';
import { createPacer } from './pacer.js';
import { buildPolygons } from './polygons.js';
import { loadRecast } from './recast.js';
import { Rehearsal } from './rehearsal.js';
import { Stage, type Candidate } from './stage.js';

/** Body heights through which a seed may fall to its floor. */
const SEED_FALL = 32;
/** Body heights by which a seed is lifted, should it be sunk in its floor. */
const SEED_LIFTS = [0.02, 0.3, 0.6];
/** The share of the work that is done when the floors are found. */
const FLOORS_DONE = 0.4;

export async function survey(
  source: Level | LevelDocument | TriangleSoup,
  settings: Settings,
): Promise<NavMesh> {
  const { tuning, seeds } = settings;
  if ('entities' in source) {
    const world = createWorld(source, settings);
    try {
      const starts = spawnPoints(source).map(({ position }) => position);
      const things = world.entities.filter(({ bounds, index }) => index > 0 && !bounds);
      // Without a start, there is no telling which floors matter.
      const rest = starts.length + seeds.length > 0 ? [] : things.map(({ origin }) => origin);
      const fingerprint = 'models' in source ? fingerprintOf(source, settings) : 0;
      const stage = new Stage(world.tracer, world, tuning);
      return { ...(await build(stage, [...starts, ...seeds, ...rest], settings)), fingerprint };
    } finally {
      world.dispose();
    }
  }
  const heap = createHeap();
  try {
    const stage = new Stage(createBvh(source, { heap }), undefined, tuning);
    return await build(
      stage,
      seeds.length > 0 ? seeds : floorsOf(source, tuning.minGroundNormal),
      settings,
    );
  } finally {
    heap.dispose();
  }
}

async function build(
  stage: Stage,
  seeds: readonly ReadonlyVec3[],
  settings: Settings,
): Promise<NavMesh> {
  const { width, height, speed, stepHeight } = stage.tuning;
  const pace = createPacer(settings);
  await pace(0);
  const recast = await loadRecast();
  const floor = new Floor(stage, settings.cellSize);
  for (const seed of seeds) {
    const lands = (lift: number): boolean =>
      stage.drop(along(seed, [0, height, 0], lift), SEED_FALL * height);
    floor.seed(SEED_LIFTS.some(lands) ? vec3.clone(stage.end) : seed);
  }
  if (floor.places.length === 0) {
    const message =
      `A body of ${width} × ${height} m finds no floor to stand on. ` +
      'Put a spawn point above a floor, or give "seeds".';
    throw new ZfxError('ai/no-floor', message);
  }

  const rehearsal = new Rehearsal(stage);
  const candidates: Candidate[] = [];
  // Each round walks over the floors that the links of the last one led to.
  for (let first = 0, round = 1; first < floor.places.length; round++) {
    floor.spread();
    const next = floor.places.length;
    for (const find of [doorCandidates, liftCandidates, fieldCandidates, edgeCandidates]) {
      for (const candidate of find(stage, floor, first, rehearsal)) {
        candidates.push(candidate);
        await pace(FLOORS_DONE * (1 - 1 / (round + 1)));
      }
    }
    first = next;
  }

  const polygons = buildPolygons(recast, floor, stepHeight);
  const body = { width: Math.fround(width), speed: Math.fround(speed) };
  const navigation = new MeshNavigation({ fingerprint: 0, ...body, ...polygons, links: [] });
  for (const share of new Linker(stage, floor, rehearsal, navigation).link(candidates)) {
    await pace(FLOORS_DONE + (1 - FLOORS_DONE) * share);
  }
  settings.onProgress?.({ fraction: 1 });
  return { ...navigation.mesh, links: navigation.search.links };
}

/** The middle of each triangle that faces up enough to be stood on. */
function floorsOf({ positions, indices }: TriangleSoup, minNormal: number): ReadonlyVec3[] {
  const middles: ReadonlyVec3[] = [];
  for (let i = 0; i < (indices?.length ?? positions.length / 3); i += 3) {
    const [a, b, c] = [i, i + 1, i + 2].map((corner) => {
      const at = (indices ? indices[corner] : corner) * 3;
      return vec3.fromValues(positions[at], positions[at + 1], positions[at + 2]);
    });
    const middle = a.map((value, axis) => (value + b[axis] + c[axis]) / 3);
    const normal = vec3.cross(b, vec3.subtract(b, b, a), vec3.subtract(c, c, a));
    if (vec3.normalize(normal, normal)[1] >= minNormal) middles.push(middle);
  }
  return middles;
}
