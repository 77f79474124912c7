import { workerData as port } from 'node:worker_threads';
import { acceptPort, createServer } from '../src/index.js';

// As in a page's worker, which gets messages whether or not it is listening yet.
await new Promise((resolve) => port.once('message', resolve));

const server = createServer();
server.listen(1, ({ sender, payload, reliable }) => server.send(sender, 1, payload, { reliable }));
acceptPort(server, port);
