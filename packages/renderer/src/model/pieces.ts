import type { Body, Pose, Shape } from '@zfx/animation';
import { storedBounds, type MeshPart, type ModelData } from '@zfx/assets/model';
import * as mat4 from '@zfx/zfx3d/mat4';
import { createGeometry, type Geometry } from '../geometry/geometry.js';
import { getOrCreate, identityOf } from '../identity.js';
import type { Material } from '../materials/material.js';
import { packMorphs, skinAttributes, type PackedMorphs } from '../skinning/attributes.js';

/** What one mesh of each copy is made from. */
export interface Piece {
  readonly shape: Shape;
  readonly geometry: Geometry;
  readonly material: Material;
  readonly morphTexels: Float32Array | undefined;
  /** Whether its node, or one above that, is hidden. */
  readonly hidden: boolean;
}

/** Whether its joints turn it inside out, as those under a mirrored node do. */
function isMirrored({ node, skin, influences }: Shape, data: ModelData, rest: Pose): boolean {
  if (!skin || !influences) return false;
  const place = influences.joints[influences.weights.findIndex((weight) => weight > 0)];
  const { inverseBinds } = data.skins[data.nodes[node].skin!];
  const bind = inverseBinds.subarray(place * 16, place * 16 + 16);
  const joint = rest.getModelMatrix(new Float64Array(16), skin.joints[place]);
  return mat4.determinant(joint) * (bind.length > 0 ? mat4.determinant(bind) : 1) < 0;
}

function geometryOf(
  { part, influences }: Shape,
  label: string,
  morphs: PackedMorphs | undefined,
  mirrored: boolean,
): Geometry {
  const { topology, positions, normals, tangents, uvs, uvs2, colors, indices } = part;
  return createGeometry({
    label,
    topology,
    positions,
    normals,
    tangents,
    uvs,
    uvs2,
    colors,
    checkedBounds: storedBounds(part),
    indices: mirrored ? indices.toReversed() : indices,
    attributes: { ...(influences && skinAttributes(influences)), ...morphs?.attributes },
  });
}

/** Nodes that show the same part in the same way share its geometry. A part with no material takes the last. */
export function piecesOf(
  data: ModelData,
  body: Body,
  rest: Pose,
  materials: readonly Material[],
): Piece[] {
  const hidden: boolean[] = [];
  for (const node of data.nodes) hidden.push(node.hidden === true || hidden[node.parent] === true);
  const geometries = new Map<string, Geometry>();
  const packed = new Map<MeshPart, PackedMorphs | undefined>();
  return body.shapes
    .filter(({ part }) => part.indices.length > 0)
    .map((shape) => {
      const { node, part, influences } = shape;
      const { name, mesh } = data.nodes[node];
      const morphs = getOrCreate(packed, part, () => packMorphs(part));
      const mirrored = isMirrored(shape, data, rest);
      const key = [identityOf(part), identityOf(influences), mirrored].join();
      return {
        shape,
        geometry: getOrCreate(geometries, key, () =>
          geometryOf(shape, data.meshes[mesh!].name || name, morphs, mirrored),
        ),
        material: materials[part.material ?? materials.length - 1],
        morphTexels: morphs?.texels,
        hidden: hidden[node],
      };
    });
}
