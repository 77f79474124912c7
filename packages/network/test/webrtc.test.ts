import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { RTCPeerConnection as Polyfill } from 'node-datachannel/polyfill';
import { expect, onTestFinished, test } from 'vitest';
import { createDataChannels } from '../src/node/webrtc.js';
import { echoOf, join, serve, soon } from './real.js';
import { UNRELIABLE } from './rig.js';

/** A client's WebRTC on loopback, whose offer can be changed on its way. */
function webRtc(edit = (sdp) => sdp) {
  const made = [];
  class RTCPeerConnection extends Polyfill {
    candidates = [];
    constructor(configuration) {
      super({ ...configuration, bindAddress: '127.0.0.1' });
      made.push(this);
    }
    async createOffer() {
      return { type: 'offer', sdp: edit((await super.createOffer()).sdp) };
    }
    addIceCandidate(init) {
      this.candidates.push(init.candidate.split(' ').slice(4, 6).join(':'));
      return super.addIceCandidate(init);
    }
  }
  return { RTCPeerConnection, made };
}

async function udpSocket() {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  await once(socket, 'listening');
  return socket;
}

test('unreliable packets take the data channel, and the WebSocket when it closes', async () => {
  const server = await serve({ dataChannels: await createDataChannels() });
  const rtc = webRtc();
  const client = await join(server.url, rtc);
  const both = () => [client.hasDatagrams, server.peers.get(1).hasDatagrams];
  await soon(both).toEqual([true, true]);
  expect(rtc.made[0].candidates.join()).toMatch(/^127\.0\.0\.1:\d+$/);
  expect(await echoOf(client, 'by UDP', UNRELIABLE)).toBe('by UDP');
  rtc.made[0].close();
  await soon(both).toEqual([false, false]);
  expect(await echoOf(client, 'by TCP', UNRELIABLE)).toBe('by TCP');
});

test('clients share one UDP port, and the server never calls an address from an offer', async () => {
  const [decoy, spare] = [await udpSocket(), await udpSocket()];
  const { port } = spare.address();
  await once(spare.close(), 'close');
  onTestFinished(() => void decoy.close());
  let calls = 0;
  decoy.on('message', () => calls++);
  const line = `a=candidate:1 1 UDP 2122317823 127.0.0.1 ${decoy.address().port} typ host\r\n`;
  const server = await serve({ dataChannels: await createDataChannels({ port }) });
  const rtc = webRtc((sdp) => sdp + line);
  const clients = [await join(server.url, rtc), await join(server.url, rtc)];
  await soon(() => clients.map(({ hasDatagrams }) => hasDatagrams)).toEqual([true, true]);
  expect(rtc.made.flatMap(({ candidates }) => candidates)).toEqual(
    Array(2).fill(`127.0.0.1:${port}`),
  );
  expect(calls).toBe(0);
});

test('an offer that makes no sense leaves the WebSocket working', async () => {
  const server = await serve({ dataChannels: await createDataChannels() });
  let wasOffered = false;
  const client = await join(
    server.url,
    webRtc(() => ((wasOffered = true), 'v=0')),
  );
  await soon(() => wasOffered).toBe(true);
  expect([await echoOf(client, 'a', UNRELIABLE), client.hasDatagrams]).toEqual(['a', false]);
});
