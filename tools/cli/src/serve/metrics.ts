import type { MatchServer } from '@zfx/deathmatch-rules';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

/** Seconds. A quarter of a tick, half of one and a whole one are among them. */
const TICK_BUCKETS = [0.00025, 0.0005, 0.001, 0.002, 0.00417, 0.00833, 0.01667, 0.05, 0.25];

/** No label holds a match or a player, so the number of series stays fixed. */
export function createMetrics(server: MatchServer): Registry {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });

  const gauge = (name: string, help: string, read: () => number): void => {
    const metric = new Gauge({ name, help, registers, collect: (): void => metric.set(read()) });
  };
  const total = (
    name: string,
    help: string,
    read: () => number | ReadonlyMap<string, number>,
    labelNames: string[] = [],
  ): void => {
    const collect = (): void => {
      const value = read();
      metric.reset();
      if (typeof value === 'number') metric.inc(value);
      else for (const [reason, count] of value) metric.inc({ reason }, count);
    };
    const metric = new Counter({ name, help, labelNames, registers, collect });
  };
  const games = server.counters.bind(server);
  const lines = server.network.counters.bind(server.network);

  gauge('zfx_matches', 'Open matches.', () => games().matches);
  gauge('zfx_people', 'Players and spectators, connected or expected back.', () => games().people);
  gauge('zfx_bots', 'Bots in all matches.', () => games().bots);
  gauge('zfx_connections', 'Open connections.', () => lines().connections);
  gauge('zfx_draining', '1 while the server is going down.', () => Number(server.network.draining));
  total('zfx_dropped_ticks_total', 'Ticks skipped under load.', () => games().droppedTicks);
  total('zfx_freezes_total', 'Players frozen.', () => games().freezes);
  total('zfx_games_total', 'Games played to their end.', () => games().finishedGames);
  total('zfx_faults_total', 'Matches closed by a fault.', () => games().faults);
  total('zfx_joins_total', 'Clients let in.', () => lines().joins);
  total('zfx_refusals_total', 'Clients kept out.', () => lines().refusals, ['reason']);
  total('zfx_leaves_total', 'Clients that left.', () => lines().leaves, ['reason']);
  total('zfx_sent_bytes_total', 'Bytes sent to clients.', () => lines().traffic.bytesSent);
  total('zfx_received_bytes_total', 'Bytes from clients.', () => lines().traffic.bytesReceived);

  const help = 'Time that one tick of one match took.';
  const ticks = new Histogram({ name: 'zfx_tick_seconds', help, buckets: TICK_BUCKETS, registers });
  server.on('tick', ({ seconds }) => ticks.observe(seconds));
  return registry;
}
