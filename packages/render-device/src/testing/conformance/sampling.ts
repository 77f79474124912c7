import type { Device, TextureBinding } from '../../contract.js';
import type { Comparison, SamplerDescriptor } from '../../descriptors.js';
import * as s from '../../shader/index.js';
import { BLACK, BLUE, cover, createStage, drawFrame, expect, fill, GREEN } from './kit.js';
import { painter, RED, toBytes, WHITE, type Cases, type Color, type Stage } from './kit.js';
import { COMPARISONS } from './depth.js';

const NEAREST = { magFilter: 'nearest', minFilter: 'nearest', mipmapFilter: 'nearest' } as const;
const FACES = [RED, GREEN, BLUE, WHITE, [1, 1, 0, 1], [0, 1, 1, 1]];
const grey = (value: number): Color => [value, value, value, 1];

/** Draws 8 by 8 pixels that read one binding. `uv` runs from the top left. */
function show<Type extends s.TextureBindingType>(
  device: Device,
  type: Type,
  binding: TextureBinding,
  read: (map: s.TextureInput<Type>, uv: s.Expr<'vec2'>) => s.Expr<'vec4'>,
): Stage {
  const stage = createStage(device);
  const layout = s.defineGroup<{ map: s.TextureBindingType }>({ map: type });
  const color = read(layout.inputs.map as s.TextureInput<Type>, s.pixel().xy.div(8));
  stage.draw((pass) => {
    pass.setBindGroup(0, device.createBindGroup(layout, { map: binding }));
    painter(device, { groups: [layout], color })(pass);
  });
  return stage;
}

/** Column `x` looks along +X, -X, +Y, -Y, +Z, -Z, and then +Z again. */
function faceDirection(): s.Expr<'vec3'> {
  const face = s.min(s.i32(s.pixel().x), 5);
  const axes = s.mat3(s.vec3(1, 0, 0), s.vec3(0, 1, 0), s.vec3(0, 0, 1));
  return axes.at(face.div(2)).mul(s.f32(s.remainder(face, 2)).mul(-2).add(1));
}

const asGrey = (value: s.Expr<'f32'>): s.Expr<'vec4'> => s.vec4(s.vec3(value), 1);

