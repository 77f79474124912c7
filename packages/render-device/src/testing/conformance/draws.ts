import type { Device, Pass } from '../../contract.js';
import type { VertexFormat } from '../../descriptors.js';
import * as s from '../../shader/index.js';
import { BLACK, BLUE, columnCorners, createStage, expect, expectValues, GREEN } from './kit.js';
import { cover, RED, vertexBuffer, WHITE, XY_LAYOUT, xyPosition } from './kit.js';
import type { Cases, State } from './kit.js';

const QUAD = [0, 1, 2, 2, 1, 3];
const COLUMNS = [0, 1, 2, 3, 4, 5, 6, 7];

/** Binds a pipeline, and four vertices for each of the eight pixel columns. */
function bindColumns(device: Device, pass: Pass, color: s.Expr<'vec4'>, state: State = {}): void {
  const shader = s.defineShader({ position: xyPosition(), color });
  pass.setPipeline(device.createPipeline({ shader, vertexBuffers: [XY_LAYOUT], ...state }));
  pass.setVertexBuffer(0, vertexBuffer(device, COLUMNS.flatMap(columnCorners)));
}

const columnIndices = (): number[] => COLUMNS.flatMap((x) => QUAD.map((corner) => x * 4 + corner));
const instanceAsRed = (): s.Expr<'vec4'> => s.vec4(s.f32(s.instanceIndex()).div(10), 1, 0, 1);

/** For each kind of number: how to store four of them, and what a shader then reads. */
type Encodings = Record<string, () => [ArrayBufferView, number[]]>;

const ENCODINGS: Encodings = {
  float32: () => [new Float32Array([1.5, -2, 0.25, 8]), [1.5, -2, 0.25, 8]],
  float16: () => [new Uint16Array([0x3e00, 0xc000, 0x3400, 0x4800]), [1.5, -2, 0.25, 8]],
  unorm8: () => [new Uint8Array([255, 51, 0, 102]), [1, 0.2, 0, 0.4]],
  unorm16: () => [new Uint16Array([65535, 13107, 0, 26214]), [1, 0.2, 0, 0.4]],
  snorm8: () => [new Int8Array([127, -127, 0, -127]), [1, -1, 0, -1]],
  snorm16: () => [new Int16Array([32767, -32767, 0, -32767]), [1, -1, 0, -1]],
  uint8: () => [new Uint8Array([200, 1, 2, 3]), [200, 1, 2, 3]],
  uint16: () => [new Uint16Array([50000, 1, 2, 3]), [50000, 1, 2, 3]],
  uint32: () => [new Uint32Array([2 ** 31, 1, 2, 3]), [2 ** 31, 1, 2, 3]],
  sint8: () => [new Int8Array([-100, 1, -2, 3]), [-100, 1, -2, 3]],
  sint16: () => [new Int16Array([-30000, 1, -2, 3]), [-30000, 1, -2, 3]],
  sint32: () => [new Int32Array([-100000, 1, -2, 3]), [-100000, 1, -2, 3]],
};
const LOWEST: Encodings = {
  snorm8: () => [new Int8Array([127, -127, 0, -128]), [1, -1, 0, -1]],
  snorm16: () => [new Int16Array([32767, -32767, 0, -32768]), [1, -1, 0, -1]],
};
/** Normalised integers come out within a rounding of the exact fraction. */
const ATTRIBUTE_TOLERANCE = 1e-4;

