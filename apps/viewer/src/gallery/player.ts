import type { Device } from '@zfx/render-device';
import { createRenderer, type Renderer } from '@zfx/renderer';
import { startDevice, type BackendName } from '../shared/backends.js';
import type { Frame, Sample } from './catalog.js';

/** After a longer gap, such as a hidden tab, a sample goes on from where it was. */
const LONGEST_STEP = 0.1;

export interface PlayerEvents {
  /** `milliseconds` were spent in the sample's update and draw calls. */
  frame(renderer: Renderer, milliseconds: number): void;
  error(error: unknown): void;
}

/** One sample, running on a canvas and a device of its own. */
export class Player {
  readonly device: Device;
  paused = false;
  readonly #renderer: Renderer;
  readonly #events: PlayerEvents;
  readonly #closing = new AbortController();
  #request = 0;

  /** @param holder Gets the canvas. A sample may add further ones beside it. */
  static async start(
    holder: HTMLElement,
    panel: HTMLElement,
    sample: Sample,
    backend: BackendName | undefined,
    events: PlayerEvents,
  ): Promise<Player> {
    const canvas = holder.appendChild(document.createElement('canvas'));
    const player = new Player(await startDevice(canvas, backend), events);
    try {
      const { signal } = player.#closing;
      player.#play(await sample(player.#renderer, { canvas, panel, signal }));
      return player;
    } catch (error) {
      player.dispose();
      throw error;
    }
  }

  private constructor(device: Device, events: PlayerEvents) {
    this.device = device;
    this.#events = events;
    this.#renderer = createRenderer(device, { onError: (error) => events.error(error) });
  }

  dispose(): void {
    cancelAnimationFrame(this.#request);
    this.#closing.abort();
    this.#renderer.dispose();
    this.device.dispose();
  }

  #play(frame: Frame): void {
    let last = performance.now();
    const next = async (): Promise<void> => {
      const now = performance.now();
      frame(this.paused ? 0 : Math.min((now - last) / 1000, LONGEST_STEP));
      last = now;
      this.#events.frame(this.#renderer, performance.now() - now);
      // A slow GPU would otherwise fall ever further behind, and take the page with it.
      if (this.device.adapter.software) await this.device.finish();
      if (!this.device.surface.disposed) this.#request = requestAnimationFrame(step);
    };
    const step = (): void =>
      void next().catch((error) => {
        // Disposal rejects the wait for the GPU.
        if (!this.device.surface.disposed) this.#events.error(error);
      });
    this.#request = requestAnimationFrame(step);
  }
}
