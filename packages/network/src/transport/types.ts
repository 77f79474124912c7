/** Bytes that cross a link as one piece. Nobody changes a frame once it is sent. */
export type Frame = Uint8Array<ArrayBuffer>;

/** One end of an open line: a reliable, ordered stream of frames, and perhaps datagrams too. */
export interface Link {
  /** Bytes that the stream has taken and not yet passed on. */
  readonly backlog: number;
  /** Whether `sendDatagram` works at present. */
  readonly hasDatagrams: boolean;
  send(frame: Frame): void;
  /** Sends a frame that may be lost, repeated or overtaken. */
  sendDatagram(frame: Frame): void;
  /** Closes once what was sent has gone. The other end hears `close`; this end hears no more. */
  close(): void;
  /** Told on a server's end once the client is let in, and so may be given costly things. */
  admit?(): void;
}

/** What a link tells its owner. Never called from within a call to the link or its transport. */
export interface LinkListener {
  frame(frame: Uint8Array, isDatagram: boolean): void;
  /** The line closed, broke or never opened. */
  close(): void;
}

/** A way to reach a server. A client opens a new link each time it connects or reconnects. */
export interface Transport {
  /** The link takes frames at once, and holds them until the line is open. */
  open(listener: LinkListener): Link;
}

/** What is known of a caller before it has said anything. */
export interface Caller {
  /** Its IP address. Callers without one, such as those in this process, share no limit. */
  readonly address?: string;
  /** Those of its HTTP request, if it made one. */
  readonly headers?: Readonly<Record<string, string | string[] | undefined>>;
}

/** What a transport hands its links to. A server is one. */
export interface Acceptor {
  accept(link: Link, caller?: Caller): LinkListener;
}
