import { ZfxError, type Warning } from '@zfx/core';
import type { Level, LevelDocument } from '@zfx/level';
import { createPortTransport, type Timeline, type Transport } from '@zfx/network';
import type { Opening, Order, Report } from './messages.js';
import { createPausableTimeline, type PausableTimeline } from './timeline.js';

export interface OfflineListener {
  readonly load: (name: string) => Promise<Level | LevelDocument>;
  readonly onWarning: (warning: Warning) => void;
  /** The match cannot go on, or cannot begin. */
  readonly onError: (error: unknown) => void;
}

/** The page's end of a match whose server is at the far end of a port. */
export class OfflineMatch {
  readonly transport: Transport;
  readonly timeline: PausableTimeline;
  /** Never settles if the match cannot begin: `onError` hears of that. */
  readonly opened: Promise<void>;
  readonly #port: MessagePort;

  constructor(port: MessagePort, opening: Opening, listener: OfflineListener, time?: Timeline) {
    this.#port = port;
    this.transport = createPortTransport(port);
    this.timeline = createPausableTimeline(time);
    const supply = async (name: string): Promise<void> =>
      this.#order({ order: 'level', name, level: withoutLooks(await listener.load(name)) });
    this.opened = new Promise((resolve) => {
      port.onmessage = ({ data }: MessageEvent<Report>) => {
        if (data.report === 'opened') resolve();
        else if (data.report === 'need') supply(data.name).catch(listener.onError);
        else if (data.report === 'warning') listener.onWarning(data.warning);
        else if (data.report === 'failed') listener.onError(new ZfxError(data.code, data.message));
      };
    });
    this.#order({ order: 'open', opening: { ...opening, level: withoutLooks(opening.level) } });
  }

  setPaused(paused: boolean): void {
    if (paused === this.timeline.paused) return;
    this.timeline.paused = paused;
    this.#order({ order: 'pause', paused });
  }

  /** Says that the first frame is on the screen, so that slow work may begin. */
  tellShown(): void {
    this.#order({ order: 'shown' });
  }

  dispose(): void {
    this.timeline.paused = true;
    this.#order({ order: 'close' });
    this.#port.close();
  }

  #order(order: Order): void {
    this.#port.postMessage(order);
  }
}

/** A server has no use for them, and they are most of what would be copied. */
function withoutLooks(level: Level | LevelDocument): Level | LevelDocument {
  if (!('models' in level)) return level;
  const bare: Level = { ...level, textures: new Map() };
  delete bare.light;
  return bare;
}
