import type { Settings } from '../options.js';

/** Milliseconds of work between two breaks. */
const SHIFT = 40;

/** Gives a function to await often, which lets a page draw and a server answer now and then. */
export function createPacer({
  onProgress,
  signal,
}: Settings): (done: number) => Promise<void> | undefined {
  let due = 0;
  const rest = async (done: number): Promise<void> => {
    onProgress?.({ fraction: done });
    await new Promise((resume) => {
      // Unlike a timer, a message is not held back in a hidden tab.
      const { port1, port2 } = new MessageChannel();
      port1.addEventListener('message', () => resume(port1.close()));
      port1.start();
      port2.postMessage(0);
    });
    signal?.throwIfAborted();
    due = Date.now() + SHIFT;
  };
  return (done) => (Date.now() < due ? undefined : rest(done));
}
