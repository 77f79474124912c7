import type { Timeline } from '@zfx/network';
import { TICK_RATE } from '../rules.js';

/** Ticks. A server that falls further behind drops them, and its clients follow. */
const MAX_CATCH_UP = TICK_RATE / 4;
/** Ticks. A timer that is due at a tick may fire a rounding error before it. */
const TICK_ROUNDING = 1e-6;

/** Calls `tick` sixty times a second, until the function that it returns is called. */
export function startTicking(
  timeline: Timeline,
  tick: () => void,
  onDrop: (ticks: number) => void,
): () => void {
  const start = timeline.now();
  let done = 0;
  let isRunning = true;
  let cancel = timeline.after(1 / TICK_RATE, run);

  function run(): void {
    const due = Math.floor((timeline.now() - start) * TICK_RATE + TICK_ROUNDING);
    if (due - done > MAX_CATCH_UP) {
      onDrop(due - done - 1);
      done = due - 1;
    }
    for (; done < due && isRunning; done++) tick();
    if (isRunning)
      cancel = timeline.after(Math.max(0, start + (done + 1) / TICK_RATE - timeline.now()), run);
  }

  return () => {
    isRunning = false;
    cancel();
  };
}
