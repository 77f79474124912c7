import type { Accessor, Material, Mesh, Primitive, PrimitiveTarget } from '@gltf-transform/core';
import { clamp } from '@zfx/core';
import { toUnitNormals, toUnitTangents } from '../gltf/unit-vectors.js';
import type { MeshPart, MorphTarget } from '../model/model-data.js';
import { largestOf } from '../model/scan.js';
import type { WrittenMaterial } from './materials.js';
import { getOrCreate, type Output } from './output.js';
import { hasLooseVertex, toWeightSets } from './weights.js';

const MODES = { points: 0, lines: 1, triangles: 4 } as const;
/** As a 16-bit index, it would mean "restart". */
const RESTART = 0xffff;
/** A morph that moves less of its mesh than this is smaller when only those vertices are listed. */
const SPARSE_SHARE = 0.25;

/** Writes a mesh once for each way in which nodes use it. */
export class Meshes {
  readonly #output: Output;
  readonly #materials: readonly WrittenMaterial[];
  readonly #written = new Map<string, Mesh>();
  readonly #withoutNormalMap = new Map<Material, Material>();
  /** For each mesh: its parts that draw something, and how they are bound to joints. */
  readonly facts: readonly { parts: MeshPart[]; hasJoints: boolean; hasLooseVertex: boolean }[];

  constructor(output: Output, materials: readonly WrittenMaterial[]) {
    this.#output = output;
    this.#materials = materials;
    this.facts = output.model.meshes.map((mesh) => {
      const parts = mesh.parts.filter((part) => part.indices.length > 0);
      const hasJoints = parts.some((part) => part.joints);
      return { parts, hasJoints, hasLooseVertex: hasJoints && parts.some(hasLooseVertex) };
    });
  }

  /**
   * Gives nothing for an empty mesh, which glTF does not allow.
   * @param looseJoint If a skin bends it: the joint for vertices that have none.
   */
  get(index: number, looseJoint?: number): Mesh | null {
    const { parts } = this.facts[index];
    if (parts.length === 0) return null;
    return getOrCreate(this.#written, `${index} ${looseJoint}`, () => {
      const { document, model } = this.#output;
      const { name, extras, morphs = [] } = model.meshes[index];
      const mesh = document.createMesh(name).setExtras({ ...extras });
      for (const part of parts) {
        const primitive = this.#writePart(part);
        if (looseJoint !== undefined) this.#addWeights(primitive, part, looseJoint);
        part.morphTargets?.forEach((target, i) =>
          primitive.addTarget(this.#writeTarget(target, part, morphs[i].name)),
        );
        mesh.addPrimitive(primitive);
      }
      return mesh.setWeights(morphs.map(({ weight }) => weight));
    });
  }

  #writePart(part: MeshPart): Primitive {
    const output = this.#output;
    const { positions, normals, tangents, uvs, uvs2, colors } = part;
    const indices = output.accessor('indices', 'SCALAR', part.indices, (list) =>
      largestOf(list) < RESTART ? new Uint16Array(list) : new Uint32Array(list),
    );
    const primitive = output.document
      .createPrimitive()
      .setMode(MODES[part.topology])
      .setIndices(indices);
    const set = (
      name: string,
      type: 'VEC2' | 'VEC3' | 'VEC4',
      values?: Float32Array,
      legalize?: (values: Float32Array) => Float32Array,
    ): void => {
      if (values) primitive.setAttribute(name, output.accessor(name, type, values, legalize));
    };
    set('POSITION', 'VEC3', positions);
    set('NORMAL', 'VEC3', normals, toUnitNormals);
    set('TANGENT', 'VEC4', normals && tangents, toUnitTangents);
    set('COLOR_0', 'VEC4', colors, (values) => values.map((value) => clamp(value)));

    const { material, uvSetCount = 0 } =
      part.material === undefined ? {} : this.#materials[part.material];
    // Sets are numbered without gaps, and every set that a map reads must exist.
    const setCount = Math.max(uvSetCount, uvs2 ? 2 : uvs ? 1 : 0);
    for (let n = 0; n < setCount; n++) {
      const values = (n === 1 && uvs2) || uvs || new Float32Array((positions.length / 3) * 2);
      set(`TEXCOORD_${n}`, 'VEC2', values);
    }
    if (!material) return primitive;
    const isUsable = normals || !material.getNormalTexture();
    return primitive.setMaterial(isUsable ? material : this.#dropNormalMap(material));
  }

  #dropNormalMap(material: Material): Material {
    return getOrCreate(this.#withoutNormalMap, material, () => {
      const message = `the normal map of material "${material.getName()}" is left out where there are no normals`;
      this.#output.warn('dropped-map', message);
      return material.clone().setNormalTexture(null);
    });
  }

  #addWeights(primitive: Primitive, part: MeshPart, looseJoint: number): void {
    toWeightSets(part, looseJoint).forEach(({ joints, weights }, n) => {
      primitive.setAttribute(`JOINTS_${n}`, this.#output.accessor('joints', 'VEC4', joints));
      primitive.setAttribute(`WEIGHTS_${n}`, this.#output.accessor('weights', 'VEC4', weights));
    });
  }

  #writeTarget(target: MorphTarget, part: MeshPart, name: string): PrimitiveTarget {
    const store = (values: Float32Array | undefined): Accessor | null => {
      if (!values) return null;
      const moved = values.reduce((sum, value) => sum + Number(value !== 0), 0);
      const isSparse = moved < (values.length / 3) * SPARSE_SHARE;
      return this.#output.accessor('morph', 'VEC3', values).setSparse(isSparse);
    };
    // A target may not be empty, nor move what its part lacks.
    return this.#output.document
      .createPrimitiveTarget(name)
      .setAttribute('POSITION', store(target.positions ?? new Float32Array(part.positions.length)))
      .setAttribute('NORMAL', store(part.normals && target.normals))
      .setAttribute('TANGENT', store(part.normals && part.tangents && target.tangents));
  }
}
