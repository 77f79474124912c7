import { startServer } from '@zfx/network/node';

const CHAT = 1;

const server = await startServer({ port: 0 });
server.listen(CHAT, ({ sender, payload }) => {
  const shout = new TextDecoder().decode(payload).toUpperCase();
  server.broadcast(CHAT, new TextEncoder().encode(shout), { sender });
});
console.log(server.url);
