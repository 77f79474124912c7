import { cellAt, toEngineSpace, type Level, type LevelDocument } from '@zfx/level';
import { createLevelLights, createLevelView, type CompiledLevelView } from '@zfx/level-view';
import { createRawMaterial, type Camera, type SceneNode } from '@zfx/renderer';
import type { Compiled } from '../../compile/index.js';
import type { Editor, Item } from '../../model/index.js';
import type { Contents, Entry } from '../contents/contents.js';

import type { Point } from '../types.js';
import { PUSH } from './coats.js';
import { BACKGROUND, LAYER, ORDER } from './layers.js';
import { packFacets } from './pack.js';
import { addSpecimen, Parts, type Coat } from './parts.js';
import { eraseStale, markStale } from './shaders.js';

type Source = Pick<Item, 'kind' | 'node'>;

function sourcesOf({ entities }: LevelDocument): Map<object, Source> {
  const sources = new Map<object, Source>();
  for (const { brushes, patches, polygons = [], meshes = [] } of entities) {
    for (const node of brushes) sources.set(node, { kind: 'brush', node });
    for (const node of patches) sources.set(node, { kind: 'patch', node });
    for (const node of [polygons, ...meshes.map((mesh) => mesh.polygons)].flat())
      sources.set(node, { kind: 'polygon', node });
  }
  return sources;
}

/**
 * Counts the faces that lie before the lit picture or in it, and takes away those that lie before
 * it. Where any is left, the picture is of that face.
 */
function erasingCoats(): Coat[] {
  const count = (pass: 'increment-wrap' | 'decrement-wrap', push: number): Coat => ({
    material: createRawMaterial({
      source: markStale,
      colorWrite: false,
      depthWrite: false,
      depthBias: Math.sign(push),
      stencil: { front: { pass }, reference: 0 },
    }),
    layers: LAYER.lit,
    order: ORDER.markStale,
    data: [0, 0, 0, push],
  });
  const material = createRawMaterial({
    source: eraseStale,
    color: BACKGROUND.perspective,
    depthTest: 'always',
    stencil: { front: { compare: 'not-equal', pass: 'zero' }, reference: 0 },
  });
  return [
    count('increment-wrap', -PUSH.surface),
    count('decrement-wrap', PUSH.surface),
    { material, layers: LAYER.lit, order: ORDER.eraseStale },
  ];
}

const isLit = (entry: Entry | undefined): entry is Entry =>
  entry?.look === 'normal' || entry?.look === 'selected';

/**
 * The latest baked light, under a document that may have moved on. The compiled level is drawn
 * first. Where a shape of it has since been changed, removed or hidden, its pixels are erased. The
 * document's plain surfaces are drawn last and lose every tie, so they show only where they are new.
 */
export class LitLevel {
  readonly #editor: Editor;
  readonly #contents: Contents;
  readonly #camera: Camera;
  readonly #redraw: () => void;
  readonly #parts: Parts;
  readonly #coats: readonly Coat[];
  #view: CompiledLevelView | undefined;
  #level: Level | undefined;
  #wanted: Compiled | undefined;
  #sources = new Map<object, Source>();
  readonly #stale = new Set<object>();
  #isStaleDrawn = true;
  /** Settles when the level that is being made ready has been shown, or dropped. */
  pending: Promise<void> | undefined;

  constructor(
    map: SceneNode,
    camera: Camera,
    editor: Editor,
    contents: Contents,
    redraw: () => void,
  ) {
    this.#editor = editor;
    this.#contents = contents;
    this.#camera = camera;
    this.#redraw = redraw;
    this.#parts = new Parts(map);
    this.#coats = erasingCoats();
    addSpecimen(map, 'triangles', this.#coats);
  }

  /** Whether its outside is drawn too, as that of a level with a leak is. */
  surrounds(eye: Point): boolean {
    return this.#level !== undefined && cellAt(this.#level, toEngineSpace(eye)) >= 0;
  }

  note(before: Entry | undefined, after: Entry | undefined): void {
    const [was, is] = [before, after].map((entry) => (isLit(entry) ? entry.node : undefined));
    if (was === is) return;
    if (was && this.#sources.has(was)) {
      this.#stale.add(was);
      this.#isStaleDrawn = false;
    }
    if (is && this.#stale.delete(is)) this.#isStaleDrawn = false;
  }

  /** @param isBusy Taking a new level may cost several frames, so it waits for a drag to end. */
  sync(compiled: Compiled | undefined, isBusy: boolean): void {
    // While new light is being baked, the old is better than none.
    if (compiled !== this.#wanted && compiled?.light !== 'unlit' && !(compiled && isBusy)) {
      this.#wanted = compiled;
      if (compiled?.level.light) this.pending = this.#load(compiled);
      else this.#show();
    }
    if (this.#isStaleDrawn) return;
    this.#isStaleDrawn = true;
    const shapes = [...this.#stale].map((node) => this.#contents.shapeOf(this.#sources.get(node)!));
    const facets = shapes.flatMap((shape) => shape?.facets ?? []);
    this.#parts.restate(() => this.#parts.set('stale', packFacets(facets), this.#coats));
  }

  dispose(): void {
    this.#wanted = undefined;
    this.#view?.dispose();
  }

  async #load(compiled: Compiled): Promise<void> {
    const { scene } = this.#camera;
    let view: CompiledLevelView | undefined;
    try {
      view = createLevelView(scene, compiled.level, { lighting: false });
      view.node.setStyle({ visible: false });
      // A wall that has been removed, or a door that is hidden, no longer hides what is behind it.
      view.culling.pvs = view.culling.portals = false;
      createLevelLights(view, { shadows: { sees: LAYER.casters } });
      await scene.renderer.prepare(this.#camera);
      if (compiled !== this.#wanted) return view.dispose();
      this.#show(view, compiled);
      this.#redraw();
    } catch (error) {
      view?.dispose();
      if (compiled !== this.#wanted) return;
      const text = `The light cannot be shown: ${(error as Error).message}`;
      this.#editor.message.value = { kind: 'info', text };
    }
  }

  #show(view?: CompiledLevelView, compiled?: Compiled): void {
    const sources = sourcesOf(compiled?.document ?? { entities: [] });
    this.#level = compiled?.level;
    this.#view?.dispose();
    this.#view = view;
    view?.node.setStyle({ visible: true });
    this.#sources = sources;
    this.#stale.clear();
    for (const node of sources.keys()) this.#stale.add(node);
    for (const entry of this.#contents.entries.values()) {
      if (isLit(entry)) this.#stale.delete(entry.node);
    }
    this.#isStaleDrawn = false;
  }
}
