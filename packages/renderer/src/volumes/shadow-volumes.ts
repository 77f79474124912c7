import { ZfxError } from '@zfx/core';
import { Light } from '../lights/light.js';
import type { Mesh } from '../scene/mesh.js';
import { VolumePass } from './volume-pass.js';
import type { Volume } from './volume.js';

/** Each can be changed at any time, by assigning to it. */
export interface ShadowVolumeSettings {
  /** The share of its light that a shadowed pixel loses. Of several lights, the most. Default 0.5. */
  strength: number;
  /**
   * `depth-fail` is right wherever the camera is. `depth-pass` is cheaper, but is wrong for a
   * camera in shadow. The default, `auto`, takes it for each volume that the camera is clear of.
   */
  method: 'auto' | 'depth-fail' | 'depth-pass';
  /** The layers whose meshes cast them. By default, those that the camera sees. */
  sees: number | undefined;
  /** Is asked in each frame about each mesh that would cast. By default they all do. */
  filter: ((mesh: Mesh) => boolean) | undefined;
}

/** The stencil shadows of one light. */
export class ShadowVolumes implements ShadowVolumeSettings {
  readonly light: Light;
  strength: number;
  method: ShadowVolumeSettings['method'];
  sees: number | undefined;
  filter: ShadowVolumeSettings['filter'];
  /** @internal */
  readonly volumes: Map<Mesh, Volume> = new Map();
  #isDisposed = false;

  /** @internal */
  constructor(light: Light, options: Partial<ShadowVolumeSettings>) {
    this.light = light;
    this.strength = options.strength ?? 0.5;
    this.method = options.method ?? 'auto';
    this.sees = options.sees;
    this.filter = options.filter;
    light.scene.extension(VolumePass).add(this);
  }

  /** It goes with its light, too. */
  get disposed(): boolean {
    return this.#isDisposed || this.light.disposed;
  }

  dispose(): void {
    this.#isDisposed = true;
  }
}

export function checkLight(light: Light, caller: string): void {
  if (!(light instanceof Light)) {
    throw new ZfxError(
      'renderer/bad-shadow',
      `${caller}() takes a directional, point or spot light.`,
    );
  }
  if (light.disposed) {
    throw new ZfxError(
      'renderer/disposed',
      `Light "${light.name}" is disposed, so it casts no shadow.`,
    );
  }
}

/** Makes the meshes that a light reaches cast sharp shadows. It replaces any that the light has. */
export function createShadowVolumes(
  light: Light,
  options: Partial<ShadowVolumeSettings> = {},
): ShadowVolumes {
  checkLight(light, 'createShadowVolumes');
  return new ShadowVolumes(light, options);
}
