import { expect, test } from 'vitest';
import { createLocalTransport, createSimulator, createVirtualTimeline } from '../src/index.js';

/** Sends numbered frames, and returns each arrival's number and time on the way. */
function measure(method, conditions, { count = 2000, interval = 1 / 60, seed = 1 } = {}) {
  const [timeline, arrivals] = [createVirtualTimeline(), []];
  const frame = (bytes) => {
    const [number] = new Uint32Array(bytes.buffer);
    arrivals.push({ number, trip: timeline.now() - number * interval });
  };
  const far = createLocalTransport({ timeline, accept: () => ({ frame, close() {} }) });
  const link = createSimulator(far, { timeline, conditions, seed }).open({});
  for (let number = 0; number < count; number++) {
    link[method](new Uint8Array(new Uint32Array(25).fill(number).buffer));
    timeline.advance(interval);
  }
  timeline.advance(100);
  return arrivals;
}

const share = (arrivals, test) => arrivals.filter(test).length / arrivals.length;

test('datagrams are lost, repeated and overtaken at the stated rates', () => {
  const arrivals = measure('sendDatagram', { delay: 0.1, jitter: 0.005, loss: 0.1 });
  expect(arrivals.length / 2000).toBeCloseTo(0.9, 1.5);
  expect(share(arrivals, ({ trip }) => Math.abs(trip - 0.1) <= 0.005)).toBe(1);
  expect(measure('sendDatagram', { duplication: 0.2 }).length / 2000).toBeCloseTo(1.2, 1.3);
  const late = ({ number }, i, all) => number < all[i - 1]?.number;
  expect(share(measure('sendDatagram', { reordering: 0.1 }), late)).toBeCloseTo(0.1, 1.3);
});

test('a seed repeats a run, and another does not', () => {
  const run = (seed) => measure('sendDatagram', { jitter: 0.1, loss: 0.1 }, { seed, count: 50 });
  expect(run(1)).toEqual(run(1));
  expect(run(1)).not.toEqual(run(2));
});

test('on the stream a loss is a delay, for it and all behind it', () => {
  const arrivals = measure('send', { delay: 0.075, loss: 0.02 }, { count: 8000 });
  expect(arrivals.filter(({ number }, i) => number === i)).toHaveLength(8000);
  // Three later frames reveal the gap, and the repair takes a round trip: twelve frames wait.
  const held = arrivals.filter(({ trip }) => trip > 0.076);
  expect(held[0].trip).toBeCloseTo(0.075 + 3 / 60 + 0.15, 6);
  expect(held.length / 8000).toBeCloseTo(1 - 0.98 ** 12, 1);
});

test('a lost frame with none behind it waits for the timeout', () => {
  const arrivals = measure('send', { delay: 0.075, loss: 0.1 }, { count: 100, interval: 5 });
  expect(arrivals.find(({ trip }) => trip > 0.076).trip).toBeCloseTo(0.075 + 0.15 + 0.2, 6);
});

test('frames queue for a narrow line, and nonsense is refused', () => {
  const arrivals = measure('send', { bytesPerSecond: 1000 }, { count: 50, interval: 0 });
  expect(arrivals.at(-1).trip).toBeCloseTo(5, 6);
  expect(() => measure('send', { loss: 5 })).toThrow('loss must be a share from 0 to 1');
  expect(() => measure('send', { delay: 150 })).toThrow(/seconds/);
});
