import { WebSocket } from 'ws';
import type { Transport } from '../transport/types.js';
import { createWebSocketTransport as create } from '../transport/websocket.js';
import type { WebSocketOptions } from '../transport/websocket.js';

export { attachWebSockets, type AttachOptions } from './attach.js';
export { isLoopbackOrigin } from './callers.js';
export type { DataChannel, DataChannels } from './data-channels.js';
export { startServer, type StartedServer, type StartOptions } from './start.js';

/** As the function of this name in '@zfx/network', for Node 20, which has no WebSocket of its own. */
export function createWebSocketTransport(url: string | URL, options?: WebSocketOptions): Transport {
  return create(url, { WebSocket, ...options });
}
