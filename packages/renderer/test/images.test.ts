import { inflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import * as z from '../src/index.js';

const image = (width, ...texels) => ({
  width,
  height: texels.length / width,
  data: Uint8Array.from(texels.flatMap((texel) => [...texel, 255].slice(0, 4))),
});
const greys = (width, ...values) => image(width, ...values.map((value) => [value, value, value]));
const channel = ({ data }, index) => [...data].filter((_, i) => i % 4 === index);
const PINK = [255, 0, 255];
const LEAF = [20, 140, 30];

describe('R4: colour keys', () => {
  const keyed = (source, options) => z.createKeyedTexture(source, options);

  it('each have their own alpha, and may be ranges', () => {
    const source = image(
      7,
      PINK,
      [1, 2, 3],
      [0, 0, 90],
      [0, 0, 201],
      [250, 4, 251],
      LEAF,
      [128, 128, 128],
    );
    const before = [...source.data];
    const { image: result, options } = keyed(source, {
      colorKeys: [
        '#f0f',
        { color: '#010203', alpha: 0.4 },
        { color: '#0000c8', to: '#000040', alpha: 0.2 },
        { color: '#f0f', tolerance: 5, alpha: 0.6 },
        { color: [0.216, 0.216, 0.216], alpha: 0.8 },
      ],
    });
    expect(channel(result, 3)).toEqual([0, 102, 51, 255, 153, 255, 204]);
    expect(options.alpha).toBe('blend');
    expect([...source.data]).toEqual(before);
  });

  it('T10: keep their alpha below any opacity, and never raise one', () => {
    const source = image(4, PINK, [0, 0, 0], [0, 0, 0, 10], LEAF);
    const colorKeys = ['#f0f', { color: '#000', alpha: 0.4 }];
    expect(channel(keyed(source, { colorKeys, opacity: 0.5 }).image, 3)).toEqual([0, 51, 5, 128]);
  });

  it('leave no trace of the key colour, however far from what is seen', () => {
    const texels = Array.from({ length: 35 }, (_, i) => (i === 8 ? LEAF : PINK));
    const { image: result, options } = keyed(image(7, ...texels), { colorKeys: ['#ff00ff'] });
    LEAF.forEach((value, i) => expect(new Set(channel(result, i))).toEqual(new Set([value])));
    expect(options.alpha).toBe('test');
    expect(keyed(image(1, LEAF), { colorKeys: ['#f0f'] }).options.alpha).toBeUndefined();
    expect(channel(keyed(image(1, PINK), { colorKeys: ['#f0f'] }).image, 3)).toEqual([0]);
  });

  it('are refused in bytes, and on an image of the wrong length', () => {
    expect(() => keyed(image(1, PINK), { colorKeys: [{ color: PINK }] })).toThrow('not 255');
    expect(() => keyed(image(1, PINK), { opacity: 2 })).toThrow('opacity must be from 0 to 1');
    expect(() => keyed({ ...image(1, PINK), width: 2 })).toThrow('needs 8 bytes, not 4');
  });
});

describe('R3, T11: packed texels', () => {
  it.each([
    ['rgb565', [0x00, 0xfc], [255, 130, 0, 255]],
    ['xrgb1555', [0x1f, 0x40], [132, 0, 255, 255]],
    ['argb1555', [0xe0, 0x03], [0, 255, 0, 0]],
    ['rgba5551', [0x3f, 0x00], [0, 0, 255, 255]],
    ['argb4444', [0x34, 0x12], [34, 51, 68, 17]],
    ['rgba4444', [0x34, 0x12], [17, 34, 51, 68]],
    ['rgb8', [1, 2, 3], [1, 2, 3, 255]],
    ['bgr8', [1, 2, 3], [3, 2, 1, 255]],
    ['rgba8', [1, 2, 3, 200], [1, 2, 3, 200]],
    ['bgra8', [1, 2, 3, 200], [3, 2, 1, 200]],
    ['bgrx8', [1, 2, 3, 0], [3, 2, 1, 255]],
  ])('unpack from %s', (layout, bytes, rgba) => {
    const data = Uint8Array.of(9, ...bytes).subarray(1);
    expect([...z.unpackTexels({ width: 1, height: 1, data, layout }).data]).toEqual(rgba);
  });

  it('respect padding and direction, and never read past the end', () => {
    const data = Uint8Array.of(1, 0, 0, 99, 2, 0, 0, 99, 3, 0, 0);
    const packed = { width: 1, height: 3, data, layout: 'rgb8', rowBytes: 4, bottomUp: true };
    expect(channel(z.unpackTexels(packed), 0)).toEqual([3, 2, 1]);
    expect(() => z.unpackTexels({ ...packed, height: 4 })).toThrow('needs 15 bytes, not 11');
    expect(() => z.unpackTexels({ ...packed, rowBytes: 2 })).toThrow('does not fit');
    expect(() => z.unpackTexels({ ...packed, layout: 'yuv' })).toThrow('"yuv" is not');
  });
});

describe('R5, T11: a height map', () => {
  // With this relief, 51 levels rise by one texel: 45 degrees.
  const options = { relief: 5, wrap: 'clamp-to-edge' };

  it('leans away from the rise right to its edges, with the height in alpha', () => {
    const rightward = z.heightsToNormalMap(greys(3, 0, 51, 102, 0, 51, 102), options);
    expect([0, 1, 2].map((i) => [...new Set(channel(rightward, i))])).toEqual([[37], [128], [218]]);
    expect(channel(rightward, 3)).toEqual([0, 51, 102, 0, 51, 102]);
    const downward = z.heightsToNormalMap(greys(1, 0, 51, 102), options);
    expect([channel(downward, 0)[0], ...channel(downward, 1)]).toEqual([128, 218, 218, 218]);
  });

  it('tiles when it repeats, without a row reading the next', () => {
    const tiled = z.heightsToNormalMap(greys(4, 0, 0, 0, 102, 255, 255, 255, 255), { relief: 5 });
    expect(channel(tiled, 0)).toEqual([218, 128, 37, 128, 128, 128, 128, 128]);
  });

  it('may be in alpha, and a single texel', () => {
    const { data } = z.heightsToNormalMap(image(1, [9, 9, 9, 77]), {
      ...options,
      channel: 'alpha',
    });
    expect([...data]).toEqual([128, 128, 255, 77]);
  });

  it('is saved as a PNG whose rows hold every byte', async () => {
    const file = Buffer.from(
      await z.imageToPng(image(2, [9, 8, 7, 0], [10, 8, 6, 1])).arrayBuffer(),
    );
    const start = file.indexOf('IDAT') + 4;
    const rows = inflateSync(file.subarray(start, start + file.readUInt32BE(start - 8)));
    expect([...rows]).toEqual([1, 9, 8, 7, 0, 1, 0, 255, 1]);
    expect(file.subarray(-8).toString('hex')).toBe('49454e44ae426082');
  });
});

describe('R2: a material library', () => {
  const map = z.createTexture(image(2, PINK, LEAF), { label: 'bricks.png', alpha: 'test' });
  const wall = z.createPhongMaterial({
    label: 'wall',
    map,
    layers: [{ texture: map, mode: 'add' }],
  });
  const glass = z.createStandardMaterial({
    label: 'glass',
    opacity: 0.5,
    uniforms: { at: [1, 2] },
  });

  it('finds a material by id or label, and T20: refuses a bad one', () => {
    const library = z.createMaterialLibrary([wall, glass]);
    const spare = z.createUnlitMaterial();
    expect([library.add(wall), library.add(spare), library.size]).toEqual([0, 2, 3]);
    expect(library.get(1) === glass && library.get('wall') === wall).toBe(true);
    for (const id of [3, -1, 0.5, NaN]) expect(() => library.get(id)).toThrow(`has the id ${id}.`);
    expect(() => library.get('length')).toThrow('has the label "length"');
    spare.dispose();
    expect(() => library.get(2)).toThrow('id 2 is disposed');
  });

  it('is told in brief or in full', () => {
    const library = z.createMaterialLibrary([wall, glass, z.createRawMaterial()]);
    expect(library.describe().split('\n')).toEqual([
      '0 "wall": phong, opaque, 2 textures',
      '1 "glass": standard, alpha blend, 0 textures',
      '2 "material": raw, opaque, 0 textures',
    ]);
    const full = library.describe('full').split('\n');
    expect(full).toContain('  map: "bricks.png" 2x1 { alpha: test }');
    expect(full).toContain('  layers: [{ texture: "bricks.png" 2x1 { alpha: test }, mode: add }]');
    expect(full).toContain('  uniforms: { at: [1, 2] }');
  });
});
