/** Milliseconds of work between turns: a quarter of a frame. */
const SLICE = 4;

/** Lets input and frames in. A timer would not do: a hidden tab gets one a second. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}

/** Await the result between the steps of long work, and it gives the page a turn when one is due. */
export function createPacer(): () => Promise<void> {
  let end = performance.now() + SLICE;
  return async () => {
    if (performance.now() < end) return;
    await nextTurn();
    end = performance.now() + SLICE;
  };
}
