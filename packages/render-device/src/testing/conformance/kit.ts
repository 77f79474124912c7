// What the cases share. Expected values are worked out on the CPU, never taken from a back end.
import type { Device, Pass, RenderTarget, Texture } from '../../contract.js';
import type { ClearValues, DepthFormat, PipelineDescriptor } from '../../descriptors.js';
import type { ColorFormat } from '../../descriptors.js';
import * as s from '../../shader/index.js';

export type Cases = Readonly<Record<string, (device: Device) => Promise<void>>>;
export type Color = readonly number[];
export type State = Omit<PipelineDescriptor, 'shader'>;

export const RED: Color = [1, 0, 0, 1];
export const GREEN: Color = [0, 1, 0, 1];
export const BLUE: Color = [0, 0, 1, 1];
export const WHITE: Color = [1, 1, 1, 1];
export const BLACK: Color = [0, 0, 0, 1];
export const NOTHING: Color = [0, 0, 0, 0];
export const CLEAR: ClearValues = { color: BLACK, depth: 1, stencil: 0 };

/** Steps of 8 bits. GPUs round differently when they filter, blend and encode sRGB. */
const BYTE_TOLERANCE = 2;

export function expect(holds: unknown, what: string): void {
  if (!holds) throw new Error(`Expected ${what}.`);
}

export function expectValues(
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  what: string,
  tolerance = 0,
): void {
  const [got, wanted] = [Array.from(actual), Array.from(expected)];
  const near = (value: number, i: number): boolean => Math.abs(value - wanted[i]) <= tolerance;
  expect(
    got.length === wanted.length && got.every(near),
    `${what} to be [${wanted.join(', ')}], but it is [${got.join(', ')}]`,
  );
}

/** Compares every pixel of 8-bit RGBA with `colorAt`, in 0..1. Undefined means any colour. */
export function expectPixels(
  bytes: ArrayLike<number>,
  width: number,
  colorAt: Color | ((x: number, y: number) => Color | undefined),
  what = 'the picture',
): void {
  expect(bytes.length > 0 && bytes.length % (width * 4) === 0, `${what} to have whole rows`);
  for (let i = 0; i < bytes.length / 4; i++) {
    const [x, y] = [i % width, Math.floor(i / width)];
    const color = typeof colorAt === 'function' ? colorAt(x, y) : colorAt;
    const actual = [0, 1, 2, 3].map((channel) => bytes[i * 4 + channel]);
    if (color) expectValues(actual, toBytes(color), `(${x}, ${y}) of ${what}`, BYTE_TOLERANCE);
  }
}

export const toBytes = (...colors: Color[]): Uint8Array =>
  Uint8Array.from(colors.flat(), (value) => Math.round(Math.min(Math.max(value, 0), 1) * 255));

export const encodeSrgb = (linear: number): number =>
  linear < 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055;

export const inside = (x: number, y: number, [left, top, width, height]: Color): boolean =>
  x >= left && x < left + width && y >= top && y < top + height;

/** A texture and a target that draws into it. */
export interface Stage {
  readonly texture: Texture;
  readonly target: RenderTarget;
  /** Draws one frame of one pass. */
  draw(commands: (pass: Pass) => void, clear?: ClearValues): void;
  expect(colorAt: Parameters<typeof expectPixels>[2], what?: string): Promise<void>;
}

export interface StageOptions {
  readonly width?: number;
  readonly height?: number;
  readonly format?: ColorFormat;
  readonly depth?: DepthFormat | null;
  readonly sampleCount?: 1 | 4;
}

/** By default 8 by 8 pixels, with depth and stencil. */
export function createStage(device: Device, options: StageOptions = {}): Stage {
  const { width = 8, height = width, format, depth = 'depth24plus-stencil8' } = options;
  const texture = device.createTexture({ width, height, format, renderable: true });
  const target = device.createRenderTarget({
    colors: [{ texture }],
    depth: depth ?? undefined,
    sampleCount: options.sampleCount,
  });
  return {
    texture,
    target,
    draw: (commands, clear) => drawFrame(device, target, commands, clear),
    expect: async (colorAt, what) => expectPixels(await texture.read(), width, colorAt, what),
  };
}

export function drawFrame(
  device: Device,
  target: RenderTarget,
  commands: (pass: Pass) => void,
  clear = CLEAR,
): void {
  device.beginFrame();
  const pass = device.beginPass(target, clear);
  commands(pass);
  pass.end();
  device.endFrame();
}

/** Vertices 0 to 2 make a counter-clockwise triangle that covers the viewport. */
export function cover(depth: s.Float = 0.5): s.Expr<'vec4'> {
  const index = s.vertexIndex();
  const corner = s.vec2(s.f32(s.bitAnd(index, 1)), s.f32(index.div(2)));
  return s.vec4(corner.mul(4).sub(1), depth, 1);
}

/** Makes a function that covers the viewport with a shader's colour. */
export function painter(
  device: Device,
  shader: Partial<s.ShaderDescriptor>,
  state: State = {},
): (pass: Pass) => void {
  const pipeline = device.createPipeline({
    ...state,
    shader: s.defineShader({ position: cover(), ...shader }),
  });
  return (pass) => {
    pass.setPipeline(pipeline);
    pass.draw(3);
  };
}

/** Covers the viewport, or only `rectangle`, with one colour at one depth. */
export function fill(
  device: Device,
  pass: Pass,
  color: Color,
  state: State & { readonly z?: number; readonly rectangle?: Color } = {},
): void {
  if (state.rectangle) pass.setScissor(...(state.rectangle as [number, number, number, number]));
  painter(device, { position: cover(state.z), color: s.vec4(...color) }, state)(pass);
  if (state.rectangle) pass.setScissor(0, 0, Infinity, Infinity);
}

export const vertexBuffer = (
  device: Device,
  values: readonly number[],
): ReturnType<Device['createBuffer']> =>
  device.createBuffer({ usage: 'vertex', data: new Float32Array(values) });

/** The clip-space corners of pixel column `x` of 8, in the order of a counter-clockwise strip. */
export function columnCorners(x: number): number[] {
  const [left, right] = [x / 4 - 1, (x + 1) / 4 - 1];
  return [left, -1, right, -1, left, 1, right, 1];
}

export const XY_LAYOUT = {
  byteStride: 8,
  attributes: { xy: { format: 'float32x2', byteOffset: 0 } },
} as const;

export const xyPosition = (): s.Expr<'vec4'> => s.vec4(s.attribute('xy', 'vec2'), 0.5, 1);

/** The next time that the device emits `event`. */
export function nextEvent(device: Device, event: 'lost' | 'restored'): Promise<void> {
  return new Promise((resolve) => {
    const off = device.on(event, () => {
      off();
      resolve();
    });
  });
}

/** What a canvas shows, as 8-bit RGBA. Call it in the task that presented. */
export function shown(canvas: HTMLCanvasElement | OffscreenCanvas): Uint8ClampedArray {
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext('2d')!;
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, width, height).data;
}

export const entriesOf = <Key extends string, Value>(record: Record<Key, Value>): [Key, Value][] =>
  Object.entries(record) as [Key, Value][];
