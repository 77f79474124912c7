// The soak's server, in a process of its own so that its memory and CPU time are its alone.
import { once } from 'node:events';
import { startServer } from '@zfx/network/node';
import { DOWN_BYTES, NUMBERED, NumberedStream, RATE, runTicks } from './soak-stream.js';
import { totalsOf, until, UP_BYTES, type Totals } from './soak-stream.js';

export interface ServerReport extends Totals {
  /** Bytes of heap and buffers after a collection: a quarter of the way in, and at the end. */
  readonly memory: readonly number[];
  readonly cpuSeconds: number;
  readonly breaks: number;
}

function liveBytes(): number {
  // Buffers are freed after the collection that finds them dead, and counted by the next.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

const [clients, seconds] = process.argv.slice(2).map(Number);
const limits = { maxConnectionsPerAddress: clients, connectionsPerMinute: clients };
const server = await startServer({ port: 0, limits });
const streams = new Map<number, NumberedStream>();
let breaks = 0;
server.on('join', ({ id }) => streams.set(id, new NumberedStream()));
server.on('away', () => breaks++);
server.on('leave', () => breaks++);
process.on('disconnect', () => process.exit());
process.send!(server.url);
await once(process, 'message');

function poll(): number {
  for (let packet; (packet = server.poll());) {
    const { type, sender, payload } = packet;
    if (type === NUMBERED) streams.get(sender)!.check(sender, UP_BYTES, payload);
  }
  return totalsOf(streams.values()).received;
}

const memory: number[] = [];
const cpuAtStart = process.cpuUsage();
await runTicks(seconds, (index) => {
  poll();
  if (index === Math.floor((seconds * RATE) / 4)) memory.push(liveBytes());
  if (index === seconds * RATE - 1) memory.push(liveBytes());
  for (const [id, stream] of streams) server.send(id, NUMBERED, stream.next(id, DOWN_BYTES));
});
const { user, system } = process.cpuUsage(cpuAtStart);
await until(poll, clients * seconds * RATE);
const report = { ...totalsOf(streams.values()), memory, cpuSeconds: (user + system) / 1e6, breaks };
process.send!(report satisfies ServerReport);
