import { isDeepStrictEqual } from 'node:util';
import type { Level } from '@zfx/level';
import type { Link, LinkListener } from '@zfx/network';
import { hostCrowd, WARM_UP, type CrowdGame } from './crowd.js';

const SINK: Link = { backlog: 0, hasDatagrams: true, send() {}, sendDatagram() {}, close() {} };

/**
 * Feeds a game's packets to a fresh server, which so has the core to itself, as a real one has.
 * @returns Milliseconds for each tick: reading the packets before it, the game, and the snapshots.
 */
export function replayCrowd(level: Level, game: CrowdGame): number[] {
  const { timeline, server, match } = hostCrowd(level, game.count);
  const listeners: LinkListener[] = [];
  const tickMs: number[] = [];
  let last = performance.now();
  server.on('tick', () => {
    const now = performance.now();
    if (timeline.now() > WARM_UP) tickMs.push(now - last);
    last = now;
  });
  for (const { time, link, frame, isDatagram } of game.arrivals) {
    timeline.advance(Math.max(0, time - timeline.now()));
    (listeners[link] ??= server.network.accept(SINK)).frame(frame, isDatagram);
  }
  timeline.advance(Math.max(0, WARM_UP + game.seconds - timeline.now()));
  server.dispose();
  if (!isDeepStrictEqual({ ...match.counters }, game.counters))
    throw new Error('the replay is another game');
  return tickMs;
}
