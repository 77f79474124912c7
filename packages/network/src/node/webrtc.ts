/// <reference types="node" />
import { isIP } from 'node:net';
import { ZfxError } from '@zfx/core';
import type * as Rtc from 'node-datachannel';
import { MAX_QUEUED_DATAGRAM_BYTES, type Signal } from '../transport/data-channel.js';
import type { DataChannel, DataChannels } from './data-channels.js';

export interface DataChannelOptions {
  /** Default: the address at which the client's WebSocket arrived. Set it behind a proxy. */
  readonly bindAddress?: string;
  /** The IP address to give to clients, where a cloud or a router maps it to this machine. */
  readonly publicAddress?: string;
  /** One UDP port for all clients, to open in a firewall. Default: a free one for each. */
  readonly port?: number;
  /** STUN or TURN servers, as 'stun:host:3478'. Default none: no third party is contacted. */
  readonly iceServers?: readonly string[];
}

type Call = Parameters<DataChannels['answer']>[0];

/** What a browser's channel takes in one piece. */
const MAX_MESSAGE_BYTES = 262144;

/**
 * Loads node-datachannel, for the `dataChannels` option of `startServer` and `attachWebSockets`.
 * Rejects with `network/no-webrtc` if it is not installed, or has no build for this machine.
 */
export async function createDataChannels(options: DataChannelOptions = {}): Promise<DataChannels> {
  for (const address of [options.bindAddress, options.publicAddress]) {
    if (address === undefined || isIP(address)) continue;
    throw new ZfxError('network/bad-option', `'${address}' is not an IP address`);
  }
  const { PeerConnection } = await import('node-datachannel').catch((cause: unknown) => {
    const message = 'data channels need a package that did not load: npm install node-datachannel';
    throw new ZfxError('network/no-webrtc', message, { cause });
  });
  const { bindAddress, port, iceServers = [] } = options;
  return {
    answer(call) {
      const offer = rebuildOffer(call.offer);
      if (offer === undefined) return undefined;
      let connection: Rtc.PeerConnection | undefined;
      try {
        connection = new PeerConnection('zfx', {
          iceServers: [...iceServers],
          bindAddress: bindAddress ?? call.localAddress,
          disableAutoNegotiation: true,
          maxMessageSize: MAX_MESSAGE_BYTES,
          ...(port ? { enableIceUdpMux: true, portRangeBegin: port, portRangeEnd: port } : {}),
        });
        return answer(connection, offer, call, options.publicAddress);
      } catch {
        // The client keeps its WebSocket.
        connection?.close();
        return undefined;
      }
    },
  };
}

/**
 * Only the client's keys reach the native parser. Above all its addresses do not, so it cannot make
 * the server send to a host of its choosing: the server replies to where a signed check came from.
 */
function rebuildOffer(sdp: string): string | undefined {
  const keys = [
    /^a=mid:\w{1,16}$/m,
    /^a=ice-ufrag:[\w+/]{4,256}$/m,
    /^a=ice-pwd:[\w+/]{22,256}$/m,
    /^a=fingerprint:sha-256 (?:[\dA-Fa-f]{2}:){31}[\dA-Fa-f]{2}$/m,
  ].map((pattern) => pattern.exec(sdp)?.[0]);
  if (keys.includes(undefined)) return undefined;
  const session = ['v=0', 'o=- 0 0 IN IP4 0.0.0.0', 's=-', 't=0 0'];
  const media = ['m=application 9 UDP/DTLS/SCTP webrtc-datachannel', 'c=IN IP4 0.0.0.0'];
  const sctp = ['a=setup:actpass', 'a=sctp-port:5000', `a=max-message-size:${MAX_MESSAGE_BYTES}`];
  return [...session, ...media, ...keys, ...sctp, ''].join('\r\n');
}

function answer(
  connection: Rtc.PeerConnection,
  offer: string,
  call: Call,
  publicAddress: string | undefined,
): DataChannel {
  const signal = (message: Signal): void => call.signal(JSON.stringify(message));
  let isOpen = false;
  let isClosed = false;
  // The library's callbacks come in no fixed order, and a candidate is of no use before the answer.
  let early: Signal[] | undefined = [];
  connection.onLocalDescription((sdp) => {
    for (const message of [{ answer: sdp }, ...(early ?? [])]) signal(message);
    early = undefined;
  });
  connection.onLocalCandidate((line) => {
    const words = line.replace(/^a=/, '').split(' ');
    if (publicAddress && words[7] === 'host') words[4] = publicAddress;
    const message = { candidate: words.join(' ') };
    if (early) early.push(message);
    else signal(message);
  });
  const options = { negotiated: true, id: 0, unordered: true, maxRetransmits: 0 };
  const channel = connection.createDataChannel('zfx', options);
  const close = (): void => {
    if (isClosed) return;
    [isOpen, isClosed] = [false, true];
    channel.close();
    connection.close();
  };
  // There is one channel. What came on another would pile up unread.
  connection.onDataChannel((other) => {
    other.close();
    close();
  });
  channel.onOpen(() => (isOpen = !isClosed));
  channel.onClosed(close);
  channel.onError(close);
  channel.onMessage((data) => {
    const isText = typeof data === 'string';
    call.receive(
      isText ? new Uint8Array() : data instanceof Uint8Array ? data : new Uint8Array(data),
    );
  });
  connection.setRemoteDescription(offer, 'offer');
  connection.setLocalDescription('answer');
  return {
    get isOpen() {
      return isOpen;
    },
    send(frame) {
      try {
        if (channel.bufferedAmount() > MAX_QUEUED_DATAGRAM_BYTES) return;
        channel.sendMessageBinary(Buffer.from(frame.buffer, frame.byteOffset, frame.length));
      } catch {
        // It has just closed, or the frame is too large for it: one more lost datagram.
      }
    },
    close,
  };
}
