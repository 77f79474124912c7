import { now, type Hub } from '../hub.js';
import { Signal } from '../mapping/signal.js';
import { Trigger } from '../mapping/trigger.js';
import type { InputPort, InputSource } from '../types.js';

/** A source's way in. It remembers what the source holds, to let go of it afterward. */
export class Port implements InputPort {
  readonly source: InputSource;
  readonly #hub: Hub;
  readonly #closing = new AbortController();
  readonly #controls = new Set<string>();
  readonly #triggers = new Map<string, Trigger>();

  constructor(hub: Hub, source: InputSource) {
    this.#hub = hub;
    this.source = source;
  }

  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  get device(): string | undefined {
    return this.#hub.device;
  }

  setControl(control: string, level: number): void {
    if (this.signal.aborted) return;
    this.#hub.report(this.source.device, this.#hub.mapper.control(control), level);
    this.#controls.add(control);
  }

  setAction(name: string, level: number): void {
    const { mapper, capture } = this.#hub;
    if (this.signal.aborted) return;
    let trigger = this.#triggers.get(name);
    if (!trigger) {
      mapper.action(name).direct.push((trigger = new Trigger([[new Signal(name)]])));
      this.#triggers.set(name, trigger);
      mapper.hear();
    }
    level = level > 0 && !capture.isWaiting ? Math.min(1, level) : 0;
    if (level === trigger.chord[0].level) return;
    mapper.set(trigger.chord[0], level, true, now());
    if (level > 0) this.#hub.use(this.source.device);
  }

  move(x: number, y: number): void {
    if (this.signal.aborted || !Number.isFinite(x + y)) return;
    this.#hub.motion.x += x;
    this.#hub.motion.y += y;
    this.#hub.use(this.source.device);
  }

  isActive(action: string): boolean {
    return this.#hub.mapper.action(action).active;
  }

  release(): void {
    for (const name of this.#triggers.keys()) this.setAction(name, 0);
    for (const name of this.#controls) this.#hub.release(name);
  }

  close(): void {
    if (this.signal.aborted) return;
    this.release();
    for (const [name, trigger] of this.#triggers) {
      const action = this.#hub.mapper.action(name);
      action.direct = action.direct.filter((other) => other !== trigger);
    }
    this.#closing.abort();
  }
}
