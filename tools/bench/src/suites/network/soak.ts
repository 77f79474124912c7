import { fork, type ChildProcess } from 'node:child_process';
import { createClient, type Client } from '@zfx/network';
import { createWebSocketTransport } from '@zfx/network/node';
import { costResult, type Result } from '../../result.js';
import type { ServerReport } from './soak-server.js';
import { DOWN_BYTES, NUMBERED, NumberedStream, RATE, runTicks } from './soak-stream.js';
import { totalsOf, until, UP_BYTES } from './soak-stream.js';

const CLIENTS = 255;
/**
 * Flat, give or take the packets that are unconfirmed at the moment of looking. Keeping just 16
 * bytes of each packet would add 7 MB in a minute, to about 12.
 */
const MEMORY_BUDGET_PERCENT = 115;

function nextMessage<Message>(child: ChildProcess): Promise<Message> {
  return new Promise((resolve, reject) => {
    child.once('message', (message) => resolve(message as Message));
    child.once('exit', (status) => reject(new Error(`The soak's server ended with ${status}.`)));
  });
}

/** Real WebSocket clients exchange numbered packets with a server in another process. */
export async function soak(seconds = 60): Promise<Result[]> {
  const child = fork(new URL('soak-server.js', import.meta.url), [`${CLIENTS}`, `${seconds}`], {
    execArgv: [...process.execArgv, '--expose-gc'],
  });
  const clients: Client[] = [];
  try {
    const transport = createWebSocketTransport(await nextMessage<string>(child));
    while (clients.length < CLIENTS) clients.push(createClient({ transport }));
    await Promise.all(clients.map((client) => client.ready()));
    await until(() => clients.filter(({ members }) => members.size === CLIENTS).length, CLIENTS);
    const ids = new Set(clients.map(({ id }) => id));
    if (ids.size < CLIENTS) throw new Error('Two clients have the same id.');

    const streams = clients.map(() => new NumberedStream());
    const poll = (): number => {
      for (const [i, client] of clients.entries()) {
        for (let packet; (packet = client.poll());) {
          if (packet.type === NUMBERED) streams[i].check(client.id, DOWN_BYTES, packet.payload);
        }
      }
      return totalsOf(streams).received;
    };
    child.send('start');
    const play = runTicks(seconds, () => {
      poll();
      clients.forEach((client, i) => client.send(NUMBERED, streams[i].next(client.id, UP_BYTES)));
    });
    const [server] = await Promise.all([nextMessage<ServerReport>(child), play]);
    await until(poll, server.sent);

    const due = 2 * CLIENTS * seconds * RATE;
    const own = totalsOf(streams);
    const good = own.received + server.received - own.faults - server.faults;
    const [early, late] = server.memory;
    const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
    console.error(
      `Soak: ${good} of ${due} packets, ${own.faults + server.faults} wrong, ${server.breaks} broken lines; the server went from ` +
        `${megabytes(early)} to ${megabytes(late)} MB, on ${server.cpuSeconds.toFixed(1)} s of CPU.`,
    );
    const title = `${CLIENTS} WebSocket clients, ${seconds} s`;
    const budget = { peerName: 'budget', target: 1 };
    const ratio = Math.min(good / due, due / (own.received + server.received));
    return [
      {
        name: `${title}: intact and in order`,
        unit: 'packets',
        ours: good,
        peer: due,
        ratio,
        ...budget,
      },
      costResult({
        name: `${title}: server memory at the end, of that a quarter in`,
        unit: '%',
        ours: (100 * late) / early,
        peer: MEMORY_BUDGET_PERCENT,
        ...budget,
      }),
    ];
  } finally {
    for (const client of clients) client.dispose();
    child.kill();
  }
}
