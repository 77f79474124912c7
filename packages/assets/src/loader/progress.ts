import type { Progress } from '@zfx/core';

export interface LoadProgress extends Progress {
  /** From 0 to 1. It never goes back, even when more files turn up, and is 1 only at the end. */
  readonly fraction: number;
  readonly loadedBytes: number;
  /** As far as is known yet. */
  readonly totalBytes: number;
  readonly loadedFiles: number;
  readonly totalFiles: number;
}

export type OnProgress = (progress: LoadProgress) => void;

export const NO_PROGRESS: LoadProgress = {
  fraction: 0,
  loadedBytes: 0,
  totalBytes: 0,
  loadedFiles: 0,
  totalFiles: 0,
};

/** The most that unfinished work may show. */
export const NEARLY_DONE = 0.999;

/** One piece of the work that a tally adds up. */
export interface Share {
  readonly update: OnProgress;
  /** Call it once, however the piece ended. */
  readonly finish: () => void;
}

/** Adds up the progress of pieces of work, which may start at any time. */
export class Tally {
  readonly #onProgress: OnProgress;
  #sum = NO_PROGRESS;
  #open = 0;
  /** The weight of what is left to do. */
  #left = 0;

  constructor(onProgress: OnProgress) {
    this.#onProgress = onProgress;
  }

  add(weight = 1): Share {
    // Work that follows a pause counts from 0 again.
    if (this.#open++ === 0) [this.#sum, this.#left] = [NO_PROGRESS, 0];
    this.#left += weight;
    let last = NO_PROGRESS;
    const update: OnProgress = (next) => {
      const sum = this.#sum;
      const step = (next.fraction - last.fraction) * weight;
      // A step takes its share of what is left of the bar, so new work slows it but never turns it.
      const fraction =
        step > 0
          ? sum.fraction + ((1 - sum.fraction) * step) / Math.max(this.#left, step)
          : sum.fraction;
      this.#left -= step;
      this.#sum = {
        fraction: this.#open === 0 ? 1 : Math.min(fraction, NEARLY_DONE),
        loadedBytes: sum.loadedBytes + next.loadedBytes - last.loadedBytes,
        totalBytes: sum.totalBytes + next.totalBytes - last.totalBytes,
        loadedFiles: sum.loadedFiles + next.loadedFiles - last.loadedFiles,
        totalFiles: sum.totalFiles + next.totalFiles - last.totalFiles,
      };
      last = next;
      this.#onProgress(this.#sum);
    };
    return {
      update,
      finish: () => {
        this.#open--;
        // What failed or was cancelled is no longer expected.
        update({
          ...last,
          fraction: 1,
          totalBytes: last.loadedBytes,
          totalFiles: last.loadedFiles,
        });
      },
    };
  }
}

/** A listener that throws must not fail a load that others share, so its error is raised apart. */
export function notify(listener: OnProgress | undefined, progress: LoadProgress): void {
  try {
    listener?.(progress);
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
