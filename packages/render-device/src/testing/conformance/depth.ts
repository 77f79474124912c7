import type { Comparison } from '../../descriptors.js';
import * as s from '../../shader/index.js';
import { BLACK, BLUE, CLEAR, columnCorners, cover, createStage, entriesOf, fill } from './kit.js';
import { GREEN, painter, RED, vertexBuffer, XY_LAYOUT, xyPosition, type Cases } from './kit.js';

/** Whether a new value passes against the stored one. */
export const COMPARISONS: Record<Comparison, (value: number, stored: number) => boolean> = {
  never: () => false,
  less: (a, b) => a < b,
  equal: (a, b) => a === b,
  'less-equal': (a, b) => a <= b,
  greater: (a, b) => a > b,
  'not-equal': (a, b) => a !== b,
  'greater-equal': (a, b) => a >= b,
  always: () => true,
};

/** What decides whether a triangle is seen: its winding and its depth. */
export const depthCases: Cases = {
  async 'culling and frontFacing follow the winding'(device) {
    const stage = createStage(device);
    const color = s.select(s.frontFacing(), s.vec4(...GREEN), s.vec4(...RED));
    const shader = s.defineShader({ position: xyPosition(), color });
    // The left column is counter-clockwise, and the right one clockwise.
    const corners = [...columnCorners(0), ...columnCorners(1).map((n, i) => (i % 2 ? -n : n))];
    for (const frontFace of [undefined, 'cw'] as const) {
      for (const cull of [undefined, 'front', 'back'] as const) {
        const state = { cull, frontFace, topology: 'triangle-strip' } as const;
        stage.draw((pass) => {
          pass.setPipeline(device.createPipeline({ shader, vertexBuffers: [XY_LAYOUT], ...state }));
          pass.setVertexBuffer(0, vertexBuffer(device, corners));
          pass.draw(4);
          pass.draw(4, 1, 4);
        });
        await stage.expect((x) => {
          const isFront = (x === 0) === !frontFace;
          return x > 1 || cull === (isFront ? 'front' : 'back') ? BLACK : isFront ? GREEN : RED;
        }, `cull ${cull}, front ${frontFace}`);
      }
    }
  },

  async 'every depth comparison'(device) {
    const stage = createStage(device, { height: 3, depth: 'depth32float' });
    const comparisons = entriesOf(COMPARISONS);
    const depths = [0.25, 0.5, 0.75];
    stage.draw(
      (pass) =>
        comparisons.forEach(([compare], x) =>
          depths.forEach((z, y) =>
            fill(device, pass, GREEN, { z, depth: { compare }, rectangle: [x, y, 1, 1] }),
          ),
        ),
      { ...CLEAR, depth: 0.5 },
    );
    await stage.expect((x, y) => (comparisons[x][1](depths[y], 0.5) ? GREEN : BLACK));
  },

  async 'depth is written, only read, or off, in every format'(device) {
    for (const depth of device.features.renderableFormats) {
      if (!depth.startsWith('depth')) continue;
      const stage = createStage(device, { width: 4, depth: depth as 'depth24plus' });
      stage.draw((pass) => {
        fill(device, pass, RED, { z: 0.25, rectangle: [0, 0, 2, 4] });
        fill(device, pass, RED, { z: 0.25, depth: { write: false }, rectangle: [2, 0, 1, 4] });
        fill(device, pass, RED, { z: 0.25, depth: false, rectangle: [3, 0, 1, 4] });
        fill(device, pass, BLUE, { z: 0.9, depth: false, rectangle: [1, 0, 1, 4] });
        fill(device, pass, GREEN, { z: 0.5 });
      });
      await stage.expect((x) => [RED, BLUE, GREEN, GREEN][x], depth);
    }
  },

  async 'depth is clipped to 0..1'(device) {
    const stage = createStage(device);
    const { x, y } = cover();
    const paint = painter(
      device,
      { position: s.vec4(x, y, x.add(0.5), 1), color: s.vec4(...RED) },
      { depth: false },
    );
    stage.draw(paint);
    await stage.expect((x) => (x >= 2 && x < 6 ? RED : BLACK));
  },

  async 'a bias lifts a coplanar triangle'(device) {
    const stage = createStage(device, { width: 4, depth: 'depth24plus' });
    const { x, y } = cover();
    const position = s.vec4(x, y, x.mul(0.1).add(0.5), 1);
    const biases = [{}, { bias: -64 }, { bias: 64 }, { slopeBias: -1 }];
    stage.draw((pass) => {
      painter(device, { position, color: s.vec4(...RED) })(pass);
      biases.forEach((bias, column) => {
        pass.setScissor(column, 0, 1, 4);
        const depth = { compare: 'less', ...bias } as const;
        painter(device, { position, color: s.vec4(...GREEN) }, { depth })(pass);
      });
    });
    await stage.expect((x) => (x % 2 ? GREEN : RED));
  },

  async 'depth and stencil state is ignored where the target lacks them'(device) {
    const color = s.vec4(...GREEN);
    const stencil = { front: { compare: 'never' } } as const;
    const withoutDepth = painter(
      device,
      { color, depth: 0.5 },
      { depth: { compare: 'never' }, stencil },
    );
    const withoutStencil = painter(device, { color }, { stencil });
    for (const [depth, paint] of [
      [null, withoutDepth],
      ['depth16unorm', withoutStencil],
    ] as const) {
      const stage = createStage(device, { depth });
      stage.draw(paint);
      await stage.expect(GREEN);
    }
  },
};
