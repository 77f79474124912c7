import type { LevelTexture, TextureSize } from '@zfx/level';
import { createMaterialLookup } from '@zfx/level/geometry';
import { createRawMaterial, createTexture, type Material, type Texture } from '@zfx/renderer';
import type { TextureLibrary } from '../../textures/index.js';
import { cutoutSurface, outline, solidSurface } from './shaders.js';

/** The mean brightness, in linear light, toward which dark textures are raised. */
const WORKING_BRIGHTNESS = 0.16;
const MAX_GAIN = 4;
/** So that a night sky is not taken for a hole. */
const SKY_HAZE = '#223c66';
/** Enough for a mean. A prime, so that it falls into step with no pattern. */
const BRIGHTNESS_SAMPLES = 251;

interface Surface {
  readonly image: LevelTexture | undefined;
  readonly texture: Texture;
  readonly material: Material;
}

/** One material for each texture in use, kept up with the library. */
export class Materials {
  readonly outline: Material = createRawMaterial({ source: outline, blend: 'alpha' });
  /** Shows through all else. */
  readonly through: Material = createRawMaterial({
    source: outline,
    blend: 'alpha',
    depthTest: 'always',
  });
  readonly #library: TextureLibrary;
  readonly #surfaces = new Map<string, Surface>();
  readonly #materialOf = createMaterialLookup();
  #revision = -1;
  #grid = 0;

  constructor(library: TextureLibrary) {
    this.#library = library;
  }

  /** Whether the level's images are still on their way, so that it is drawn without them. */
  get areComing(): boolean {
    return this.#library.coming !== undefined;
  }

  /** With no name, plain white. */
  surface(name: string): Material {
    return (this.#surfaces.get(name) ?? this.#create(name)).material;
  }

  size(name: string): TextureSize {
    return this.#library.size(name);
  }

  /** @returns The names whose image has changed, and whose meshes must be made anew. */
  sync(grid: number): Set<string> {
    const changed = new Set<string>();
    const revision = this.#library.revision.peek();
    if (revision === this.#revision && grid === this.#grid) return changed;
    for (const [name, { image, texture, material }] of this.#surfaces) {
      if (!image) continue;
      if (image !== this.#library.get(name)) {
        changed.add(name);
        this.#surfaces.delete(name);
        material.dispose();
        texture.dispose();
      } else if (grid !== this.#grid) material.set({ uniforms: { grid } });
    }
    this.#revision = revision;
    this.#grid = grid;
    return changed;
  }

  #create(name: string): Surface {
    const image = name ? this.#library.get(name) : undefined;
    const { kind } = this.#materialOf({ texture: name });
    const white = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) };
    const texture = createTexture(image ?? white, { label: name });
    const material = createRawMaterial({
      label: name || 'paint',
      source: kind === 'cutout' ? cutoutSurface : solidSurface,
      textures: { image: texture },
      uniforms: {
        grid: image ? this.#grid : 0,
        gain: image ? gainFor(image) : 1,
        haze: kind === 'sky' ? SKY_HAZE : '#000',
      },
      // Leaves room for the outlines, even on a face that is seen at a slant.
      depthBias: 1,
    });
    const surface = { image, texture, material };
    this.#surfaces.set(name, surface);
    return surface;
  }
}

/** Older games paint their textures dark, for overbright light maps. Some contrast is kept. */
function gainFor({ data }: LevelTexture): number {
  let sum = 0;
  for (let i = 0; i < BRIGHTNESS_SAMPLES; i++) {
    const at = Math.floor((i / BRIGHTNESS_SAMPLES) * (data.length / 4)) * 4;
    sum += (Math.max(data[at], data[at + 1], data[at + 2]) / 255) ** 2.2;
  }
  const wanted = (WORKING_BRIGHTNESS * BRIGHTNESS_SAMPLES) / sum;
  return Math.min(MAX_GAIN, Math.max(1, wanted ** 0.7));
}
