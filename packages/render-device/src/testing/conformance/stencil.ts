import type { Device, Pass } from '../../contract.js';
import type { StencilOperation } from '../../descriptors.js';
import { shadowVolumeState } from '../../presets.js';
import * as s from '../../shader/index.js';
import { COMPARISONS } from './depth.js';
import { BLACK, CLEAR, cover, createStage, entriesOf, fill, GREEN } from './kit.js';
import { painter, RED, WHITE, type Cases, type Color } from './kit.js';

/** The stencil value after each operation, with 7 as the reference. */
const STENCIL_RESULTS: Record<StencilOperation, (stored: number) => number> = {
  keep: (n) => n,
  zero: () => 0,
  replace: () => 7,
  invert: (n) => 255 - n,
  'increment-clamp': (n) => Math.min(n + 1, 255),
  'decrement-clamp': (n) => Math.max(n - 1, 0),
  'increment-wrap': (n) => (n + 1) & 255,
  'decrement-wrap': (n) => (n - 1) & 255,
};

/** Paints green where the stencil holds `value`. */
function reveal(device: Device, pass: Pass, value: number, rectangle?: Color): void {
  pass.setStencilReference(value);
  fill(device, pass, GREEN, { depth: false, stencil: { front: { compare: 'equal' } }, rectangle });
}

export const stencilCases: Cases = {
  async 'every stencil comparison, under a read mask'(device) {
    const stage = createStage(device, { height: 3 });
    const comparisons = entriesOf(COMPARISONS);
    stage.draw(
      (pass) =>
        comparisons.forEach(([compare], x) => {
          const paint = painter(
            device,
            { color: s.vec4(...GREEN) },
            { stencil: { front: { compare }, readMask: 15 } },
          );
          for (let y = 0; y < 3; y++) {
            pass.setScissor(x, y, 1, 1);
            pass.setStencilReference(0x24 + y);
            paint(pass);
          }
        }),
      { ...CLEAR, stencil: 0xf5 },
    );
    await stage.expect((x, y) => (comparisons[x][1](4 + y, 5) ? GREEN : BLACK));
  },

  async 'every stencil operation, on fail, depth fail and pass'(device) {
    const stage = createStage(device, { height: 3 });
    const operations = entriesOf(STENCIL_RESULTS);
    const shader = s.defineShader({ position: cover() });
    const pipelines = operations.map(([operation]) =>
      [
        { stencil: { front: { compare: 'never', fail: operation } } } as const,
        { stencil: { front: { depthFail: operation } }, depth: { compare: 'never' } } as const,
        { stencil: { front: { pass: operation } } },
      ].map((state) => device.createPipeline({ shader, ...state })),
    );
    const green = painter(
      device,
      { color: s.vec4(...GREEN) },
      { depth: false, stencil: { front: { compare: 'equal' } } },
    );
    for (const stencil of [0, 255]) {
      const run = (pass: Pass): void =>
        operations.forEach(([, result], x) =>
          pipelines[x].forEach((pipeline, y) => {
            pass.setScissor(x, y, 1, 1);
            pass.setStencilReference(7);
            pass.setPipeline(pipeline);
            pass.draw(3);
            pass.setStencilReference(result(stencil));
            green(pass);
          }),
        );
      stage.draw(run, { ...CLEAR, stencil });
      await stage.expect(GREEN, `the operations on ${stencil}`);
    }
  },

  async 'a stencil write mask protects bits, but not from a clear'(device) {
    const stage = createStage(device);
    stage.draw(
      (pass) => {
        pass.setStencilReference(0x5a);
        fill(device, pass, RED, { stencil: { front: { pass: 'replace' }, writeMask: 0x0f } });
        pass.setScissor(0, 0, 4, 8);
        pass.clear({ stencil: 0x11 });
        reveal(device, pass, 0x11, [0, 0, 8, 4]);
        reveal(device, pass, 0xca, [0, 4, 8, 4]);
      },
      { ...CLEAR, stencil: 0xc3 },
    );
    await stage.expect((x, y) => (x < 4 === y < 4 ? GREEN : RED));
  },

  async 'the shadow volume preset marks what lies inside a volume'(device) {
    const stage = createStage(device, { width: 4 });
    // Depths of the front and the back face; the floor is at 0.5. The last front is behind the eye.
    const volumes = [
      [0.1, 0.3],
      [0.3, 0.7],
      [0.7, 0.9],
      [-1, 0.7],
    ];
    stage.draw((pass) => {
      fill(device, pass, WHITE);
      volumes.forEach(([near, far], x) => {
        const back = cover(far).swizzle('yxzw');
        pass.setScissor(x, 0, 1, 4);
        painter(device, { position: cover(near), color: s.vec4(...RED) }, shadowVolumeState)(pass);
        painter(device, { position: back, color: s.vec4(...RED) }, shadowVolumeState)(pass);
      });
      reveal(device, pass, 1, [0, 0, 4, 4]);
    });
    await stage.expect((x) => (x % 2 ? GREEN : WHITE));
  },
};
