import { messageOf, ZfxError } from '@zfx/core';
import type { Timeline } from '../time.js';
import type { Frame, Link, Transport } from '../transport/types.js';

/** Retries begin this quickly, for a blip, and double up to the longest, for a restart. */
const FIRST_RETRY_SECONDS = 0.2;
const LONGEST_RETRY_SECONDS = 3;
/** How often silence is counted. */
const WATCH_SECONDS = 1;
/** Until a server has stated its own. Longer than its handshake, so that its reason arrives. */
const DEFAULT_TIMEOUT_SECONDS = 15;

export interface DialerOwner {
  hello(): Frame;
  frame(frame: Uint8Array, isDatagram: boolean, link: Link): void;
  /** The link is gone, and `frame` will hear no more of it. */
  broken(error: ZfxError): void;
}

const unreachable = (): ZfxError =>
  new ZfxError(
    'network/unreachable',
    'the server cannot be reached; is it running at that address?',
  );

/** Opens links, one at a time, and watches them for silence. */
export class Dialer {
  timeoutSeconds = DEFAULT_TIMEOUT_SECONDS;
  /** Retries since the owner last set this to 0. */
  attempts = 0;
  readonly #transport: Transport;
  readonly #timeline: Timeline;
  readonly #owner: DialerOwner;
  #link: Link | undefined;
  #cancel: (() => void) | undefined;
  #silentSeconds = 0;

  constructor(transport: Transport, timeline: Timeline, owner: DialerOwner) {
    [this.#transport, this.#timeline, this.#owner] = [transport, timeline, owner];
  }

  dial(): void {
    const hello = this.#owner.hello();
    let wasHeard = false;
    const link: Link = this.#transport.open({
      frame: (frame, isDatagram) => {
        if (link !== this.#link) return;
        wasHeard = true;
        if (!isDatagram) this.#silentSeconds = 0;
        this.#owner.frame(frame, isDatagram, link);
      },
      close: () => {
        if (link !== this.#link) return;
        const lost = new ZfxError('network/lost', 'the connection to the server broke');
        this.#break(wasHeard ? lost : unreachable());
      },
    });
    this.#link = link;
    this.#silentSeconds = 0;
    this.#cancel = this.#timeline.after(WATCH_SECONDS, this.#watch);
    link.send(hello);
  }

  /** @param spread From 0 to 1, and different for each client, so that they do not all come at once. */
  redial(spread: number): void {
    const wait = Math.min(LONGEST_RETRY_SECONDS, FIRST_RETRY_SECONDS * 2 ** this.attempts++);
    this.#cancel = this.#timeline.after(wait * (1 - spread / 2), () => {
      try {
        this.dial();
      } catch (cause) {
        this.#break(new ZfxError('network/unreachable', messageOf(cause), { cause }));
      }
    });
  }

  hangUp(lastWords?: Frame): void {
    this.#cancel?.();
    if (lastWords) this.#link?.send(lastWords);
    this.#link?.close();
    this.#link = this.#cancel = undefined;
  }

  #break(error: ZfxError): void {
    this.hangUp();
    this.#owner.broken(error);
  }

  /** Counts its own calls, not time: after a freeze, frames that waited get their turn first. */
  readonly #watch = (): void => {
    if (this.#silentSeconds < this.timeoutSeconds) {
      this.#silentSeconds += WATCH_SECONDS;
      this.#cancel = this.#timeline.after(WATCH_SECONDS, this.#watch);
    } else {
      const message = `the server has not answered for ${this.timeoutSeconds} s`;
      this.#break(new ZfxError('network/timeout', message));
    }
  };
}
