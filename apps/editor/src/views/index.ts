import type { ReadonlySignal } from '@preact/signals';
import { createDevice } from '@zfx/render-device';
import type { Compiler } from '../compile/index.js';
import type { Editor } from '../model/index.js';
import type { TextureLibrary } from '../textures/index.js';
import { Layout } from './layout.js';
import type { Tool, Views, ViewsPointer } from './types.js';
import { FourViews } from './views.js';

export { COLORS } from './colors.js';
export type * from './types.js';

export interface ViewsOptions {
  readonly container: HTMLElement;
  readonly editor: Editor;
  readonly textures: TextureLibrary;
  readonly compiler: Pick<Compiler, 'compiled' | 'leak'>;
  /** The active one. */
  readonly tool: ReadonlySignal<Tool | undefined>;
  /** The name of the one to try first. */
  readonly backend?: string | undefined;
  readonly onMenu?: (at: { clientX: number; clientY: number; pointer: ViewsPointer }) => void;
}

/** Past this, more pixels cost much and show little. */
const MAX_PIXEL_RATIO = 2;

/** @throws `device/no-backend`, and then leaves the container as it was. */
export async function createViews(options: ViewsOptions): Promise<Views> {
  const layout = new Layout(options.container);
  try {
    const device = await createDevice({
      canvas: layout.canvas,
      backends: [
        { name: 'webgpu', load: () => import('@zfx/render-webgpu') },
        { name: 'webgl2', load: () => import('@zfx/render-webgl2') },
      ],
      prefer: options.backend,
      maxPixelRatio: MAX_PIXEL_RATIO,
    });
    return new FourViews(options, layout, device);
  } catch (error) {
    layout.root.remove();
    throw error;
  }
}
