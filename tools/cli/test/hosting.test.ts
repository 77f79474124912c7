import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { createMatchClient } from '@zfx/deathmatch-rules';
import { createWebSocketTransport } from '@zfx/network/node';
import { RTCPeerConnection as Polyfill } from 'node-datachannel/polyfill';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LocalGame } from '../src/play/local-game.js';
import { resolveConfig } from '../src/serve/config.js';
import { arenaFile } from '../src/serve/level-file.js';
import { prepareLevel } from '../src/serve/prepare-level.js';
import { startGameServer } from '../src/serve/server.js';
import { folderWith, mapText } from './helpers.js';

const until = (read) => expect.poll(read, { timeout: 60_000, interval: 20 });

test('zfx play reads an arena once', async () => {
  const game = new LocalGame(undefined, () => {});
  const download = () => game.answer({ path: 'levels/hearth.zfxlevel', raw: { headers: {} } });
  const [first, second] = [await download(), await download()];
  expect([first.status, second.body === first.body]).toEqual([200, true]);
});

test('zfx play names a map without spawn points once, and hosts the arenas instead', async () => {
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  const file = join(folderWith({ 'bare.map': mapText() }), 'bare.map');
  const matches = await new LocalGame(file, () => {}).host(createServer(), '/connect');
  onTestFinished(() => matches.dispose());
  expect(printed.mock.calls.flat().filter((line) => line.startsWith('error'))).toEqual([
    `error: ${file}: this level has no spawn points; add an info_player_deathmatch to it`,
  ]);
  expect(matches.createMatch({ fillTo: 0 }).current.arena.name).toBe('orrery');
});

async function serveWith(webrtc) {
  const config = resolveConfig({ port: 0, levels: ['hearth'], defaults: { fillTo: 0 }, webrtc });
  const server = await startGameServer({ appFolder: folderWith({}), config, log() {} });
  onTestFinished(() => server.dispose());
  return server;
}

test('with "webrtc" in its config, zfx serve plays over the UDP port that it names', async () => {
  const spare = createSocket('udp4').bind(0, '127.0.0.1');
  await once(spare, 'listening');
  const { port } = spare.address();
  await once(spare.close(), 'close');
  const { url } = await serveWith({ port, bindAddress: '127.0.0.1', publicAddress: '127.0.0.1' });

  const offered = [];
  class RTCPeerConnection extends Polyfill {
    constructor() {
      super({ iceServers: [], bindAddress: '127.0.0.1' });
    }
    addIceCandidate(init) {
      offered.push(init.candidate.split(' ').slice(4, 6).join(':'));
      return super.addIceCandidate(init);
    }
  }
  const transport = createWebSocketTransport(new URL('connect', url), { RTCPeerConnection });
  const { level } = await prepareLevel(arenaFile('hearth'));
  const client = createMatchClient({ transport, name: 'Ann', loadLevel: () => level });
  const frames = setInterval(() => client.update(), 16);
  onTestFinished(() => (clearInterval(frames), client.dispose()));

  await until(() => [client.state, client.network.hasDatagrams]).toEqual(['playing', true]);
  const { tick } = client.view;
  await until(() => client.view.tick).toBeGreaterThan(tick + 20);
  expect([offered, client.network.hasDatagrams]).toEqual([[`127.0.0.1:${port}`], true]);
});

test('a "webrtc" address that is a name stops the server from starting', async () => {
  await expect(serveWith({ bindAddress: 'localhost' })).rejects.toThrow('not an IP address');
});
