import type { PixelInputs, Surface, Textures, Uniforms } from '@zfx/renderer';

export type SurfaceStep = (surface: Surface, inputs: PixelInputs) => Partial<Surface>;

/** The light that a level's surfaces carry with them. */
export interface SurfaceLight {
  /** What its steps read. */
  readonly textures?: Textures;
  readonly uniforms?: Uniforms;
  /**
   * A step that lights the result of another. The same for the same step, so shaders are shared.
   * @param hasRelief Whether the surface's normal and gloss are to count.
   */
  over(step: SurfaceStep | undefined, hasRelief?: boolean): SurfaceStep | undefined;
}

/** None: the scene's lights do it all. */
export const LIVE_LIGHT: SurfaceLight = { over: (step) => step };
