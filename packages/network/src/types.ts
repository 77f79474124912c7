/** The id of the server. Clients have ids from 1 to 65535. */
export const SERVER_ID = 0;

/** Types that the library sends. A game's own run from 0 to 65279. */
export const PacketType = {
  /** To a client, first of all: `sender` is its id. Comes again if it has to start afresh. */
  welcome: 0xff00,
  /** `sender` is in the room. Comes once for each member, oneself included. */
  join: 0xff01,
  /** `sender` has left for good. The payload is the code of the reason, as UTF-8. */
  leave: 0xff02,
} as const;

/** Its `type` is the game's own, from 0 to 65279, or one of `PacketType`. */
export interface Packet {
  readonly type: number;
  /** On the server, taken from the connection. On a client, 0 unless the server says otherwise. */
  readonly sender: number;
  /** May be empty. It is yours to keep. */
  readonly payload: Uint8Array;
  readonly reliable: boolean;
  /** An unreliable packet that one sent after it has overtaken. Duplicates are never delivered. */
  readonly late: boolean;
  /** When it arrived, in seconds on the receiver's timeline. */
  readonly time: number;
}

export interface SendOptions {
  /** Default true: it arrives once and in order. Otherwise it may be lost or late. */
  readonly reliable?: boolean;
}

/** Where packets arrive. */
export interface Inbox {
  /** Takes the oldest packet. Unreliable ones that have waited for a second are dropped. */
  poll(): Packet | undefined;
  /**
   * Has packets of one type handed over as they arrive, even in a hidden tab, instead of being
   * kept for `poll`. On a server, a listener that throws disconnects the packet's sender.
   * @returns A function that stops it.
   */
  listen(type: number, listener: (packet: Packet) => void): () => void;
}

/** Someone in a room. */
export interface Member {
  readonly id: number;
  /** Text that the client chose, of at most 64 characters. Never treat it as markup. */
  readonly name: string;
}

/** Totals that only grow. Bytes count our own headers, but not those of the transport. */
export interface Traffic {
  readonly bytesSent: number;
  readonly bytesReceived: number;
  readonly packetsSent: number;
  readonly packetsReceived: number;
  /** Unreliable packets that were not sent, because the line was down or backed up. */
  readonly packetsSkipped: number;
  /** Unreliable packets that had not come by the time that 32 newer ones had. */
  readonly packetsLost: number;
  readonly packetsLate: number;
  /** Unreliable packets that came and were dropped: repeated, very late or over the rate. */
  readonly packetsDropped: number;
  /** Times that the connection broke and was taken up again with nothing lost. */
  readonly resumes: number;
}

/** The state of the line between a client and the server, as either end sees it. */
export interface Line {
  /** Seconds there and back, smoothed. */
  readonly roundTrip: number;
  /** Seconds by which the round trip varies, on average. */
  readonly jitter: number;
  /** Reliable bytes that the other end has not confirmed. It does so each 32 kB or heartbeat. */
  readonly backlog: number;
  /** Whether unreliable packets go as datagrams. If not, they share the reliable stream. */
  readonly hasDatagrams: boolean;
  readonly traffic: Traffic;
}

/** A line of the lobby's list. */
export interface RoomListing {
  readonly name: string;
  readonly clients: number;
  readonly capacity: number;
  readonly details: RoomDetails;
}

/** What a game shows of a room, such as its map and mode. */
export type RoomDetails = Readonly<Record<string, string | number | boolean>>;
