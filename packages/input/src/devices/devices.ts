import { ZfxError } from '@zfx/core';
import type { Hub } from '../hub.js';
import type { InputOptions, InputSource } from '../types.js';
import { Gamepads } from './gamepads.js';
import { listenToKeyboard } from './keyboard.js';
import { listenForMouseCapture } from './mouse-capture.js';
import { Mouse } from './mouse.js';
import { PointerLock } from './pointer-lock.js';
import { Port } from './port.js';

/** Everything that reports to a hub. */
export class Devices {
  readonly gamepads: Gamepads;
  readonly mouse: Mouse | undefined;
  readonly lock: PointerLock | undefined;
  readonly #hub: Hub;
  readonly #listening = new AbortController();
  #ports: readonly Port[] = [];

  constructor(hub: Hub, options: Omit<InputOptions<string>, 'actions'>) {
    const { element, pointerLock = false, gamepads = element ? {} : false } = options;
    const { signal } = this.#listening;
    const view = element?.ownerDocument?.defaultView;
    if (!view && (element !== undefined || !(gamepads || options.sources))) {
      const message = '"element" must be an element of a page, as a canvas is.';
      throw new ZfxError('input/no-element', message);
    }
    this.#hub = hub;
    this.gamepads = new Gamepads(hub, gamepads);
    if (globalThis.document) this.#watchFocus(view ?? window);
    if (!view) return;
    this.lock = new PointerLock(element, signal, hub.log, (locked) => {
      if (!locked) this.mouse?.releaseButtons();
      hub.emitter.emit('pointerLock', locked);
    });
    this.mouse = new Mouse(element, pointerLock, hub, this.lock, signal);
    listenToKeyboard(view, hub, this.lock, signal);
    listenForMouseCapture(view, hub, signal);
  }

  get isDisposed(): boolean {
    return this.#listening.signal.aborted;
  }

  attach(source: InputSource): () => void {
    const port = new Port(this.#hub, source);
    const detach = (): void => {
      this.#ports = this.#ports.filter((other) => other !== port);
      port.close();
    };
    if (this.isDisposed) return detach;
    for (const name of source.controls ?? []) this.#hub.mapper.declare(name);
    try {
      source.connect(port);
    } catch (error) {
      detach();
      throw error;
    }
    this.#ports = [...this.#ports, port];
    return detach;
  }

  poll(): void {
    const ports = this.#ports;
    this.gamepads.poll();
    for (let i = 0; i < ports.length; i++) ports[i].source.poll?.();
  }

  dispose(): void {
    this.#listening.abort();
    this.#hub.emitter.clear();
    this.lock?.exit();
    this.gamepads.dispose();
    this.#releaseAll();
    for (const port of this.#ports) port.close();
    this.#ports = [];
  }

  /** In each of these cases, what goes up next is not reported. */
  #watchFocus(view: Window): void {
    const { signal } = this.#listening;
    const leave = (isAway: boolean): void => {
      this.gamepads.mute(isAway);
      this.#releaseAll();
    };
    view.addEventListener('blur', () => leave(true), { signal });
    view.addEventListener('focus', () => this.gamepads.mute(false), { signal });
    view.document.addEventListener('visibilitychange', () => leave(view.document.hidden), {
      signal,
    });
    view.addEventListener('contextmenu', (event) => event.defaultPrevented || this.#releaseAll(), {
      signal,
    });
  }

  #releaseAll(): void {
    this.#hub.capture.end();
    this.mouse?.releaseButtons();
    // A gamepad that is still heard would only be pressed again at the next poll.
    this.#hub.releaseAll((name) => this.gamepads.muted || !name.startsWith('Pad'));
    for (const port of this.#ports) {
      port.release();
      port.source.reset?.();
    }
  }
}
