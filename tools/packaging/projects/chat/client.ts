import { createClient } from '@zfx/network';
import { createWebSocketTransport } from '@zfx/network/node';

const CHAT = 1;

const client = createClient({ transport: createWebSocketTransport(process.argv[2]), name: 'Ann' });
client.listen(CHAT, ({ sender, payload }) => {
  console.log(`${client.members.get(sender)?.name}: ${new TextDecoder().decode(payload)}`);
  client.dispose();
});
client.send(CHAT, new TextEncoder().encode('hello'));
