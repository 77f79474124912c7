// One module for both ends: the page starts it again as a worker, where it is the server.
import { acceptPort, createClient, createPortTransport, createServer } from '../src/index.js';

const DOUBLE = 1;

if (typeof document === 'undefined') {
  const server = createServer();
  server.listen(DOUBLE, ({ sender, payload, reliable }) =>
    server.send(
      sender,
      DOUBLE,
      payload.map((byte) => 2 * byte),
      { reliable },
    ),
  );
  acceptPort(server, self);
}

export async function exchange() {
  const worker = new Worker(import.meta.url, { type: 'module' });
  const client = createClient({ transport: createPortTransport(worker) });
  const ask = (bytes, reliable) =>
    new Promise((resolve) => {
      const stop = client.listen(DOUBLE, (packet) => {
        resolve({ bytes: [...packet.payload], reliable: packet.reliable });
        stop();
      });
      client.send(DOUBLE, Uint8Array.from(bytes), { reliable });
    });
  const answers = [await ask([1, 2], true), await ask([3], false)];
  client.dispose();
  worker.terminate();
  return answers;
}
