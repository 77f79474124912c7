import type { Level, LevelEntity, SurfaceFlags, SurfaceKind } from '@zfx/level';
import type { Color } from './brightness.js';
import { Keys } from './sources/keys.js';
import { minlightOf, type World } from './sources/world.js';
import { coverageOf, hueOf, type Coverage } from './textures.js';

/** What a face was written with, which a `Level` no longer says. */
export interface FaceSource {
  /** The group or detail that it was in, or else its brush entity or the world. */
  readonly entity: Pick<LevelEntity, 'properties'>;
  readonly flags?: SurfaceFlags | undefined;
}

// A face's flags.
export const LIT = 1;
export const SKY = 2;
export const CUTOUT = 4;
export const CASTS = 8;
/** Shades only its own model. */
export const CASTS_ON_SELF = 16;
export const NO_DIRT = 32;
export const NO_BOUNCE = 64;
export const MINLIGHT_ONLY = 128;

/** A level's faces as light meets them. */
export interface Surfaces {
  readonly positions: Float32Array;
  readonly uvs: Float32Array;
  readonly indices: Uint32Array;
  readonly firstIndex: Uint32Array;
  readonly triangleFaces: Uint32Array;
  readonly triangleNormals: Float32Array;
  readonly faceFlags: Uint8Array;
  readonly faceModels: Uint32Array;
  readonly faceMaterials: Uint16Array;
  /** Three brightnesses to a face. */
  readonly faceMinlights: Float32Array;
  /** By material. */
  readonly hues: Color[];
  readonly coverages: (Coverage | undefined)[];
  /** The triangles of closed solids that cast shadows and are not drawn, at nine numbers each. */
  readonly unseenCasters: Float32Array;
  /** Whether a ray that meets nothing has reached the sky. */
  readonly isOpen: boolean;
  /** Whether some wall that may block sight was told to cast no shadow. */
  readonly hasClearWalls: boolean;
}

export function readSurfaces(
  level: Level,
  world: World,
  sources: readonly FaceSource[],
  unseenCasters: Float32Array,
): Surfaces {
  const { faces, materials, models, textures, vertices, indices } = level;
  const count = faces.materials.length;
  const faceFlags = new Uint8Array(count);
  const faceModels = new Uint32Array(count);
  const faceMinlights = new Float32Array(count * 3);
  const owners = new Map(level.entities.map((entity) => [entity.model, entity]));
  const known = new Map<unknown, { flags: number; minlight: Color }>();

  let hasClearWalls = false;

  models.forEach(({ firstFace, faceCount }, model) => {
    for (let face = firstFace; face < firstFace + faceCount; face++) {
      const entity = sources.at(face)?.entity ?? owners.get(model);
      let traits = known.get(entity);
      if (!traits) {
        const keys = new Keys(entity?.properties);
        traits = {
          flags: flagsOf(keys, model),
          minlight: minlightOf(keys, world.dialect, 'minlight'),
        };
        known.set(entity, traits);
        hasClearWalls ||=
          model === 0 && !(traits.flags & CASTS) && !keys.classname.startsWith('func_detail');
      }
      faceFlags[face] = flagsFor(materials[faces.materials[face]].kind, traits.flags, world);
      faceModels[face] = model;
      for (let i = 0; i < 3; i++) {
        faceMinlights[face * 3 + i] = Math.max(traits.minlight[i], world.minlight[i]);
      }
    }
  });

  const images = materials.map(({ frames }) => textures.get(frames[0]));
  return {
    positions: vertices.positions,
    uvs: vertices.uvs,
    indices,
    firstIndex: faces.firstIndex,
    ...describeTriangles(level),
    faceFlags,
    faceModels,
    faceMaterials: faces.materials,
    faceMinlights,
    hues: images.map(hueOf),
    coverages: images.map((image, i) =>
      image && materials[i].kind === 'cutout' ? coverageOf(image) : undefined,
    ),
    unseenCasters,
    isOpen: !level.sealed,
    hasClearWalls,
  };
}

function flagsOf(keys: Keys, model: number): number {
  const isStill = model === 0 && keys.classname !== 'func_detail_illusionary';
  const isWorld = keys.classname === 'worldspawn';
  const casts = keys.choice('shadow') ?? keys.choice('shadowworldonly') ?? isStill;
  const shadesSelf = model > 0 && (keys.positive('shadowself', 'selfshadow') ?? 0) > 0;
  return (
    (casts ? CASTS : shadesSelf ? CASTS_ON_SELF : 0) |
    (!isWorld && keys.choice('dirt') === false ? NO_DIRT : 0) |
    (!isWorld && keys.choice('bounce') === false ? NO_BOUNCE : 0) |
    (keys.choice('lightignore') ? MINLIGHT_ONLY : 0)
  );
}

function flagsFor(kind: SurfaceKind, flags: number, world: World): number {
  if (kind === 'solid') return flags | LIT;
  if (kind === 'cutout') return flags | LIT | CUTOUT;
  if (kind === 'sky') return SKY | CASTS;
  const isLit = world.litWater && (kind === 'water' || kind === 'slime');
  return isLit ? LIT | NO_DIRT : 0;
}

function describeTriangles({
  faces,
  indices,
  vertices,
}: Level): Pick<Surfaces, 'triangleFaces' | 'triangleNormals'> {
  const { positions } = vertices;
  const triangleFaces = new Uint32Array(indices.length / 3);
  const triangleNormals = new Float32Array(indices.length);
  const normal = new Float64Array(3);
  const addArea = (at: number): void => {
    const a = indices[at] * 3;
    const b = indices[at + 1] * 3;
    const c = indices[at + 2] * 3;
    for (let i = 0; i < 3; i++) {
      const j = (i + 1) % 3;
      const k = (i + 2) % 3;
      normal[i] += (positions[b + j] - positions[a + j]) * (positions[c + k] - positions[a + k]);
      normal[i] -= (positions[b + k] - positions[a + k]) * (positions[c + j] - positions[a + j]);
    }
  };
  for (let face = 0; face < faces.materials.length; face++) {
    const end = faces.firstIndex[face + 1];
    triangleFaces.fill(face, faces.firstIndex[face] / 3, end / 3);
    // A flat face's slivers take the normal of the whole, as their own is mostly rounding.
    const step = faces.gridWidths[face] > 0 ? 3 : end - faces.firstIndex[face];
    for (let start = faces.firstIndex[face]; start < end; start += step) {
      normal.fill(0);
      for (let at = start; at < start + step; at += 3) addArea(at);
      const length = Math.hypot(normal[0], normal[1], normal[2]);
      for (let at = start; at < start + step; at++) {
        triangleNormals[at] = length > 0 ? normal[at % 3] / length : Number(at % 3 === 1);
      }
    }
  }
  return { triangleFaces, triangleNormals };
}
