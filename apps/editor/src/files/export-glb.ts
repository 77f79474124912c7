import { writeGlb } from '@zfx/assets/glb-writer';
import type { Image, MeshPart, ModelImage, ModelMaterial } from '@zfx/assets';
import { encodePng } from '@zfx/assets/png';
import { ZfxError, type Warning } from '@zfx/core';
import {
  entityClass,
  meshLevel,
  type LevelDocument,
  type LevelSurface,
  type LevelTexture,
} from '@zfx/level';
import { isLiquid, numberedEntities } from '@zfx/level/geometry';
import { vec3, type Vec3 } from '@zfx/zfx3d';

const WATER_OPACITY = 0.7;

/** What is drawn of a level, but for its sky: a node for the world, and one for each door or the like. */
export async function exportGlb(
  document: LevelDocument,
  textures: ReadonlyMap<string, LevelTexture>,
  name: string,
): Promise<{ bytes: Uint8Array; warnings: Warning[] }> {
  const mesh = meshLevel(document, {
    textureSize: (each) => textures.get(each),
    splitEntities: true,
  });
  const groups = new Map<number, Map<string, LevelSurface[]>>();
  for (const surface of mesh.surfaces.filter(({ kind }) => kind !== 'sky')) {
    const { entity = 0, kind, texture } = surface;
    const own = groups.get(entity) ?? new Map<string, LevelSurface[]>();
    const key = `${kind} ${texture}`;
    groups.set(entity, own.set(key, [...(own.get(key) ?? []), surface]));
  }
  if (groups.size === 0)
    throw new ZfxError('editor/empty-level', 'the level has nothing that is drawn');

  const images: ModelImage[] = [];
  const materials = new Map<string, ModelMaterial>();
  const entities = numberedEntities(document);
  const meshes = Array.from(groups, ([entity, own]) => ({
    name: entity === 0 ? name : entityClass(entities[entity][0]),
    parts: Array.from(own, ([key, surfaces]): MeshPart => {
      const texture = textures.get(surfaces[0].texture);
      if (!materials.has(key)) materials.set(key, materialOf(surfaces[0], texture, images));
      const part = { ...join(surfaces), material: [...materials.keys()].indexOf(key) };
      return texture?.normalMap ? { ...part, tangents: tangentsOf(part) } : part;
    }),
  }));
  const place = {
    parent: -1,
    translation: [0, 0, 0],
    rotation: [0, 0, 0, 1],
    scale: [1, 1, 1],
  } as const;
  const nodes = meshes.map((each, i) => ({ ...place, name: each.name, mesh: i }));
  const rest = { skins: [], clips: [], cameras: [], lights: [], warnings: [] };
  const info = { name, format: 'gltf' };
  const warnings = mesh.warnings.map(({ code, message }) => ({ code, message }));
  const bytes = await writeGlb(
    { info, nodes, meshes, materials: [...materials.values()], images, ...rest },
    { onWarning: (warning) => warnings.push(warning) },
  );
  return { bytes, warnings };
}

function materialOf(
  { texture: name, kind }: LevelSurface,
  texture: LevelTexture | undefined,
  images: ModelImage[],
): ModelMaterial {
  const map = (image: Image, ending = ''): { image: number } => ({
    image: images.push({ name: name + ending, bytes: encodePng(image) }) - 1,
  });
  const { normalMap, glowMap } = texture ?? {};
  const isClear = kind === 'water' || kind === 'slime';
  return {
    name,
    shading: isLiquid(kind) && !isClear ? 'unlit' : 'standard',
    color: [1, 1, 1, isClear ? WATER_OPACITY : 1],
    emissive: glowMap ? [1, 1, 1] : [0, 0, 0],
    specular: [1, 1, 1],
    shininess: 0,
    metalness: 0,
    roughness: 1,
    alphaMode: isClear ? 'blend' : kind === 'cutout' ? 'mask' : 'opaque',
    alphaCutoff: 0.5,
    doubleSided: isLiquid(kind),
    maps: {
      ...(texture && { color: map(texture) }),
      ...(normalMap && { normal: map(normalMap, '_norm') }),
      ...(glowMap && { emissive: map(glowMap, '_glow') }),
    },
  };
}

type Joined = Pick<LevelSurface, 'positions' | 'normals' | 'uvs' | 'indices'> &
  Pick<MeshPart, 'topology'>;

function join(surfaces: readonly LevelSurface[]): Joined {
  const all = (list: 'positions' | 'normals' | 'uvs'): Float32Array =>
    Float32Array.from(surfaces.flatMap((surface) => Array.from(surface[list])));
  let count = 0;
  const indices = surfaces.flatMap((surface) => {
    const first = count;
    count += surface.positions.length / 3;
    return Array.from(surface.indices, (index) => index + first);
  });
  return {
    topology: 'triangles',
    positions: all('positions'),
    normals: all('normals'),
    uvs: all('uvs'),
    indices: Uint32Array.from(indices),
  };
}

/** Where u rises, by the last triangle at each vertex: a level's surfaces are mapped evenly. */
function tangentsOf({ positions, normals, uvs, indices }: Joined): Float32Array {
  const at = (list: Float32Array, i: number): Vec3 => [
    list[i * 3],
    list[i * 3 + 1],
    list[i * 3 + 2],
  ];
  const tangents = new Float32Array((positions.length / 3) * 4).map((_, i) =>
    Number(i % 4 === 0 || i % 4 === 3),
  );
  for (let i = 0; i < indices.length; i += 3) {
    const [a, ...others] = indices.subarray(i, i + 3);
    const [ab, ac] = others.map((each) =>
      vec3.subtract([0, 0, 0], at(positions, each), at(positions, a)),
    );
    const [[ub, vb], [uc, vc]] = others.map((each) =>
      [0, 1].map((k) => uvs[each * 2 + k] - uvs[a * 2 + k]),
    );
    const turn = Math.sign(ub * vc - uc * vb);
    const along = ab.map((value, k) => (value * vc - ac[k] * vb) * turn) as Vec3;
    for (const vertex of [a, ...others]) {
      const normal = at(normals, vertex);
      const lean = vec3.dot(along, normal);
      const tangent = along.map((value, k) => value - normal[k] * lean);
      const length = Math.hypot(...tangent);
      // v runs down the image, so an image that is not mirrored turns clockwise.
      if (length > 0) tangents.set([...tangent.map((value) => value / length), -turn], vertex * 4);
    }
  }
  return tangents;
}
