import {
  createDrawState,
  DIRTY_ALL,
  type DrawState,
  type Shader,
} from '@zfx/render-device/backend';
import type { GlBindGroup } from './bindings.js';
import type { GlBuffer } from './buffer.js';
import * as GL from './constants.js';
import type { GlPipeline } from './pipeline.js';
import type { Program } from './program.js';

export type Gl = WebGL2RenderingContext;
export type GlDrawState = DrawState<GlPipeline, GlBindGroup, GlBuffer>;

interface ClipControl {
  readonly LOWER_LEFT_EXT: number;
  readonly ZERO_TO_ONE_EXT: number;
  clipControlEXT(origin: number, depth: number): void;
}

/** What the parts of one driver share. */
export interface Context {
  readonly gl: Gl;
  /** Whether GL itself clips depth to 0..1. If not, the shaders convert. */
  readonly zeroToOne: boolean;
  readonly multiDraw: WEBGL_multi_draw | null;
  /**
   * Even groups take texture units from 0 up, and odd ones from here down. So a material with more
   * textures than the last does not push the next group's to other units, where they must be bound again.
   */
  readonly unitCount: number;
  readonly programs: Map<Shader, Program>;
  readonly set: Setters;
  /** The open pass's. Whatever changes GL's state behind its back marks it dirty. */
  state: GlDrawState;
  /** Stays set when the context comes back, as that one belongs to the next driver. */
  lost: boolean;
}

/** What WebGL2 guarantees, for both stages together. */
const MIN_UNITS = 32;

type Setters = ReturnType<typeof createSetters>;

/** Wraps a GL call of up to four arguments, to skip it when they are those of the last time. */
export function cached<Args extends unknown[]>(
  gl: Gl,
  call: (...args: Args) => void,
): (...args: Args) => void {
  let a: unknown, b: unknown, c: unknown, d: unknown;
  return ((w: unknown, x: unknown, y: unknown, z: unknown) => {
    if (w === a && x === b && y === c && z === d) return;
    (call as (...args: unknown[]) => void).call(gl, (a = w), (b = x), (c = y), (d = z));
  }) as (...args: unknown[]) => void;
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- it would repeat the list
function createSetters(gl: Gl) {
  /* eslint-disable @typescript-eslint/unbound-method -- `cached` supplies `this` */
  const unit = cached(gl, gl.activeTexture);
  const units: ((target: number, texture: WebGLTexture) => void)[] = [];
  // Apart from `texture`, where capturing `index` would allocate on every call.
  const setterFor = (index: number): (typeof units)[0] =>
    cached(gl, (target, texture) => {
      unit(GL.TEXTURE0 + index);
      gl.bindTexture(target, texture);
    });
  return {
    unit,
    texture: (index: number, target: number, texture: WebGLTexture): void =>
      (units[index] ??= setterFor(index))(target, texture),
    framebuffer: cached(gl, (framebuffer: WebGLFramebuffer | null) =>
      gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, framebuffer),
    ),
    vertexArray: cached(gl, gl.bindVertexArray),
    program: cached(gl, gl.useProgram),
    scissor: cached(gl, gl.scissor),
    colorMask: cached(gl, (mask: number) =>
      gl.colorMask(!!(mask & 1), !!(mask & 2), !!(mask & 4), !!(mask & 8)),
    ),
    clearDepth: cached(gl, gl.clearDepth),
    clearStencil: cached(gl, gl.clearStencil),
    depthMask: cached(gl, gl.depthMask),
    stencilMask: cached(gl, gl.stencilMask),
  };
  /* eslint-enable @typescript-eslint/unbound-method */
}

export function createContext(gl: Gl): Context {
  const clipControl = gl.getExtension('EXT_clip_control') as ClipControl | null;
  clipControl?.clipControlEXT(clipControl.LOWER_LEFT_EXT, clipControl.ZERO_TO_ONE_EXT);
  gl.pixelStorei(GL.UNPACK_ALIGNMENT, 1);
  gl.disable(GL.DITHER);
  gl.enable(GL.SCISSOR_TEST);
  return {
    gl,
    zeroToOne: !!clipControl,
    multiDraw: gl.getExtension('WEBGL_multi_draw'),
    unitCount: Math.max(MIN_UNITS, gl.getParameter(GL.MAX_TEXTURE_IMAGE_UNITS) as number),
    programs: new Map(),
    set: createSetters(gl),
    state: createDrawState(),
    lost: false,
  };
}

export function disturb(context: Context): void {
  context.state.dirty = DIRTY_ALL;
}

export const isLost = (context: Context): boolean => context.lost || context.gl.isContextLost();

/** Resolves once `isReady` holds, and never if the context is lost first. */
export function poll(context: Context, isReady: () => unknown): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (isLost(context)) return;
      if (isReady()) resolve();
      else setTimeout(check);
    };
    check();
  });
}

/** Waits for the GPU without blocking the page. */
export async function whenDone(context: Context): Promise<void> {
  const { gl } = context;
  const fence = gl.fenceSync(GL.SYNC_GPU_COMMANDS_COMPLETE, 0)!;
  gl.flush();
  await poll(context, () => gl.getSyncParameter(fence, GL.SYNC_STATUS) === GL.SIGNALED);
  gl.deleteSync(fence);
}

/** Gives back `result`, unless the context was lost on the way to it. */
export const unlessLost = <Result>(context: Context, result: Result): Promise<Result> =>
  poll(context, () => true).then(() => result);

/** Looks a constant up by a name of the contract's: `mirror-repeat` would be `MIRROR_REPEAT`. */
export const constant = (gl: Gl, name: string): number =>
  gl[name.toUpperCase().replaceAll('-', '_') as 'ZERO'];

/** In the order of GL's constants. */
const COMPARISONS = 'never less equal less-equal greater not-equal greater-equal always';

export const comparison = (gl: Gl, name: string): number =>
  GL.NEVER + COMPARISONS.split(' ').indexOf(name);
