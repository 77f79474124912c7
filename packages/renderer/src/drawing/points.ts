import type { SceneNode } from '../scene/node.js';
import { createPointMaterial, POINT_FORMAT, writePoint, type PointLook } from './point-material.js';
import { QuadMesh, type DrawnOptions } from './quad-mesh.js';
import { orderOf } from './stroke.js';
import { checkList, listFault, readVertex, type VertexList } from './vertex-list.js';

export interface PointList extends VertexList {
  /** One for each position. They multiply `size`. */
  readonly sizes?: ArrayLike<number>;
}

export interface PointsOptions extends DrawnOptions, PointLook, PointList {
  /** From side to side. Default 4. */
  readonly size?: number;
  /** Of `size`. Points measured in metres shrink with distance. Default `pixels`, which are CSS pixels. */
  readonly unit?: 'pixels' | 'metres';
}

const position = /* @__PURE__ */ new Float64Array(3);
const color = /* @__PURE__ */ new Float64Array(4);

function checkPoints(list: PointList): boolean {
  const translucent = checkList('points', list);
  const count = list.positions.length / 3;
  if (list.sizes && list.sizes.length !== count)
    throw listFault('points', `"sizes" needs ${count} numbers, but has ${list.sizes.length}`);
  return translucent;
}

/** Discs, squares or images that face the camera, in one draw. */
export class Points extends QuadMesh {
  readonly #look: PointLook;
  readonly #inMetres: number;
  #translucent: boolean;

  /** @internal */
  constructor(parent: SceneNode, options: PointsOptions) {
    const { shape, map, depthTest, blend, fog } = options;
    const translucent = checkPoints(options);
    const material = createPointMaterial(options, translucent);
    // No box in the world is sure to hold a size in pixels, so points are never culled.
    super(
      parent,
      { ...options, map: undefined, material, order: orderOf(options), cullMargin: Infinity },
      POINT_FORMAT,
    );
    this.#look = { shape, map, depthTest, blend, fog };
    this.#inMetres = options.unit === 'metres' ? 1 : 0;
    this.#translucent = translucent;
    this.setSize(options.size ?? 4).#fill(options);
  }

  setSize(size: number): this {
    return this.setData(size, this.#inMetres);
  }

  /** Replaces all its positions, colours and sizes. Their number may change. */
  update(list: PointList): this {
    if (!this.usable()) return this;
    const translucent = checkPoints(list);
    if (translucent !== this.#translucent)
      this.setStyle({
        material: createPointMaterial(this.#look, (this.#translucent = translucent)),
      });
    this.#fill(list);
    return this;
  }

  #fill({ positions, colors, sizes }: PointList): void {
    const { quads } = this;
    quads.clear();
    for (let i = 0; i < positions.length / 3; i++) {
      const size = sizes ? sizes[i] : 1;
      writePoint(quads, readVertex(position, positions, i), readVertex(color, colors, i), size);
    }
    quads.commit();
    quads.setBounds(quads.box);
  }
}

/**
 * Discs, squares or images that face the camera, in one draw. The positions are copied. They are
 * not lit, and cast no shadow. Throws `renderer/bad-geometry` for a wrong length or a NaN.
 */
export function createPoints(parent: SceneNode, options: PointsOptions): Points {
  return new Points(parent, options);
}
