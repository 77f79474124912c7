import { createBody, createSkeleton, type Body, type Skeleton } from '@zfx/animation';
import type { ModelData } from '@zfx/assets';
import { ZfxError, type Warning } from '@zfx/core';
import { getOrCreate } from '../identity.js';
import type { Material } from '../materials/material.js';
import { createStandardMaterial } from '../materials/standard.js';
import type { Renderer } from '../renderer.js';
import type { Scene } from '../scene/scene.js';
import { deform } from '../skinning/deform.js';
import { materialOf } from './materials.js';
import type { Model } from './model.js';
import { piecesOf, type Piece } from './pieces.js';
import { ModelTextures } from './textures.js';

export interface PrepareModelOptions {
  /** For all its textures. Default 4. */
  readonly anisotropy?: number;
  readonly signal?: AbortSignal;
}

/** Nodes that are nothing but a skinned mesh, so that their own place means nothing. */
function findOnlySkinned({ nodes, skins }: ModelData, pieces: readonly Piece[]): Set<number> {
  const found = new Set(pieces.map(({ shape }) => shape.node));
  for (const { shape } of pieces) if (!shape.skin) found.delete(shape.node);
  for (const { joints } of skins) for (const joint of joints) found.delete(joint);
  nodes.forEach(({ parent, camera, light }, i) => {
    found.delete(parent);
    if (camera !== undefined || light !== undefined) found.delete(i);
  });
  return found;
}

/** All that the copies of a model share. */
export class ModelAsset {
  readonly data: ModelData;
  /** Its joints and clips. */
  readonly skeleton: Skeleton;
  /** The file's, then a plain one if a part has none. Changing one changes every copy. */
  readonly materials: readonly Material[];
  /** The reader's, and then those about images that could not be decoded. */
  readonly warnings: readonly Warning[];
  /** @internal */
  readonly body: Body;
  /** @internal */
  readonly pieces: readonly Piece[];
  /** @internal */
  readonly onlySkinned: ReadonlySet<number>;
  /** @internal The joints that have a morph target of each name. */
  readonly morphs: Map<string, number[]> = new Map();
  /** @internal */
  readonly models: Set<Model> = new Set();
  readonly #renderer: Renderer;
  readonly #textures: ModelTextures;
  #disposed = false;

  /** @internal */
  constructor(renderer: Renderer, data: ModelData, textures: ModelTextures) {
    this.#renderer = renderer;
    this.#textures = textures;
    this.data = data;
    const materials = data.materials.map((material) => materialOf(material, textures));
    if (data.meshes.some(({ parts }) => parts.some(({ material }) => material === undefined)))
      materials.push(createStandardMaterial({ label: 'plain', roughness: 0.8 }));
    this.materials = materials;
    this.warnings = [...data.warnings, ...textures.warnings];
    const skeleton = (this.skeleton = createSkeleton(renderer.heap, data));
    try {
      const rest = skeleton.createPose();
      this.body = createBody(skeleton, data);
      this.pieces = piecesOf(data, this.body, rest, this.materials);
      rest.dispose();
    } catch (error) {
      skeleton.dispose();
      throw error;
    }
    this.onlySkinned = findOnlySkinned(data, this.pieces);
    skeleton.morphs.forEach((names, joint) => {
      for (const name of names) getOrCreate(this.morphs, name, () => []).push(joint);
    });
    renderer.resources.deform = deform;
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** Disposes its copies too. */
  dispose(): void {
    this.#disposed = true;
    for (const model of this.models) model.dispose();
    for (const { geometry } of this.pieces) geometry.dispose();
    for (const material of this.materials) material.dispose();
    this.#textures.dispose();
    this.skeleton.dispose();
  }

  /** @internal */
  checkUsableIn({ renderer }: Scene): void {
    const subject = `Model "${this.data.info.name}"`;
    if (this.#disposed) throw new ZfxError('renderer/disposed', `${subject} is disposed.`);
    if (renderer !== this.#renderer) {
      throw new ZfxError(
        'renderer/wrong-renderer',
        `${subject} was prepared for another renderer.`,
      );
    }
  }
}

/** Decodes a model's images, and makes the geometries, materials and skeleton that its copies share. */
export async function prepareModel(
  renderer: Renderer,
  data: ModelData,
  options: PrepareModelOptions = {},
): Promise<ModelAsset> {
  const { anisotropy, signal } = options;
  signal?.throwIfAborted();
  const textures = new ModelTextures(data, anisotropy);
  try {
    await textures.decode();
    signal?.throwIfAborted();
    return new ModelAsset(renderer, data, textures);
  } catch (error) {
    textures.dispose();
    throw error;
  }
}
