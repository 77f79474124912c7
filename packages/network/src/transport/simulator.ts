import { createRandom, ZfxError } from '@zfx/core';
import { realTimeline, type Timeline } from '../time.js';
import { Lane, type Conditions } from './lane.js';
import type { Link, LinkListener, Transport } from './types.js';

export interface SimulatorOptions {
  /** Default: a perfect line. */
  readonly conditions?: Partial<Conditions>;
  /** With a virtual timeline, the same seed gives the same run. Default 1. */
  readonly seed?: number;
  readonly timeline?: Timeline;
}

/** A transport behind a bad line. */
export interface Simulator extends Transport {
  /** May be changed at any time. */
  readonly conditions: Conditions;
  /** Breaks the open links, and loses all that is on its way. */
  cut(): void;
}

/** Puts a bad line between a client and any transport, be it a real one. */
export function createSimulator(transport: Transport, options: SimulatorOptions = {}): Simulator {
  const { timeline = realTimeline, seed = 1 } = options;
  const perfect = { delay: 0, jitter: 0, loss: 0, reordering: 0, duplication: 0 };
  const conditions = { ...perfect, bytesPerSecond: Infinity, datagrams: true };
  Object.assign(conditions, options.conditions);
  checkConditions(conditions);
  const random = createRandom(seed);
  const breakers = new Set<() => void>();

  function open(listener: LinkListener): Link {
    const up = new Lane(timeline, conditions, random);
    const down = new Lane(timeline, conditions, random);
    let isHeard = true;
    let isCut = false;
    const end = (): void => {
      breakers.delete(breakLink);
      if (!isHeard) return;
      isHeard = false;
      listener.close();
    };
    const breakLink = (): void => {
      isCut = true;
      inner.close();
      timeline.after(0, end);
    };
    const inner = transport.open({
      frame(frame, isDatagram) {
        const arrive = (): unknown => isHeard && !isCut && listener.frame(frame, isDatagram);
        // Until its heartbeats tell the server that there are no datagrams, they join the stream.
        if (isDatagram && conditions.datagrams) down.datagram(frame.length, arrive);
        else down.stream(frame.length, arrive);
      },
      close: () => down.stream(0, end),
    });
    breakers.add(breakLink);
    return {
      get backlog() {
        return up.backlog + inner.backlog;
      },
      get hasDatagrams() {
        return inner.hasDatagrams && conditions.datagrams;
      },
      send: (frame) => up.stream(frame.length, () => isCut || inner.send(frame)),
      sendDatagram(frame) {
        if (conditions.datagrams)
          up.datagram(frame.length, () => isCut || inner.sendDatagram(frame));
      },
      close() {
        isHeard = false;
        breakers.delete(breakLink);
        up.stream(0, () => inner.close());
      },
    };
  }

  return { conditions, open, cut: () => breakers.forEach((breakLink) => breakLink()) };
}

function checkConditions({ datagrams: _, ...numbers }: Conditions): void {
  for (const [name, value] of Object.entries(numbers)) {
    const isShare = ['loss', 'reordering', 'duplication'].includes(name);
    const isRate = name === 'bytesPerSecond';
    if (isRate ? value > 0 : value >= 0 && value <= (isShare ? 1 : 60)) continue;
    const range = isRate ? 'above 0' : isShare ? 'a share from 0 to 1' : 'from 0 to 60 seconds';
    throw new ZfxError('network/bad-option', `${name} must be ${range}, not ${value}`);
  }
}
