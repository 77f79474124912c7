import type { Emitter, ZfxError } from '@zfx/core';

/** All but `offered` and `running` are final. */
export type TransferState = 'offered' | 'running' | 'done' | 'declined' | 'cancelled' | 'failed';

/** One file on its way, as either end sees it. Sizes are bytes. */
export interface Transfer {
  readonly direction: 'sending' | 'receiving';
  /** The id of the other end; 0 is the server. */
  readonly peer: number;
  /** A bare name that is safe on any file system: no folders, no leading dot, no device name. */
  readonly name: string;
  readonly size: number;
  /** Bytes that have reached the receiver. */
  readonly transferred: number;
  readonly state: TransferState;
  /** Why it has failed. */
  readonly error: ZfxError | undefined;
  /** In hex, once it is done: both ends have then worked out the same. */
  readonly sha256: string | undefined;
  /** Resolves with the last state. Never rejects. */
  readonly finished: Promise<TransferState>;
  cancel(): void;
}

export interface IncomingTransfer extends Transfer {
  /** The file, once it is done. It has no media type, so a browser will not run it. */
  readonly data: Blob | undefined;
  accept(): void;
  decline(): void;
}

export interface FileTransferOptions {
  /** Larger offers are turned down unseen. A file is held in memory. Default 256 MiB. */
  readonly maxFileBytes?: number;
  /** On a server: whether clients may send files to each other. Default true. */
  readonly relay?: boolean;
}

export interface FileTransferEvents {
  /** Nothing is sent until it is accepted. */
  offer: IncomingTransfer;
  /** Its state or its progress has changed. */
  change: Transfer;
}

export interface FileTransfers {
  /** Offers a file to a member of the room, or to the server as 0. A `File` is a `Blob`. */
  send(to: number, name: string, data: Blob | Uint8Array): Transfer;
  readonly on: Emitter<FileTransferEvents>['on'];
  /** Cancels what is under way. */
  dispose(): void;
}
