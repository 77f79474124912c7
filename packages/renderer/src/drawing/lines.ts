import type { SceneNode } from '../scene/node.js';
import { createLineMaterial, LINE_FORMAT, writeLine } from './line-material.js';
import { QuadMesh, type DrawnOptions } from './quad-mesh.js';
import { orderOf, type StrokeOptions } from './stroke.js';
import { checkList, listFault, readVertex, type VertexList } from './vertex-list.js';

/** `list` joins positions in pairs, `strip` each to the next, and `loop` the last to the first too. */
export type LineTopology = 'list' | 'strip' | 'loop';

export interface LinesOptions extends DrawnOptions, StrokeOptions, VertexList {
  /** Default `list`. */
  readonly topology?: LineTopology;
  /** In CSS pixels. Default 1. */
  readonly width?: number;
}

const from = /* @__PURE__ */ new Float64Array(3);
const to = /* @__PURE__ */ new Float64Array(3);
const fromColor = /* @__PURE__ */ new Float64Array(4);
const toColor = /* @__PURE__ */ new Float64Array(4);

function checkLines(list: VertexList, topology: LineTopology): boolean {
  const translucent = checkList('lines', list);
  if (topology === 'list' && list.positions.length % 6 !== 0)
    throw listFault('lines', `a list needs pairs, but has ${list.positions.length / 3} positions`);
  return translucent;
}

/** Segments of one width on the screen, with round ends and joins. */
export class Lines extends QuadMesh {
  readonly #options: StrokeOptions;
  readonly #topology: LineTopology;
  #translucent: boolean;

  /** @internal */
  constructor(parent: SceneNode, options: LinesOptions) {
    const { topology = 'list', depthTest, blend, fog } = options;
    const translucent = checkLines(options, topology);
    const material = createLineMaterial(options, translucent);
    super(parent, { ...options, material, order: orderOf(options) }, LINE_FORMAT);
    this.#options = { depthTest, blend, fog };
    this.#topology = topology;
    this.#translucent = translucent;
    this.setWidth(options.width ?? 1).#fill(options);
  }

  /** In CSS pixels. */
  setWidth(width: number): this {
    return this.setData(width);
  }

  /** Replaces all its positions and colours. Their number may change. */
  update(list: VertexList): this {
    if (!this.usable()) return this;
    const translucent = checkLines(list, this.#topology);
    if (translucent !== this.#translucent)
      this.setStyle({
        material: createLineMaterial(this.#options, (this.#translucent = translucent)),
      });
    this.#fill(list);
    return this;
  }

  #fill({ positions, colors }: VertexList): void {
    const { quads } = this;
    const topology = this.#topology;
    const count = positions.length / 3;
    const starts = topology === 'loop' && count > 2 ? count : count - 1;
    quads.clear();
    for (let i = 0; i < starts; i += topology === 'list' ? 2 : 1) {
      const next = (i + 1) % count;
      writeLine(
        quads,
        readVertex(from, positions, i),
        readVertex(to, positions, next),
        readVertex(fromColor, colors, i),
        readVertex(toColor, colors, next),
        1,
      );
    }
    quads.commit();
    quads.setBounds(quads.box);
  }
}

/**
 * Segments that keep their width in CSS pixels at any distance. The positions are copied. They are
 * not lit, and cast no shadow. Throws `renderer/bad-geometry` for a wrong length or a NaN.
 */
export function createLines(parent: SceneNode, options: LinesOptions): Lines {
  return new Lines(parent, options);
}
