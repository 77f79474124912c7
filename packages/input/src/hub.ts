import { createEmitter, type Emitter, type Logger } from '@zfx/core';
import { Capture, type CaptureOptions } from './capture.js';
import type { Mapper } from './mapping/mapper.js';
import type { Signal } from './mapping/signal.js';
import type { ControlEvent, InputEvents } from './types.js';

/** Between two polls. Older ones are dropped, so a game that stops polling does not grow. */
const MAX_EVENTS = 256;

export const now = (): number => performance.now() / 1000;

/** Where every device reports. */
export class Hub {
  readonly mapper: Mapper;
  readonly log: Logger | undefined;
  readonly emitter: Emitter<InputEvents> = createEmitter();
  readonly capture = new Capture();
  readonly cursor = { x: 0, y: 0 };
  /** Since it was last taken. */
  readonly motion = { x: 0, y: 0, wheel: 0 };
  /** As of the last poll. */
  events: ControlEvent[] = [];
  device: string | undefined;
  #pending: ControlEvent[] = [];

  constructor(mapper: Mapper, log?: Logger) {
    this.mapper = mapper;
    this.log = log;
  }

  /**
   * @param isNew False for a control that turns out to have been down for a while.
   * @param time Seconds.
   */
  report(device: string, control: Signal, level: number, isNew = true, time?: number): void {
    const { name, down: wasDown } = control;
    level = level > 0 ? Math.min(1, level) : 0;
    const down = control.isDownAt(level);
    if (this.capture.takes(name, level, down, isNew) || level === control.level) return;
    time ??= now();
    this.mapper.set(control, level, isNew, time);
    if (down === wasDown) return;
    this.#pending.push({ control: name, down, time, ...this.cursor });
    if (this.#pending.length > MAX_EVENTS) this.#pending.shift();
    if (down && isNew) this.use(device);
  }

  tap(device: string, name: string, time: number): void {
    this.report(device, this.mapper.control(name), 1, true, time);
    this.release(name, time);
  }

  release(name: string, time?: number): void {
    const control = this.mapper.findControl(name);
    if (control) this.report('', control, 0, true, time);
  }

  releaseAll(matches: (control: string) => boolean = () => true): void {
    for (const { name } of this.mapper.controls) if (matches(name)) this.release(name);
  }

  use(device: string): void {
    if (device !== this.device) this.emitter.emit('device', (this.device = device));
  }

  startCapture(options: CaptureOptions): Promise<string | undefined> {
    this.capture.end();
    // The button that began it may still be down, and is not the answer.
    const down = this.mapper.controls.filter((control) => control.down);
    this.releaseAll((name) => !this.capture.swallowed.has(name));
    for (const { name } of down) this.capture.swallowed.add(name);
    return this.capture.start(options);
  }

  latch(): void {
    const { events } = this;
    this.mapper.latch();
    if (events.length > 0) events.length = 0;
    this.events = this.#pending;
    this.#pending = events;
  }
}