export const samplingCases: Cases = {
  async 'coordinates start at the top left, and each axis has its own wrap'(device) {
    const texels = [RED, GREEN, BLUE, WHITE];
    const texture = device.createTexture({ width: 2, height: 2, data: toBytes(...texels) });
    const picks = {
      repeat: [0, 1, 0, 1, 0, 1, 0, 1],
      'mirror-repeat': [1, 0, 0, 1, 1, 0, 0, 1],
      'clamp-to-edge': [0, 0, 0, 1, 1, 1, 1, 1],
    };
    const wraps: SamplerDescriptor[] = [
      { wrapV: 'mirror-repeat' },
      { wrapU: 'mirror-repeat', wrapV: 'clamp-to-edge' },
      { wrapU: 'clamp-to-edge' },
    ];
    for (const wrap of wraps) {
      const { wrapU = 'repeat', wrapV = 'repeat' } = wrap;
      const sampler = device.createSampler({ ...NEAREST, ...wrap });
      const stage = show(device, 'texture-2d', { texture, sampler }, (map, uv) =>
        s.sample(map, uv.mul(4).sub(1)),
      );
      await stage.expect((x, y) => texels[picks[wrapV][y] * 2 + picks[wrapU][x]]);
    }
  },

  async 'the default sampler filters linearly and repeats'(device) {
    const texture = device.createTexture({ width: 2, height: 1, data: toBytes(BLACK, WHITE) });
    const stage = show(device, 'texture-2d', { texture }, s.sample);
    await stage.expect((x) => grey([3, 1, 1, 3, 5, 7, 7, 5][x] / 8));
  },

  async 'minifying and magnifying have their own filters'(device) {
    const texture = device.createTexture({ width: 2, height: 1, data: toBytes(BLACK, WHITE) });
    const sampler = device.createSampler({ magFilter: 'nearest' });
    const magnified = show(device, 'texture-2d', { texture, sampler }, s.sample);
    await magnified.expect((x) => grey(+(x > 3)));
    const minified = show(device, 'texture-2d', { texture, sampler }, (map, uv) =>
      s.sample(map, uv.mul(32).add(0.375)),
    );
    await minified.expect(grey(0.25));
  },

  async 'levels are picked by size or by number, and blended'(device) {
    const texture = device.createTexture({ width: 4, height: 4, mipmaps: true });
    [RED, GREEN, BLUE].forEach((color, mipLevel) =>
      texture.write(toBytes(...Array<Color>(16).fill(color)), { mipLevel }),
    );
    await show(device, 'texture-2d', { texture }, (map, uv) => s.sample(map, uv.mul(8))).expect(
      BLUE,
    );
    const atLevel = (map: s.TextureInput<'texture-2d'>, uv: s.Expr<'vec2'>): s.Expr<'vec4'> =>
      s.sampleLevel(map, uv, 0.75);
    await show(device, 'texture-2d', { texture }, atLevel).expect([0.25, 0.75, 0, 1]);
    const sampler = device.createSampler({ mipmapFilter: 'nearest', maxAnisotropy: 8 });
    await show(device, 'texture-2d', { texture, sampler }, atLevel).expect(GREEN);
  },

  async 'anisotropy keeps a slanted texture sharp'(device) {
    if (device.limits.maxAnisotropy < 8) return;
    const data = toBytes(...Array.from({ length: 64 }, (_, i) => grey(+(i % 8 > 3))));
    const texture = device.createTexture({ width: 8, height: 8, data, mipmaps: true });
    const contrasts: number[] = [];
    for (const maxAnisotropy of [1, 1000]) {
      const sampler = device.createSampler({ maxAnisotropy });
      const stage = show(device, 'texture-2d', { texture, sampler }, (map, uv) =>
        s.sample(map, uv.mul(s.vec2(1, 8))),
      );
      const row = await stage.texture.read({ height: 1 });
      contrasts.push(row[5 * 4] - row[1 * 4]);
    }
    expect(
      contrasts[0] < 64 && contrasts[1] > 192,
      `a blur without it alone (${contrasts.join(', ')})`,
    );
  },

  async 'arrays are read by layer, even with one layer'(device) {
    for (const layers of [1, 6]) {
      const data = toBytes(...FACES.slice(0, layers));
      const texture = device.createTexture({
        width: 1,
        height: 1,
        dimension: '2d-array',
        layers,
        data,
      });
      const layer = s.min(s.i32(s.pixel().x), layers - 1);
      const stage = show(device, 'texture-2d-array', { texture }, (map, uv) =>
        s.mix(s.sample(map, [uv, layer]), s.sampleLevel(map, [uv, layer], 0), 0.5),
      );
      await stage.expect((x) => FACES[Math.min(x, layers - 1)]);
    }
  },

  async 'a cube has its faces in order, top row up'(device) {
    const data = toBytes(...FACES.flatMap((color) => [color, color, BLACK, BLACK]));
    const texture = device.createTexture({ width: 2, height: 2, dimension: 'cube', data });
    const sampler = device.createSampler(NEAREST);
    const direction = faceDirection();
    // On the side faces the top row is toward +Y; on +Y it is toward -Z, and on -Y toward +Z.
    const up = s.vec3(0, s.oneMinus(s.abs(direction.y)), direction.y.negate());
    const place = direction.add(up.mul(s.select(s.pixel().y.lessThan(4), 0.5, -0.5)));
    const stage = show(device, 'texture-cube', { texture, sampler }, (map) =>
      s.mix(s.sample(map, place), s.sampleLevel(map, place, 0), 0.5),
    );
    await stage.expect((x, y) => (y < 4 ? FACES[Math.min(x, 5)] : BLACK));
  },

  async 'sizes are known, and vertices can read textures'(device) {
    const texture = device.createTexture({ width: 2, height: 1, data: toBytes(GREEN, BLUE) });
    const stage = show(device, 'texture-2d', { texture }, (map) => {
      const texel = s.varying(s.sample(map, s.vec2(0.75, 0.5)));
      return s.vec4(s.textureSize(map).div(4), texel.z, s.load(map, s.vec2i(0, 0)).y);
    });
    await stage.expect([0.5, 0.25, 1, 1]);
  },

  async 'a depth texture starts zeroed, and is read as data'(device) {
    for (const format of device.features.renderableFormats) {
      if (!format.startsWith('depth')) continue;
      const texture = device.createTexture({ width: 8, height: 8, format });
      const read = (): Stage =>
        show(device, 'data-2d', { texture }, (map) => asGrey(s.load(map, s.vec2i(s.pixel().xy)).x));
      await read().expect(BLACK, `a new ${format}`);
      // The shader's colour has nowhere to go, which is fine.
      const target = device.createRenderTarget({ depth: { texture } });
      drawFrame(device, target, (pass) =>
        fill(device, pass, RED, { z: 0.25, rectangle: [0, 0, 8, 2] }),
      );
      await read().expect((_, y) => grey(y < 2 ? 0.25 : 1), format);
    }
  },

  async 'depth is compared by the sampler, and filtered'(device) {
    const texture = device.createTexture({ width: 2, height: 1, format: 'depth32float' });
    const target = device.createRenderTarget({ depth: { texture } });
    drawFrame(device, target, (pass) => {
      pass.setScissor(0, 0, 1, 1);
      painter(device, { position: cover(0.5) })(pass);
    });
    const filtered = show(device, 'depth-2d', { texture }, (map, uv) =>
      asGrey(s.sampleCompare(map, uv, 0.75)),
    );
    await filtered.expect((x) => grey([0, 0, 1, 3, 5, 7, 8, 8][x] / 8));
    const depth = s.floor(s.pixel().x).div(8);
    for (const [compare, passes] of Object.entries(COMPARISONS)) {
      const sampler = device.createSampler({ ...NEAREST, compare: compare as Comparison });
      const stage = show(device, 'depth-2d', { texture, sampler }, (map) =>
        asGrey(s.sampleCompare(map, s.vec2(0.25), depth).mul(s.textureSize(map).y)),
      );
      await stage.expect((x) => grey(+passes(x / 8, 0.5)), compare);
    }
  },

  async 'depth arrays and cubes are drawn and compared layer by layer'(device) {
    const depth = s.pixel().y.div(8);
    for (const dimension of ['2d-array', 'cube'] as const) {
      const texture = device.createTexture({
        width: 2,
        height: 2,
        dimension,
        layers: 6,
        format: 'depth24plus',
      });
      for (let layer = 0; layer < 6; layer++) {
        const target = device.createRenderTarget({ depth: { texture, layer } });
        drawFrame(device, target, painter(device, { position: cover((layer + 1) / 8) }));
      }
      const stage =
        dimension === 'cube'
          ? show(device, 'depth-cube', { texture }, (map) =>
              asGrey(s.sampleCompare(map, faceDirection(), depth)),
            )
          : show(device, 'depth-2d-array', { texture }, (map, uv) =>
              asGrey(s.sampleCompare(map, [uv, s.min(s.i32(s.pixel().x), 5)], depth)),
            );
      await stage.expect((x, y) => grey(+(y <= Math.min(x, 5))), dimension);
    }
  },
};
