import { MAP_UNITS_PER_METRE, toEngineSpace, type EnginePoint } from '@zfx/level';
import type { Device } from '@zfx/render-device';
import { createCamera, createNode, createRenderer, createScene } from '@zfx/renderer';
import { neutralToneMapping, setWorldAxes, type Camera, type Renderer } from '@zfx/renderer';
import { along } from '../../geometry/vectors.js';
import type { Compiler } from '../../compile/index.js';
import type { Editor } from '../../model/index.js';
import type { TextureLibrary } from '../../textures/index.js';
import { FIELD_OF_VIEW, NEAR, ORTHOGRAPHIC_REACH, type ViewCamera } from '../camera.js';
import { COLORS } from '../colors.js';
import type { Picker } from '../contents/picker.js';
import type { Point } from '../types.js';
import { Batches } from './batches.js';
import { boldCoats } from './coats.js';
import { Grid, gridLayer } from './grid.js';
import { BACKGROUND, LAYER } from './layers.js';
import { LitLevel } from './lit-level.js';
import { Marks } from './marks.js';
import { Materials } from './materials.js';
import { Models } from './models.js';
import { addSpecimen } from './parts.js';

export interface StageOptions {
  readonly device: Device;
  readonly editor: Editor;
  readonly textures: TextureLibrary;
  readonly compiler: Pick<Compiler, 'compiled' | 'leak'>;
  readonly picker: Picker;
  /** The perspective one first. */
  readonly views: readonly ViewCamera[];
  /** Asks for a frame, when something that was being made ready has arrived. */
  readonly redraw: () => void;
}

/** A view's part of the canvas, in shares of it. */
export type Viewport = readonly [x: number, y: number, width: number, height: number];

const toEngineAxes = ([x, y, z]: Point): EnginePoint => [x, z, -y];

/** All that the GPU draws. */
export class Stage {
  readonly marks: Marks;
  readonly #options: StageOptions;
  readonly #renderer: Renderer;
  readonly #materials: Materials;
  readonly #batches: Batches;
  readonly #models: Models;
  readonly #lit: LitLevel;
  readonly #rigs = new Map<ViewCamera, { camera: Camera; grid: Grid }>();

  constructor(options: StageOptions) {
    const { device, editor, picker, views, redraw } = (this.#options = options);
    this.#renderer = createRenderer(device);
    const scene = createScene(this.#renderer);
    const map = createNode(scene, {
      rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2],
      scale: 1 / MAP_UNITS_PER_METRE,
    });
    const reach = ORTHOGRAPHIC_REACH / MAP_UNITS_PER_METRE;
    for (const view of views) {
      const camera = createCamera(
        scene,
        view.axis === undefined
          ? {
              fov: FIELD_OF_VIEW,
              near: NEAR / MAP_UNITS_PER_METRE,
              background: BACKGROUND.perspective,
              toneMapping: neutralToneMapping,
            }
          : { projection: 'orthographic', near: -reach, far: reach, background: BACKGROUND.flat },
      );
      this.#rigs.set(view, { camera, grid: new Grid(scene, view) });
    }

    const { contents, cutaway } = picker;
    const materials = (this.#materials = new Materials(options.textures));
    const models = (this.#models = new Models(scene, (entries) => {
      for (const entry of entries) this.#batches.note(entry, entry);
      redraw();
    }));
    this.#batches = new Batches(map, materials, cutaway, (entry) => models.has(entry));
    this.#lit = new LitLevel(map, this.#rigs.get(views[0])!.camera, editor, contents, redraw);
    this.marks = new Marks(map, editor, contents, materials);
    contents.listen((before, after) => {
      models.note(before, after);
      this.#batches.note(before, after);
      this.#lit.note(before, after);
    });
    addSpecimen(map, 'lines', boldCoats(materials, COLORS.selection));
    picker.onRecut((entry) => this.#batches.note(entry, entry));
  }

  /** Resolves when the models and the light that were asked for have arrived. */
  async settled(): Promise<void> {
    await Promise.all([this.#models.pending, this.#lit.pending]);
  }

  draw(viewports: ReadonlyMap<ViewCamera, Viewport>, isBusy: boolean): void {
    const { device, editor, compiler, picker } = this.#options;
    const toggles = editor.toggles.peek();
    const gridSize = toggles.grid ? editor.grid.peek() : 0;
    picker.sync();
    this.#batches.sync(toggles, this.#materials.sync(gridSize));
    this.#lit.sync(toggles.lit ? compiler.compiled.peek() : undefined, isBusy);
    this.marks.sync();

    const cameras = [...viewports].map(([view, viewport]) => {
      const { camera, grid } = this.#rigs.get(view)!;
      grid.sync(gridSize, device.surface.pixelRatio);
      camera.viewport = viewport;
      let { eye } = view;
      if (view.axis === undefined) {
        const isCut = picker.cutsAway(view);
        // The lit level has no cutaway of its own, but for the outside that a compile removes.
        const isLitShut = isCut && (compiler.leak.peek() || this.#lit.surrounds(eye));
        const surfaces = LAYER.solid | (isCut ? 0 : LAYER.shell) | (isLitShut ? 0 : LAYER.lit);
        camera.sees = gridLayer(view) | LAYER.outline | (toggles.wireframe ? 0 : surfaces);
      } else {
        camera.sees = gridLayer(view) | LAYER.flat;
        camera.height = (view.height * view.zoom) / MAP_UNITS_PER_METRE;
        // From far away, the rounding of its rotation would shift the picture.
        eye = along(eye, view.forward, ORTHOGRAPHIC_REACH);
      }
      const [right, up, forward] = [view.right, view.up, view.forward].map(toEngineAxes);
      return setWorldAxes(camera, toEngineSpace(eye), right, up, forward);
    });
    this.#renderer.render(cameras);
    // A shader that is broken is reported when it is drawn.
    if (this.#renderer.stats.frames === 1)
      this.#renderer.prepare(cameras[0]).catch(() => undefined);
  }

  dispose(): void {
    this.#lit.dispose();
    this.#models.dispose();
    this.#renderer.dispose();
  }
}
