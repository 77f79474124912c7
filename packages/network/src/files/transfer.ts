import { sha256 } from '@noble/hashes/sha2.js';
import { ZfxError } from '@zfx/core';
import { toHex } from '../session/control.js';
import { outcomeBody, Step, type Outcome } from './messages.js';
import type { IncomingTransfer, Transfer, TransferState } from './types.js';

const FAILURES: Partial<Record<Outcome, string>> = {
  checksum: 'the file arrived with a wrong checksum; send it again',
  'too-large': 'the file is larger than the receiver takes',
  'too-many': 'too many transfers are open; wait for some to finish',
  unreadable: 'the sender could not read the file; it may have changed or moved',
  'no-route': 'the other end has left or cannot be reached',
  broken: 'the other end broke the rules of a transfer',
};

/** A Blob takes its bytes off the script's heap, and a browser may move them to disk. */
const BLOB_PART_BYTES = 4 * 2 ** 20;

/** What a transfer needs of its owner. */
export interface Office {
  post(to: number, step: number, id: number, body?: Uint8Array): void;
  changed(transfer: BaseTransfer): void;
}

export abstract class BaseTransfer implements Transfer {
  abstract readonly direction: 'sending' | 'receiving';
  readonly peer: number;
  readonly id: number;
  readonly name: string;
  readonly size: number;
  transferred = 0;
  state: TransferState = 'offered';
  error: ZfxError | undefined;
  sha256: string | undefined;
  #settle!: (state: TransferState) => void;
  readonly finished = new Promise<TransferState>((resolve) => (this.#settle = resolve));
  protected readonly office: Office;
  protected readonly hash = sha256.create();
  protected digest: string | undefined;

  constructor(office: Office, peer: number, id: number, name: string, size: number) {
    [this.office, this.peer, this.id, this.name, this.size] = [office, peer, id, name, size];
  }

  get isOver(): boolean {
    return this.state !== 'offered' && this.state !== 'running';
  }

  cancel(): void {
    this.quit('cancelled');
  }

  /** Ends it at both ends. */
  quit(outcome: Outcome): void {
    if (this.isOver) return;
    const step = this.direction === 'sending' ? Step.abort : Step.stop;
    this.office.post(this.peer, step, this.id, outcomeBody(outcome));
    this.end(outcome);
  }

  /** Ends it at this end. */
  end(outcome: Outcome): void {
    if (this.isOver) return;
    if (outcome === 'done' && this.digest === undefined) outcome = 'broken';
    const failure = FAILURES[outcome];
    if (failure) this.error = new ZfxError(`transfer/${outcome}`, failure, { file: this.name });
    this.state = failure ? 'failed' : (outcome as TransferState);
    if (this.state === 'done') this.sha256 = this.digest;
    this.release();
    this.#settle(this.state);
    this.office.changed(this);
  }

  protected abstract release(): void;
}

export class Incoming extends BaseTransfer implements IncomingTransfer {
  readonly direction = 'receiving';
  data: Blob | undefined;
  #blobs: Blob[] = [];
  #chunks: Uint8Array<ArrayBuffer>[] = [];
  #blobBytes = 0;

  accept(): void {
    if (this.state !== 'offered') return;
    this.state = 'running';
    this.office.post(this.peer, Step.accept, this.id);
    this.office.changed(this);
  }

  decline(): void {
    this.quit('declined');
  }

  takeChunk(chunk: Uint8Array): void {
    const total = this.transferred + chunk.length;
    if (this.state !== 'running' || total > this.size) return this.quit('broken');
    this.hash.update(chunk);
    this.#chunks.push(chunk as Uint8Array<ArrayBuffer>);
    this.transferred = total;
    // The count matters for a sender of tiny chunks, each of which costs an object.
    if (total - this.#blobBytes >= BLOB_PART_BYTES || this.#chunks.length >= 4096) {
      this.#blobs.push(new Blob(this.#chunks.splice(0)));
      this.#blobBytes = total;
    }
    this.office.changed(this);
  }

  takeEnd(digest: Uint8Array): void {
    if (this.state !== 'running' || this.transferred !== this.size) return this.quit('broken');
    const own = toHex(this.hash.digest());
    if (own !== toHex(digest)) return this.quit('checksum');
    this.digest = own;
    this.data = new Blob([...this.#blobs, ...this.#chunks]);
    this.quit('done');
  }

  protected release(): void {
    [this.#blobs, this.#chunks] = [[], []];
  }
}

/** A Blob is read this much at a time. */
const READ_BYTES = 2 ** 20;

export class Outgoing extends BaseTransfer {
  readonly direction = 'sending';
  #blob: Blob | undefined;
  #unsent: Uint8Array = new Uint8Array();
  #sent = 0;
  #isReading = false;

  load(data: Blob | Uint8Array): void {
    if (ArrayBuffer.isView(data)) this.#unsent = data;
    else this.#blob = data;
  }

  /**
   * Sends the next chunk, and the checksum after the last.
   * @param onReady Called if nothing can go until more of the file has been read, once it has.
   * @returns The chunk's length; 0 if there was none.
   */
  sendChunk(most: number, onReady: () => void): number {
    if (this.state !== 'running' || this.digest !== undefined) return 0;
    const chunk = this.#unsent.subarray(0, most);
    if (chunk.length > 0) {
      this.#unsent = this.#unsent.subarray(chunk.length);
      this.#sent += chunk.length;
      this.hash.update(chunk);
      this.office.post(this.peer, Step.chunk, this.id, chunk);
    }
    if (this.#sent === this.size) {
      const digest = this.hash.digest();
      this.digest = toHex(digest);
      this.office.post(this.peer, Step.end, this.id, digest);
    } else if (this.#unsent.length === 0 && !this.#isReading) {
      void this.#read().then(onReady);
    }
    return chunk.length;
  }

  async #read(): Promise<void> {
    this.#isReading = true;
    const part = this.#blob?.slice(this.#sent, this.#sent + READ_BYTES);
    const bytes = await part?.arrayBuffer().catch(() => undefined);
    this.#isReading = false;
    if (!bytes?.byteLength) this.quit('unreadable');
    else if (!this.isOver) this.#unsent = new Uint8Array(bytes);
  }

  protected release(): void {
    [this.#blob, this.#unsent] = [undefined, new Uint8Array()];
  }
}
