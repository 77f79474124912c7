import type { CompiledLevelView } from '@zfx/level-view';
import { onView, type Camera } from '@zfx/renderer';
import { aabb } from '@zfx/zfx3d';
import { isSource, type Edition } from '../load.js';
import { paintCells } from './cell-paint.js';
import { Layer, type Groups, type Look } from './layer.js';
import { outlineOctree } from './octree.js';
import { outlineCells, outlinePortals } from './outlines.js';

export const OVERLAYS = ['cells', 'portals', 'pvs', 'octree', 'wires', 'freeze'] as const;
export type Overlay = (typeof OVERLAYS)[number];

const LOOKS = {
  cell: { opacity: 0.3, depthBias: -2 },
  portal: { color: '#35d6ff' },
  gate: { color: '#ff47d1', blend: 'alpha', depthTest: 'always' },
  pvs: { color: '#4dff7c', opacity: 0.25, depthTest: 'always' },
  octree: {},
} satisfies Record<string, Look>;

/** Why an edition cannot show an overlay, if it cannot. */
export function lackOf(name: Overlay, edition: Edition): string | undefined {
  if (name === 'octree' || name === 'wires') return undefined;
  if (isSource(edition)) return 'The level is not compiled.';
  if (name === 'portals' && edition.portals.cells.length === 0) return 'The level has no portals.';
  if (name === 'pvs' && !edition.cells.visibility) return 'The level has no PVS.';
  return undefined;
}

/** Draws how a level is divided, and what of it the culling camera may see. */
export class Overlays {
  readonly #camera: Camera;
  readonly #edition: Edition;
  readonly #view: CompiledLevelView | undefined;
  readonly #layers = new Map<Overlay, readonly Layer[]>();
  /** The culling camera's. */
  readonly #frustum = new Float64Array(24);
  #all: readonly Layer[] = [];

  constructor(camera: Camera, edition: Edition, view: CompiledLevelView | undefined) {
    this.#camera = camera;
    this.#edition = edition;
    this.#view = view;
    // The level's view listens first, so it has culled by now.
    onView(camera, (viewer) => {
      const viewpoint = viewer === camera && (view?.culling.from ?? camera).getViewpoint();
      if (!viewpoint) return;
      this.#frustum.set(viewpoint.frustum);
      for (let i = 0; i < this.#all.length; i++) this.#all[i].update();
    });
  }

  choose(names: ReadonlySet<Overlay>): void {
    for (const name of OVERLAYS) {
      if (!names.has(name)) {
        for (const layer of this.#layers.get(name) ?? []) layer.dispose();
        this.#layers.delete(name);
      } else if (!this.#layers.has(name)) {
        this.#layers.set(name, this.#build(name));
      }
    }
    this.#all = [...this.#layers.values()].flat();
  }

  dispose(): void {
    this.choose(new Set());
  }

  #build(name: Overlay): Layer[] {
    const [level, view] = [this.#edition, this.#view];
    const layer = (groups: Groups, look: Look, passes: (group: number) => boolean): Layer[] =>
      groups.indices.length > 0 ? [new Layer(this.#camera.scene, groups, look, passes)] : [];
    if (name === 'octree') {
      const tree = outlineOctree(level);
      return layer(
        tree,
        LOOKS.octree,
        (i) => aabb.cull(tree.boxes[i], this.#frustum) !== 'outside',
      );
    }
    if (isSource(level) || !view) return [];
    switch (name) {
      case 'cells':
        return layer(paintCells(level), LOOKS.cell, (cell) => view.seesCell(cell));
      case 'pvs':
        return layer(outlineCells(level), LOOKS.pvs, (cell) => view.isInPvs(cell));
      case 'portals': {
        const { cells, gates } = level.portals;
        const outlines = outlinePortals(level);
        const inGates = new Set(gates.flatMap(({ portals }) => portals));
        const touches = (cell: number): boolean => cell >= 0 && view.seesCell(cell);
        const isNear = (i: number): boolean => touches(cells[i * 2]) || touches(cells[i * 2 + 1]);
        const isSeen = (i: number): boolean =>
          view.culling.portals && view.stats.cell >= 0 ? view.seesPortal(i) : isNear(i);
        return [
          ...layer(outlines, LOOKS.portal, (i) => !inGates.has(i) && isSeen(i)),
          ...layer(outlines, LOOKS.gate, (i) => inGates.has(i) && isNear(i)),
        ];
      }
      default:
        return [];
    }
  }
}
