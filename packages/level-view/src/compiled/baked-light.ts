import { evaluateStyles, type Level, type LevelLighting } from '@zfx/level';
import { createTexture } from '@zfx/renderer';
import type { Texture, Textures, Uniforms, VertexAttribute } from '@zfx/renderer';
import type { SurfaceLight, SurfaceStep } from '../surface-light.js';
import { bakedStep } from './baked-step.js';
import { lightDirections } from './light-directions.js';
import { sectorAmbients } from './sector-ambients.js';
import type { CellSearch } from '../culling/cell-search.js';

const STYLES = 256;
const NO_STYLE = 255;
/** The byte that stands for a style's normal strength. Each letter is then a whole number. */
const NORMAL_BYTE = 120;

/** Lights surfaces with a level's light map, its styles and its sectors' ambient light. */
export class BakedLight implements SurfaceLight {
  readonly textures: Textures | undefined;
  readonly uniforms: Uniforms | undefined;
  /** What its steps read, for all the level's vertices. */
  readonly attributes: Record<string, VertexAttribute<Float32Array>> = {};
  /** By style, as of the last `update`. */
  readonly strengths: Float32Array = new Float32Array(STYLES).fill(1);
  readonly #light: LevelLighting | undefined;
  readonly #lightmap: Texture | undefined;
  readonly #styles: Texture | undefined;
  readonly #directions: Texture | undefined;
  readonly #styleTexels = new Uint8Array(STYLES * 4);
  /** The most that any face has. */
  #layerCount = 1;

  constructor(level: Level, search: CellSearch) {
    const light = (this.#light = level.light);
    const ambients = sectorAmbients(level, search);
    if (ambients) this.attributes.sectorAmbient = { size: 3, data: ambients };
    if (!light) return;
    const options = {
      label: 'light map',
      wrap: 'clamp-to-edge',
      mipmaps: false,
      anisotropy: 1,
    } as const;
    this.#lightmap = createTexture(light.lightmap, options);
    this.#styles = createTexture(
      { width: STYLES, height: 1, data: this.#styleTexels },
      { ...options, label: 'light styles' },
    );
    this.textures = { lightmap: this.#lightmap, styles: { data: this.#styles } };
    this.uniforms = { lightScale: (255 / NORMAL_BYTE) * light.range };
    this.#addLayers(level, light);

    const hasRelief = [...level.textures.values()].some((each) => each.normalMap ?? each.glossMap);
    const directions = hasRelief && light.probes && lightDirections(light.probes);
    if (!directions) return;
    this.#directions = createTexture(directions.image, { ...options, label: 'light directions' });
    this.textures = { ...this.textures, directions: { data: this.#directions } };
    this.uniforms = { ...this.uniforms, ...directions.uniforms };
  }

  /** Sends the styles' strengths, if any has changed. */
  update(clock: { readonly time: number }): void {
    if (!this.#light) return;
    const strengths = evaluateStyles(this.strengths, this.#light, clock.time);
    let changed = false;
    for (let style = 0; style < STYLES; style++) {
      const byte = Math.round(strengths[style] * NORMAL_BYTE);
      changed ||= byte !== this.#styleTexels[style * 4];
      this.#styleTexels[style * 4] = byte;
    }
    if (changed) this.#styles!.update();
  }

  over(step: SurfaceStep | undefined, hasRelief: boolean = false): SurfaceStep | undefined {
    const { sectorAmbient, lightColor } = this.attributes;
    if (!this.#light && !sectorAmbient) return step;
    return bakedStep(step, {
      layerCount: this.#light ? this.#layerCount : 0,
      hasColors: lightColor !== undefined,
      hasAmbient: sectorAmbient !== undefined,
      hasRelief: hasRelief && this.#directions !== undefined,
    });
  }

  dispose(): void {
    this.#lightmap?.dispose();
    this.#styles?.dispose();
    this.#directions?.dispose();
  }

  #addLayers({ faces }: Level, { uvs, styles, layerSteps, colors }: LevelLighting): void {
    const vertexCount = uvs.length / 2;
    const places = new Float32Array(vertexCount * 3);
    const vertexStyles = new Float32Array(vertexCount * 4);
    for (let face = 0; face < layerSteps.length; face++) {
      for (let layer = this.#layerCount; layer < 4; layer++)
        if (styles[face * 4 + layer] !== NO_STYLE) this.#layerCount = layer + 1;
      for (let vertex = faces.firstVertex[face]; vertex < faces.firstVertex[face + 1]; vertex++) {
        places[vertex * 3] = uvs[vertex * 2];
        places[vertex * 3 + 1] = uvs[vertex * 2 + 1];
        places[vertex * 3 + 2] = layerSteps[face];
        for (let i = 0; i < 4; i++) vertexStyles[vertex * 4 + i] = styles[face * 4 + i];
      }
    }
    this.attributes.lightPlace = { size: 3, data: places };
    this.attributes.lightStyles = { size: 4, data: vertexStyles };
    if (colors) this.attributes.lightColor = { size: 3, data: colors };
  }
}
