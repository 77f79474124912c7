/** What every `onProgress` is given. Some work adds fields of its own. */
export interface Progress {
  /** The share that is done, from 0 to 1. */
  readonly fraction: number;
}
