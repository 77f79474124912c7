import type { Device } from '../../contract.js';
import type { Blend, BlendFactor } from '../../descriptors.js';
import { CLEAR, createStage, entriesOf, fill, type Cases, type Color } from './kit.js';

const SOURCE = [0.8, 0.5, 0.2, 0.25];
const TARGET = [0.2, 0.4, 0.6, 0.6];
const WEIGHTS = { src: SOURCE, dst: TARGET };

function weight(factor: BlendFactor, channel: number): number {
  if (factor === 'zero' || factor === 'one') return +(factor === 'one');
  const value =
    WEIGHTS[factor.includes('src') ? 'src' : 'dst'][factor.endsWith('alpha') ? 3 : channel];
  return factor.startsWith('one-minus') ? 1 - value : value;
}

/** Draws each blend into a column of its own. */
async function expectBlends(device: Device, blends: readonly [Blend, Color][]): Promise<void> {
  const stage = createStage(device, { width: blends.length, height: 1 });
  stage.draw(
    (pass) =>
      blends.forEach(([blend], x) =>
        fill(device, pass, SOURCE, { blend, rectangle: [x, 0, 1, 1] }),
      ),
    { ...CLEAR, color: TARGET },
  );
  await stage.expect((x) => blends[x][1]);
}

export const blendCases: Cases = {
  'the blend presets': (device) =>
    expectBlends(device, [
      ['alpha', [0.35, 0.425, 0.5, 0.7]],
      ['premultiplied', [0.95, 0.8, 0.65, 0.7]],
      ['additive', [0.4, 0.525, 0.65, 0.6]],
      ['multiply', [0.16, 0.2, 0.12, 0.6]],
    ]),

  'every blend factor and operation'(device) {
    const simple = ['src', 'src-alpha', 'dst', 'dst-alpha'] as const;
    const factors: BlendFactor[] = [
      'zero',
      'one',
      ...simple,
      ...simple.map((name) => `one-minus-${name}` as const),
    ];
    const byFactor = factors.map((src, i): [Blend, Color] => {
      const dst = factors[(i + 3) % factors.length];
      const expected = SOURCE.map((value, c) =>
        c < 3
          ? value * weight(src, c) + TARGET[c] * weight(dst, c)
          : value * weight(dst, c) + TARGET[c] * weight(src, c),
      );
      return [{ color: { src, dst }, alpha: { src: dst, dst: src } }, expected];
    });
    const operations = entriesOf({
      subtract: (a: number, b: number) => a - b * SOURCE[3],
      'reverse-subtract': (a: number, b: number) => b * SOURCE[3] - a,
      min: Math.min,
      max: Math.max,
    });
    const byOperation = operations.map(([operation, apply]): [Blend, Color] => [
      { color: { src: 'one', dst: 'src-alpha', operation }, alpha: { src: 'one', dst: 'one' } },
      SOURCE.map((value, c) => (c < 3 ? apply(value, TARGET[c]) : value + TARGET[c])),
    ]);
    return expectBlends(device, [...byFactor, ...byOperation]);
  },

  async 'colorWrite picks the channels'(device) {
    const masks = ['', 'r', 'gb', 'a', 'rgb'] as const;
    const stage = createStage(device, { width: masks.length, height: 1 });
    stage.draw(
      (pass) =>
        masks.forEach((colorWrite, x) =>
          fill(device, pass, SOURCE, { colorWrite, rectangle: [x, 0, 1, 1] }),
        ),
      { ...CLEAR, color: TARGET },
    );
    await stage.expect((x) =>
      [...'rgba'].map((name, c) => (masks[x].includes(name) ? SOURCE : TARGET)[c]),
    );
  },
};
