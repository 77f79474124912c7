/** Milliseconds for which the mouse and the keys have to be left alone. */
const REST_TIME = 1500;

/** Finds moments at which a stall would not be felt. */
export class Rest {
  readonly #listening = new AbortController();
  #stirredAt = 0;

  constructor() {
    const options = { capture: true, passive: true, signal: this.#listening.signal };
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'keydown', 'wheel'])
      addEventListener(type, () => (this.#stirredAt = performance.now()), options);
  }

  /** Calls `work` after the next whole rest. @returns What calls it off. */
  whenDue(work: () => void): () => void {
    const check = (): void => {
      const left = this.#stirredAt + REST_TIME - performance.now();
      if (left > 0) timer = setTimeout(check, left);
      else work();
    };
    let timer = setTimeout(check, REST_TIME);
    return () => clearTimeout(timer);
  }

  dispose(): void {
    this.#listening.abort();
  }
}
