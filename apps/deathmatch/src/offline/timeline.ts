import type { Timeline } from '@zfx/network';

export interface PausableTimeline extends Timeline {
  /** While it is true, time stands still and no timer fires. */
  paused: boolean;
}

interface Timer {
  readonly due: number;
  readonly callback: () => void;
  cancel: (() => void) | undefined;
}

const REAL: Timeline = {
  now: () => performance.now() / 1000,
  after(seconds, callback) {
    const timer = setTimeout(callback, Math.ceil(seconds * 1000));
    return () => clearTimeout(timer);
  },
};

/** With one at each end of a connection, a pause drops no tick and times nobody out. */
export function createPausableTimeline(source: Timeline = REAL): PausableTimeline {
  const timers = new Set<Timer>();
  let lost = 0;
  let pausedAt: number | undefined;
  const now = (): number => (pausedAt ?? source.now()) - lost;

  function arm(timer: Timer): void {
    timer.cancel?.();
    if (pausedAt !== undefined) return;
    timer.cancel = source.after(Math.max(0, timer.due - now()), () => {
      timers.delete(timer);
      timer.callback();
    });
  }

  return {
    now,
    after(seconds, callback) {
      const timer: Timer = { due: now() + seconds, callback, cancel: undefined };
      timers.add(timer);
      arm(timer);
      return () => void (timers.delete(timer) && timer.cancel?.());
    },
    get paused() {
      return pausedAt !== undefined;
    },
    set paused(paused) {
      if (paused === (pausedAt !== undefined)) return;
      lost += source.now() - (pausedAt ?? source.now());
      pausedAt = paused ? source.now() : undefined;
      timers.forEach(arm);
    },
  };
}
