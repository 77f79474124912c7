import type { Warning } from '@zfx/core';
import { toEngineSpace } from '@zfx/level';
import type { EnginePoint, Level, LevelDocument, LevelModel, LevelTexture } from '@zfx/level';
import { createMaterialLookup } from '@zfx/level/geometry';
import { brushSpace, enclose } from './brush-space.js';
import type { Carver } from './carve.js';
import { buildCollision } from './collision.js';
import { engineBounds } from './engine-space.js';
import type { Face, FaceSource } from './faces.js';
import { cellsOfFace, modelFaces, sightCarver } from './model-faces.js';
import { placedMeshes } from './placed-meshes.js';
import { placedPortals } from './placed-portals.js';
import { createPlaneTable, type PlaneTable } from './planes.js';
import { polygonSpace } from './polygon-space.js';
import { boxOfModel, gatherScene, type Scene } from './scene.js';
import { reportUnknownSectors } from './sector-checks.js';
import type { Space } from './space.js';
import { between, runSteps, type Steps } from './steps.js';
import { storeFaces } from './store-faces.js';
import { storeSpace } from './store-space.js';
import { unseenCasters } from './unseen-casters.js';

export interface GeometryOptions {
  /** As `loadLevelTextures` gives them. A texture that is not among them gets a stand-in. */
  readonly textures?: ReadonlyMap<string, LevelTexture>;
  /** Makes the promise reject with the signal's reason. */
  readonly signal?: AbortSignal;
  /** From 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
}

export interface CompiledGeometry {
  /** Unlit, and with no visibility. */
  readonly level: Level;
  readonly warnings: Warning[];
  /** If the level leaks, a way from an entity out to the void. */
  readonly leak?: EnginePoint[];
  /** False for a level of polygon sectors, each of which is one cell of any shape. */
  readonly convexCells: boolean;
  /** One for each face of the level. */
  readonly faceSources: FaceSource[];
  /** Triangles that cast shadows and are not drawn. */
  readonly unseenCasters: Float32Array;
}

/** Builds a level's faces, cells, portals, sectors and collision. It does not change `document`. */
export function compileGeometry(
  document: LevelDocument,
  { textures = new Map(), signal, onProgress }: GeometryOptions = {},
): Promise<CompiledGeometry> {
  return runSteps(compile(document, textures), signal, onProgress);
}

function* compile(
  document: LevelDocument,
  textures: ReadonlyMap<string, LevelTexture>,
): Steps<CompiledGeometry> {
  const looks = { materialOf: createMaterialLookup(), textures };
  const share = createPlaneTable();
  const scene = yield* between(0, 0.15, gatherScene(document, looks));
  reportUnknownSectors(scene);
  const [world] = scene.models;
  const carver = sightCarver(world.solids);
  const space = yield* between(0.15, 0.55, divideSpace(scene, carver, share));
  const seen = yield* between(0.55, 0.8, modelFaces(world, carver, looks, share, space));
  const { faces, cellFaces } = yield* between(0.8, 0.85, placeFaces(seen, space));

  const models: LevelModel[] = [];
  for (const [i, model] of scene.models.entries()) {
    const done = i === 0 ? 0.85 : 0.9 + (0.08 * i) / scene.models.length;
    const firstFace = i === 0 ? 0 : faces.length;
    if (i > 0) {
      const steps = modelFaces(model, sightCarver(model.solids), looks, share);
      for (const face of yield* between(done, done, steps)) faces.push(face);
    }
    models.push({
      bounds: engineBounds(boxOfModel(model)),
      firstFace,
      faceCount: faces.length - firstFace,
      collision: yield* between(done, Math.max(done, 0.9), buildCollision(model)),
      ...(i === 0 && placedMeshes(faces)),
    });
  }

  const level: Level = {
    entities: scene.entities,
    models,
    ...storeFaces(faces, textures),
    ...storeSpace(scene, space, cellFaces),
    chunks: new Map(),
  };
  if (document.file !== undefined) level.file = document.file;
  const result = {
    level,
    warnings: scene.warnings,
    convexCells: space.walls !== undefined,
    faceSources: faces.map(({ source }) => source),
    unseenCasters: unseenCasters(scene.models),
  };
  return space.leak ? { ...result, leak: space.leak.map(toEngineSpace) } : result;
}

/** By brushes, unless there are none, or the polygons of sectors seal the level and they do not. */
function* divideSpace(scene: Scene, carver: Carver, share: PlaneTable): Steps<Space> {
  const { solids, sheets } = scene.models[0];
  const placed = placedPortals(scene);
  const walls = sheets.filter(({ isWall, material }) => isWall && material.fill === 'solid');
  if (walls.length > 0 && solids.every(({ seals }) => seals === 'no')) {
    return yield* polygonSpace(scene, placed, carver, share);
  }
  const enclosure = yield* between(0, 0.55, enclose(scene, placed, carver, share));
  if (!enclosure.sealed && walls.some(({ sector }) => sector !== undefined)) {
    const attempt: Scene = { ...scene, warnings: [] };
    const space = yield* between(0.55, 0.7, polygonSpace(attempt, placed, carver, share));
    if (!space.leak) {
      for (const warning of attempt.warnings) scene.warnings.push(warning);
      return space;
    }
  }
  return yield* between(0.55, 1, brushSpace(scene, enclosure, placed, carver, share));
}

/** Lists each of the world's faces in its cells. One that is in none is dropped, if that is safe. */
function* placeFaces(
  seen: readonly Face[],
  space: Space,
): Steps<{ faces: Face[]; cellFaces: number[][] }> {
  const faces: Face[] = [];
  const cellFaces = space.cellBoxes.map((): number[] => []);
  const sectors = new Map(
    space.sectors.map(({ name }, i): [string | undefined, number] => [name, i]),
  );
  for (const [i, face] of seen.entries()) {
    if (i % 256 === 0 || face.gridWidth > 0) yield i / seen.length;
    let cells = cellsOfFace(face, space);
    if (!space.walls) {
      const own = sectors.get(face.sector);
      if (own !== undefined) cells.add(own);
      else if (cells.size === 0) cells = new Set(cellFaces.keys());
    }
    if (cells.size === 0) continue;
    for (const cell of cells) cellFaces[cell].push(faces.length);
    faces.push(face);
  }
  return { faces, cellFaces };
}
