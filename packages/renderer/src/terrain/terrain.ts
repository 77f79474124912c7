import { createTerrainPatches, type HeightField, type TerrainPatches } from '@zfx/scene-management';
import * as mat4 from '@zfx/zfx3d/mat4';
import * as vec3 from '@zfx/zfx3d/vec3';
import type { Geometry } from '../geometry/geometry.js';
import type { Texture } from '../materials/texture.js';
import { SceneNode, type NodeOptions } from '../scene/node.js';
import type { Viewpoint } from '../views/viewpoint.js';
import { onView } from '../visibility/view-listeners.js';
import { badTerrain, checkLayers, type TerrainLayer } from './layers.js';
import { heightTexture, normalTexture } from './maps.js';
import { createTerrainMaterial } from './material.js';
import { Patch, patchGeometry } from './patch.js';

export interface TerrainOptions extends Omit<NodeOptions, 'material' | 'map'> {
  readonly field: HeightField;
  /** From the bottom up. The first lies everywhere. */
  readonly ground?: readonly TerrainLayer[];
  /** Stretched over the whole field, and read as data by layers that have `splat`. */
  readonly splatMap?: Texture;
  /** Stretched over the whole field. It multiplies the layers. */
  readonly colorMap?: Texture;
  /** CSS pixels by which the ground may be drawn off its true place. Default 2. */
  readonly pixelError?: number;
  /** Default `true`. */
  readonly receiveShadow?: boolean;
}

const matrix = /* @__PURE__ */ new Float64Array(16);

/** Draws a height field, in as much detail as each camera needs. */
export class Terrain extends SceneNode {
  readonly field: HeightField;
  pixelError: number;
  readonly #patches: TerrainPatches;
  readonly #geometry: Geometry;
  readonly #meshes: Patch[] = [];
  readonly #owned: { dispose(): void }[];
  readonly #view = {
    eye: new Float64Array(3),
    scale: new Float64Array(3),
    error: 0.5,
    errorPerMetre: 0.5,
  };

  /** @internal */
  constructor(parent: SceneNode, options: TerrainOptions) {
    const { field, ground: layers = [{}], splatMap, colorMap, receiveShadow } = options;
    checkField(field, parent.scene.renderer.device.limits.maxTextureSize);
    checkLayers(layers, splatMap !== undefined);
    const patches = createTerrainPatches(field);
    const heights = heightTexture(field);
    const normals = normalTexture(field);
    const look = { layers, heights, normals, splatMap, colorMap, receiveShadow };
    const material = createTerrainMaterial(field, patches.cells, look);
    super(parent, { ...options, material });
    this.field = field;
    this.pixelError = options.pixelError ?? 2;
    this.#patches = patches;
    this.#geometry = patchGeometry(patches.cells);
    this.#owned = [material, heights, normals, this.#geometry];
    // A light may see it where the camera does not, so layers do not count.
    onView(this, (camera) => this.resolved.visible && this.#refine(camera.viewpoint));
  }

  /** @internal */
  protected override release(): void {
    for (const resource of this.#owned) resource.dispose();
  }

  #refine({ position, projection, viewport, pixelRatio }: Viewpoint): void {
    const view = this.#view;
    this.getWorldMatrix(matrix);
    for (let i = 0; i < 3; i++)
      view.scale[i] = Math.sqrt(
        matrix[i * 4] ** 2 + matrix[i * 4 + 1] ** 2 + matrix[i * 4 + 2] ** 2,
      );
    if (!mat4.invert(matrix, matrix)) return;
    vec3.transformMat4(view.eye, position, matrix);
    const error = (2 * this.pixelError * pixelRatio) / (Math.abs(projection[5]) * viewport[3]);
    view.error = projection[15] === 0 ? 0 : error;
    view.errorPerMetre = error - view.error;

    const meshes = this.#meshes;
    const { count } = this.#patches.select(view);
    while (meshes.length < count)
      meshes.push(new Patch(this, this.#geometry, this.#patches, meshes.length));
    for (let i = 0; i < meshes.length; i++) meshes[i].follow();
  }
}

function checkField(field: HeightField, limit: number): void {
  if (!field?.bounds)
    throw badTerrain('A terrain needs the result of createHeightField as "field".');
  if (field.columns > limit || field.rows > limit) {
    throw badTerrain(
      `A height field is ${field.columns} by ${field.rows} samples, but this device draws at most ${limit} a side. Split it.`,
    );
  }
}

/**
 * Draws a height field, in as much detail as each camera needs. Traces meet the field in its own
 * space, so leave the node untransformed if things walk on it. Throws `renderer/bad-terrain`.
 */
export function createTerrain(parent: SceneNode, options: TerrainOptions): Terrain {
  return new Terrain(parent, options);
}
