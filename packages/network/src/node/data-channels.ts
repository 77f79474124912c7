/** The server's half of one client's data channel. */
export interface DataChannel {
  readonly isOpen: boolean;
  send(frame: Uint8Array): void;
  close(): void;
}

/** Made by `createDataChannels`, from '@zfx/network/node/webrtc'. */
export interface DataChannels {
  /** @returns Nothing if the offer is of no use. */
  answer(call: {
    readonly offer: string;
    /** Where the client's WebSocket reached this machine. */
    readonly localAddress: string;
    signal(this: void, text: string): void;
    receive(this: void, frame: Uint8Array): void;
  }): DataChannel | undefined;
}
