import { messageOf, type Logger } from '@zfx/core';

/** The lock on one element. */
export class PointerLock {
  /** As of the last change that the page was told of. */
  locked = false;
  readonly #element: HTMLElement;
  readonly #signal: AbortSignal;
  readonly #log: Logger | undefined;
  #pending: Promise<boolean> | undefined;
  #hasRawMotion = true;

  constructor(
    element: HTMLElement,
    signal: AbortSignal,
    log: Logger | undefined,
    onChange: (locked: boolean) => void,
  ) {
    this.#element = element;
    this.#signal = signal;
    this.#log = log;
    this.locked = this.#isHeld();
    const update = (): void => {
      if (this.locked !== this.#isHeld()) onChange((this.locked = !this.locked));
    };
    element.ownerDocument.addEventListener('pointerlockchange', update, { signal });
  }

  /** Phones have no pointer to lock. */
  get isSupported(): boolean {
    return typeof this.#element.requestPointerLock === 'function';
  }

  request(): Promise<boolean> {
    if (this.#signal.aborted || !this.isSupported) return Promise.resolve(false);
    if (this.#isHeld()) return Promise.resolve(true);
    return (this.#pending ??= this.#acquire().finally(() => (this.#pending = undefined)));
  }

  exit(): void {
    if (this.#isHeld()) this.#element.ownerDocument.exitPointerLock();
  }

  async #acquire(): Promise<boolean> {
    try {
      // Raw motion has none of the system's acceleration, so a turn is the same at any speed.
      await this.#ask({ unadjustedMovement: this.#hasRawMotion });
    } catch (error) {
      if (!this.#hasRawMotion || (error as Error).name !== 'NotSupportedError') {
        this.#log?.warn(`The pointer lock was refused: ${messageOf(error)}`, 'input/lock-refused');
        return false;
      }
      this.#hasRawMotion = false;
      return this.#acquire();
    }
    if (this.#signal.aborted) this.exit();
    return !this.#signal.aborted && this.#isHeld();
  }

  /** Ends once the page has been told of the lock, which is after the browser's promise does. */
  async #ask(options: PointerLockOptions): Promise<void> {
    const document = this.#element.ownerDocument;
    const asking = new AbortController();
    const { signal } = asking;
    try {
      await new Promise<unknown>((resolve, reject) => {
        document.addEventListener('pointerlockchange', resolve, { signal });
        const answer = this.#element.requestPointerLock(options) as Promise<void> | undefined;
        // Older browsers answer by event alone.
        if (answer) answer.catch(reject);
        else document.addEventListener('pointerlockerror', resolve, { signal });
      });
    } finally {
      asking.abort();
    }
  }

  #isHeld(): boolean {
    const root = this.#element.getRootNode() as Partial<DocumentOrShadowRoot>;
    return root.pointerLockElement === this.#element;
  }
}
