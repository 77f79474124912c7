/** Where time comes from. Everything that waits takes one, so that tests can supply their own. */
export interface Timeline {
  /** Seconds, never going back. */
  now(): number;
  /** Calls back once, and never before returning. Returns a function that cancels. */
  after(seconds: number, callback: () => void): () => void;
}

/** Time that passes only when told to: a match of minutes runs in a moment, the same each time. */
export interface VirtualTimeline extends Timeline {
  /** Moves on, running what falls due in order of time, and then of asking. */
  advance(seconds: number): void;
}

/** The default timeline: `performance.now` and `setTimeout`. */
export const realTimeline: Timeline = {
  now: () => performance.now() / 1000,
  after(seconds, callback) {
    const timer = setTimeout(callback, Math.ceil(seconds * 1000));
    return () => clearTimeout(timer);
  },
};

interface Timer {
  readonly due: number;
  callback: (() => void) | undefined;
}

/** Creates a timeline that stands at `start` seconds. */
export function createVirtualTimeline(start = 0): VirtualTimeline {
  let now = start;
  /** The next to run is last. */
  const timers: Timer[] = [];
  return {
    now: () => now,
    after(seconds, callback) {
      const timer: Timer = { due: now + Math.max(0, seconds), callback };
      let [low, high] = [0, timers.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (timers[middle].due > timer.due) low = middle + 1;
        else high = middle;
      }
      timers.splice(low, 0, timer);
      return () => (timer.callback = undefined);
    },
    advance(seconds) {
      const end = now + seconds;
      while (timers.length > 0 && timers[timers.length - 1].due <= end) {
        const timer = timers.pop()!;
        now = timer.due;
        timer.callback?.();
      }
      now = Math.max(now, end);
    },
  };
}
