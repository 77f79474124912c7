import type { Warning } from '@zfx/core';
import type { Level } from '@zfx/level';
import { between, type Steps } from '../geometry/steps.js';
import type { Color } from './brightness.js';
import { createCharts } from './layout/charts.js';
import { findFootprint } from './layout/footprint.js';
import { placeSamples } from './layout/samples.js';
import { findSeams, type Seam } from './layout/seams.js';
import { shareTexels } from './layout/share.js';
import { Occluders } from './occluders.js';
import type { Stage } from './passes/stage.js';
import type { Effort } from './quality.js';
import { Keys } from './sources/keys.js';
import { glowOf, readLights, type Sources } from './sources/read-lights.js';
import { meanFactor } from './sources/styles.js';
import { readWorld } from './sources/world.js';
import { readSurfaces, type FaceSource } from './surfaces.js';

export interface Prepared {
  readonly stage: Stage;
  readonly sources: Sources;
  /** Those that are left to be stitched. */
  readonly seams: Seam[];
}

/** Reads a level's lights, and lays out the points at which their light is worked out. */
export function* prepare(
  level: Level,
  effort: Effort,
  faceSources: readonly FaceSource[],
  unseenCasters: Float32Array,
  warn: (warning: Warning) => void,
): Steps<Prepared> {
  const entities = level.entities.map(({ properties }) => new Keys(properties));
  if (entities.length === 0) entities.push(new Keys());
  let world = readWorld(level, entities, faceSources.some(glowOf));
  effort = { ...effort, texelSize: effort.texelSize * world.texelScale };
  const surfaces = readSurfaces(level, world, faceSources, unseenCasters);
  const sources = readLights(level, entities, world, surfaces, faceSources, warn);
  const { lights, patterns } = sources;
  const cellAmbients = Array.from(
    level.cells.sectors,
    (sector): Color => level.sectors.at(sector)?.ambient ?? [0, 0, 0],
  );
  const isBlack = (color: Color): boolean => Math.max(...color) <= 0;
  if (lights.length === 0 && [world.minlight, world.ambient, ...cellAmbients].every(isBlack)) {
    world = { ...world, isUnlit: true, tone: { ...world.tone, scale: 1 } };
  }
  yield 0.1;

  const charts = createCharts(level, surfaces, effort);
  const coarsest = charts.texelSizes.reduce((a, b) => Math.max(a, b), 0);
  if (coarsest > effort.texelSize) {
    const message = `some faces are so large that their light has texels of ${coarsest} m, not ${effort.texelSize} m`;
    warn({ code: 'light/coarse', message });
  }
  const footprint = yield* between(0.15, 0.4, findFootprint(surfaces, charts));
  const { normals } = level.vertices;
  const occluders = new Occluders(surfaces);
  const seams = yield* between(0.4, 0.65, findSeams(surfaces, normals, charts, occluders));
  occluders.dispose();
  const sharing = shareTexels(charts, footprint, seams);
  const samples = yield* between(
    0.7,
    1,
    placeSamples(surfaces, normals, charts, footprint, sharing),
  );
  const styleMeans = Float32Array.from({ length: 256 }, (_, style) =>
    meanFactor(patterns.get(style)),
  );
  const { tree } = level;
  const visibility = surfaces.hasClearWalls ? undefined : level.cells.visibility;
  const stage = {
    effort,
    world,
    lights,
    styleMeans,
    surfaces,
    tree,
    visibility,
    cellAmbients,
    charts,
    samples,
  };
  return { stage, sources, seams: sharing.unshared };
}
