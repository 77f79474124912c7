import type { Server as HttpServer } from 'node:http';
import { createServer, type Server } from '@zfx/network';
import { attachWebSockets } from '@zfx/network/node';
import { createDataChannels } from '@zfx/network/node/webrtc';
import { hostChat, openChatRoom } from './chat/server.js';
import { hostFiles } from './files/server.js';
import { CHAT_ROOMS, PROTOCOL } from './protocol.js';
import { hostScene } from './scene/server.js';

/** Runs the server of all the samples, at one path of an HTTP server. */
export async function host(http: HttpServer, path: string): Promise<Server> {
  // WebRTC is optional: without it, unreliable packets share the WebSocket.
  const dataChannels = await createDataChannels().catch(() => undefined);

  const server: Server = createServer({
    protocol: PROTOCOL,
    // The defaults suit a game's commands. Files want more.
    limits: { bytesPerSecond: 32 * 2 ** 20, packetsPerSecond: 2000 },
    authenticate({ room }) {
      if (room.startsWith(CHAT_ROOMS) && !server.rooms.has(room)) openChatRoom(server, room);
      return { room };
    },
  });

  hostChat(server.createRoom(`${CHAT_ROOMS}General`));

  const files = server.createRoom('files', { listed: false });
  hostChat(files);
  hostFiles(files);

  const scene = hostScene(server.createRoom('scene', { listed: false }));
  void server.closed.then(() => scene.dispose());

  attachWebSockets(server, http, { path, dataChannels });
  return server;
}