export const drawCases: Cases = {
  async 'clip space has Y up, and row 0 is the top'(device) {
    const stage = createStage(device);
    const shader = s.defineShader({ position: xyPosition(), color: s.vec4(...RED) });
    stage.draw((pass) => {
      pass.setPipeline(device.createPipeline({ shader, vertexBuffers: [XY_LAYOUT] }));
      pass.setVertexBuffer(0, vertexBuffer(device, [0, 0.5, -9, 0.5, 0, 9]));
      pass.draw(3);
    });
    await stage.expect((x, y) => (x < 4 && y < 2 ? RED : BLACK));
  },

  async 'a first vertex, and a vertex buffer offset, skip vertices'(device) {
    const stage = createStage(device);
    stage.draw((pass) => {
      const index = s.varying(s.f32(s.vertexIndex().div(4)), { flat: true });
      bindColumns(device, pass, s.vec4(index.div(10), 1, 0, 1), { topology: 'triangle-strip' });
      pass.draw(4, 1, 8);
      const buffer = vertexBuffer(device, COLUMNS.flatMap(columnCorners));
      for (const column of [4, 6]) {
        pass.setVertexBuffer(0, buffer, column * 32);
        pass.draw(4, 1, 4);
      }
    });
    await stage.expect((x) =>
      x === 2 ? [0.2, 1, 0, 1] : x === 5 || x === 7 ? [0.1, 1, 0, 1] : BLACK,
    );
  },

  async 'indices of 16 and 32 bits, from a first index'(device) {
    const stage = createStage(device);
    stage.draw((pass) => {
      bindColumns(device, pass, s.vec4(...GREEN));
      const short = device.createBuffer({ usage: 'index', data: new Uint16Array(columnIndices()) });
      const long = device.createBuffer({ usage: 'index', data: new Uint32Array(columnIndices()) });
      pass.setIndexBuffer(short, 'uint16');
      pass.drawIndexed(6, 1, 6);
      pass.setIndexBuffer(long, 'uint32');
      pass.drawIndexed(12, 1, 24);
      pass.setIndexBuffer(short, 'uint16');
      pass.drawIndexed(6, 1, 42);
    });
    await stage.expect((x) => ([1, 4, 5, 7].includes(x) ? GREEN : BLACK));
  },

  async 'F12: three 16-bit indices are padded to 8 bytes and draw one triangle'(device) {
    const stage = createStage(device);
    for (const retain of [true, false]) {
      const indices = device.createBuffer({
        usage: 'index',
        data: new Uint16Array([0, 1, 2]),
        retain,
      });
      expectValues(await indices.read(), [0, 0, 1, 0, 2, 0, 0, 0], 'the buffer');
      stage.draw((pass) => {
        const shader = s.defineShader({ position: cover(), color: s.vec4(...RED) });
        pass.setPipeline(device.createPipeline({ shader }));
        pass.setIndexBuffer(indices, 'uint16');
        pass.drawIndexed(3);
      });
      expect(device.stats.triangles === 1, 'one triangle');
      await stage.expect(RED);
    }
  },

  async 'the largest index restarts a strip'(device) {
    const stage = createStage(device);
    stage.draw((pass) => {
      bindColumns(device, pass, s.vec4(...BLUE), { topology: 'triangle-strip' });
      const short = new Uint16Array([0, 1, 2, 3, -1, 8, 9, 10, 11]);
      const long = new Uint32Array([16, 17, 18, 19, -1, 28, 29, 30, 31]);
      pass.setIndexBuffer(device.createBuffer({ usage: 'index', data: short }), 'uint16');
      pass.drawIndexed(9);
      pass.setIndexBuffer(device.createBuffer({ usage: 'index', data: long }), 'uint32');
      pass.drawIndexed(9);
    });
    await stage.expect((x) => ([0, 2, 4, 7].includes(x) ? BLUE : BLACK));
  },

  async 'points are one pixel, and lines one pixel wide'(device) {
    const stage = createStage(device);
    const shader = s.defineShader({ position: xyPosition(), color: s.vec4(...WHITE) });
    const at = (x: number, y: number): number[] => [(x + 0.5) / 4 - 1, 1 - (y + 0.5) / 4];
    const shapes = {
      'point-list': [at(1, 0), at(6, 0)],
      'line-list': [at(-2, 2), at(9, 2), at(9, 3), at(-2, 3)],
      'line-strip': [at(-2, 5), at(9, 5), at(9, 7), at(-2, 7)],
    };
    stage.draw((pass) => {
      for (const [name, points] of Object.entries(shapes)) {
        const topology = name as keyof typeof shapes;
        // A bias is for triangles, and must not upset the others.
        const state = { topology, vertexBuffers: [XY_LAYOUT], depth: { bias: 4, slopeBias: 1 } };
        pass.setPipeline(device.createPipeline({ shader, ...state }));
        pass.setVertexBuffer(0, vertexBuffer(device, points.flat()));
        pass.draw(points.length);
      }
    });
    await stage.expect((x, y) =>
      [2, 3, 5, 7].includes(y) || (y === 0 && (x === 1 || x === 6)) ? WHITE : BLACK,
    );
  },

  async 'a first instance moves the index and per-instance attributes'(device) {
    const stage = createStage(device);
    const position = xyPosition().add(s.vec4(s.attribute('shift', 'f32'), 0, 0, 0));
    const shader = s.defineShader({ position, color: instanceAsRed() });
    const attributes = { shift: { format: 'float32', byteOffset: 0 } } as const;
    const vertexBuffers = [XY_LAYOUT, { byteStride: 4, stepMode: 'instance', attributes } as const];
    stage.draw((pass) => {
      pass.setPipeline(
        device.createPipeline({ shader, vertexBuffers, topology: 'triangle-strip' }),
      );
      pass.setVertexBuffer(0, vertexBuffer(device, columnCorners(0)));
      pass.setVertexBuffer(1, vertexBuffer(device, [9, ...COLUMNS.map((x) => x / 4)]), 4);
      pass.setIndexBuffer(
        device.createBuffer({ usage: 'index', data: new Uint16Array([0, 1, 2, 3]) }),
        'uint16',
      );
      pass.draw(4, 2, 0, 2);
      pass.draw(4);
      pass.drawIndexed(4, 1, 0, 5);
      pass.drawIndexed(4, 1, 0, 7);
    });
    await stage.expect((x) => ([0, 2, 3, 5, 7].includes(x) ? [x / 10, 1, 0, 1] : BLACK));
  },

  async 'ranges are drawn with their position as the instance index'(device) {
    const stage = createStage(device);
    for (const Indices of [Uint16Array, Uint32Array]) {
      stage.draw((pass) => {
        bindColumns(device, pass, instanceAsRed());
        const buffer = device.createBuffer({ usage: 'index', data: new Indices(columnIndices()) });
        pass.setIndexBuffer(buffer, Indices === Uint16Array ? 'uint16' : 'uint32');
        const counts = new Int32Array([6, 6, 12, 0, 6, 6]);
        const firsts = new Int32Array([0, 36, 6, 18, 24, 30]);
        pass.drawIndexedRanges(counts, firsts, 1, 4);
        pass.drawIndexed(6, 1, 42);
      });
      const instances = [-1, 2, 2, -1, 4, -1, 1, 0];
      await stage.expect((x) => (instances[x] < 0 ? BLACK : [instances[x] / 10, 1, 0, 1]));
      const { draws, vertices, triangles } = device.stats;
      expectValues([draws, vertices, triangles], [2, 30, 10], 'draws, vertices and triangles');
    }
  },

  'every vertex format, with missing components as 0, 0, 1': (device) =>
    checkEncodings(device, ENCODINGS),

  'the lowest value of a signed normalised format is -1 too': (device) =>
    checkEncodings(device, LOWEST),
};

