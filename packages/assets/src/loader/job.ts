import { onAbort } from './on-abort.js';
import { notify, type OnProgress, type LoadProgress } from './progress.js';

export interface LoadOptions {
  /**
   * Higher goes first; the default is 0. A function is asked whenever the next download is chosen,
   * so it can follow the player.
   */
  readonly priority?: number | (() => number);
  /** Makes this call reject. The work stops once nobody else waits for it. */
  readonly signal?: AbortSignal;
  readonly onProgress?: OnProgress;
}

/** What work is given, so that it can serve all who wait for it. */
export interface Control {
  readonly signal: AbortSignal;
  /** The highest among those who wait. */
  readonly priority: () => number;
  readonly report: OnProgress;
}

interface Waiter<Result> {
  readonly options: LoadOptions;
  readonly resolve: (result: Result) => void;
  readonly reject: (reason: unknown) => void;
}

/** Work that several callers share. It starts with the first and stops when the last cancels. */
export class Job<Result> {
  readonly #work: (control: Control) => Promise<Result>;
  readonly #onEnd: () => void;
  readonly #waiters = new Set<Waiter<Result>>();
  readonly #controller = new AbortController();
  #progress: LoadProgress | undefined;
  #hasEnded = false;

  /** @param onEnd Called once, as soon as it must not be joined any more. */
  constructor(work: (control: Control) => Promise<Result>, onEnd: () => void) {
    this.#work = work;
    this.#onEnd = onEnd;
  }

  /** The caller's signal must not be aborted yet. */
  join(options: LoadOptions): Promise<Result> {
    const { signal } = options;
    let waiter: Waiter<Result>;
    const result = new Promise<Result>((resolve, reject) => {
      this.#waiters.add((waiter = { options, resolve, reject }));
    });
    const leave = (): void => {
      this.#waiters.delete(waiter);
      waiter.reject(signal?.reason);
      if (this.#waiters.size === 0) this.cancel(signal?.reason);
    };
    const stopListening = onAbort(signal, leave);
    if (this.#waiters.size === 1) this.#start();
    else if (this.#progress) notify(options.onProgress, this.#progress);
    return result.finally(stopListening);
  }

  cancel(reason: unknown): void {
    if (this.#hasEnded) return;
    this.#end((waiter) => waiter.reject(reason));
    this.#controller.abort(reason);
  }

  #start(): void {
    const { signal } = this.#controller;
    const report: OnProgress = (progress) => {
      this.#progress = progress;
      for (const { options } of this.#waiters) notify(options.onProgress, progress);
    };
    this.#work({ signal, priority: () => this.#priority(), report }).then(
      (result) => this.#end((waiter) => waiter.resolve(result)),
      (error) => this.cancel(error),
    );
  }

  #priority(): number {
    let highest = -Infinity;
    for (const { options } of this.#waiters) {
      const { priority = 0 } = options;
      try {
        highest = Math.max(highest, (typeof priority === 'number' ? priority : priority()) || 0);
      } catch (error) {
        this.cancel(error);
      }
    }
    return highest;
  }

  #end(settle: (waiter: Waiter<Result>) => void): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#onEnd();
    this.#waiters.forEach(settle);
    this.#waiters.clear();
  }
}
