// The client's half of a data channel. The server's is in node/webrtc.ts.

/** A text frame on the WebSocket. The server invites, the client offers, the server answers. */
export interface Signal {
  readonly invite?: true;
  readonly offer?: string;
  readonly answer?: string;
  readonly candidate?: string;
}

/** The part of `RTCPeerConnection` that is used: the package is compiled without the DOM's types. */
interface PeerConnection {
  createDataChannel(label: string, options: object): RTCDataChannel;
  createOffer(): Promise<{ sdp?: string }>;
  setLocalDescription(description: object): Promise<void>;
  setRemoteDescription(description: object): Promise<void>;
  addIceCandidate(candidate: object): Promise<void>;
  close(): void;
}

export type PeerConnectionClass = new (configuration: never) => object;

/** Datagrams are dropped rather than queued behind this much, as they would arrive stale. */
export const MAX_QUEUED_DATAGRAM_BYTES = 16384;

export interface ClientChannel {
  readonly isOpen: boolean;
  signal(signal: Signal): void;
  send(frame: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

/**
 * Offers a channel. Our own addresses are never sent: we call the server's, and it learns ours from
 * the call. Whatever fails leaves the channel closed, and the WebSocket carries on.
 */
export function offerChannel(
  Connection: PeerConnectionClass,
  iceServers: readonly object[],
  reply: (signal: Signal) => void,
  receive: (frame: Uint8Array) => void,
): ClientChannel {
  const connection = new Connection({ iceServers } as never) as PeerConnection;
  const options = { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 };
  const channel = connection.createDataChannel('zfx', options);
  channel.binaryType = 'arraybuffer';
  channel.onmessage = ({ data }) => receive(new Uint8Array(data as ArrayBuffer));
  let steps = Promise.resolve();
  const queue = (step: () => Promise<void>): void => {
    steps = steps.then(step).catch(() => {});
  };
  let mid = '0';
  queue(async () => {
    const offer = await connection.createOffer();
    await connection.setLocalDescription(offer);
    mid = /^a=mid:(\S+)/m.exec(offer.sdp ?? '')?.[1] ?? mid;
    reply({ offer: offer.sdp });
  });
  return {
    get isOpen() {
      return channel.readyState === 'open';
    },
    signal({ answer, candidate }) {
      if (answer) queue(() => connection.setRemoteDescription({ type: 'answer', sdp: answer }));
      if (candidate) queue(() => connection.addIceCandidate({ candidate, sdpMid: mid }));
    },
    send(frame) {
      if (channel.bufferedAmount > MAX_QUEUED_DATAGRAM_BYTES) return;
      try {
        channel.send(frame);
      } catch {
        // It has just closed, or the frame is too large for it: one more lost datagram.
      }
    },
    close() {
      channel.onmessage = null;
      connection.close();
    },
  };
}