async function checkEncodings(device: Device, encodings: Encodings): Promise<void> {
  const stage = createStage(device, { width: 1, format: 'rgba32float' });
  for (const [kind, encode] of Object.entries(encodings)) {
    const [data, values] = encode();
    const type = kind.startsWith('uint') ? 'vec4u' : kind.startsWith('sint') ? 'vec4i' : 'vec4';
    const shader = s.defineShader({
      position: cover(),
      color: s.vec4(s.attribute('value', type)),
    });
    const buffer = device.createBuffer({ usage: 'vertex', byteLength: 20 });
    buffer.write(new Uint8Array(data.buffer), 4);
    for (const size of kind.endsWith('32') ? [1, 2, 3, 4] : [2, 4]) {
      const format = (size > 1 ? `${kind}x${size}` : kind) as VertexFormat;
      const unread = { format: 'float32', byteOffset: 0 } as const;
      const attributes = { unread, value: { format, byteOffset: 4 } };
      const vertexBuffers = [
        { byteStride: 4, attributes: { alsoUnread: unread } },
        { byteStride: 20, stepMode: 'instance', attributes } as const,
      ];
      stage.draw((pass) => {
        pass.setPipeline(device.createPipeline({ shader, vertexBuffers }));
        pass.setVertexBuffer(1, buffer);
        pass.draw(3);
      });
      const expected = values.map((value, i) => (i < size ? value : +(i === 3)));
      const actual = new Float32Array((await stage.texture.read()).buffer);
      expectValues(actual, expected, format, ATTRIBUTE_TOLERANCE);
    }
  }
}
