export interface CaptureOptions {
  /** Controls that give up. Default `['Escape']`. */
  readonly cancel?: readonly string[];
  /** Controls for which this is false are passed over. */
  readonly accepts?: (control: string) => boolean;
  /** Whether to wait for the first release, and give all that was down as a chord. */
  readonly chords?: boolean;
  readonly signal?: AbortSignal;
}

/** Waits for the player to press something, and keeps that press from the game. */
export class Capture {
  /** Controls whose present press is not the game's. */
  readonly swallowed = new Set<string>();
  /** Called when it starts or stops waiting. */
  onChange: (() => void) | undefined;
  #options: CaptureOptions = {};
  #chord: string[] = [];
  #resolve: ((binding: string | undefined) => void) | undefined;

  get isWaiting(): boolean {
    return this.#resolve !== undefined;
  }

  start(options: CaptureOptions): Promise<string | undefined> {
    const { signal } = options;
    this.end();
    if (signal?.aborted) return Promise.resolve(undefined);
    this.#options = options;
    this.#chord = [];
    const abort = (): void => this.end();
    signal?.addEventListener('abort', abort);
    return new Promise((resolve) => {
      this.#resolve = (binding) => {
        signal?.removeEventListener('abort', abort);
        resolve(binding);
      };
      this.onChange?.();
    });
  }

  end(binding?: string): void {
    this.#resolve?.(binding);
    this.#resolve = undefined;
    this.onChange?.();
  }

  /** @returns Whether the game must not see this report. */
  takes(control: string, level: number, down: boolean, isNew: boolean): boolean {
    if (this.swallowed.has(control)) {
      if (level > 0) return true;
      this.swallowed.delete(control);
      if (this.#chord.includes(control)) this.end(this.#chord.join('+'));
      return true;
    }
    if (!this.isWaiting) return false;
    if (!down) return true;
    const { cancel = ['Escape'], accepts, chords } = this.#options;
    this.swallowed.add(control);
    if (!isNew) return true;
    if (cancel.includes(control)) this.end();
    else if (accepts && !accepts(control)) return true;
    else if (chords) this.#chord.push(control);
    else this.end(control);
    return true;
  }
}
