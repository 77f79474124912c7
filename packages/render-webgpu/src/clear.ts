import type { ClearValues } from '@zfx/render-device';
import { createDrawState, isUint, resetDrawState } from '@zfx/render-device/backend';
import { createBuffer } from './buffer.js';
import type { Context } from './context.js';
import type { GpuDrawState } from './pass.js';
import { createPipeline, type GpuPipeline } from './pipeline.js';
import type { GpuTarget } from './target.js';

/** The colour as floats, the colour as integers, then the depth. */
const WORDS = 9;
const REPLACE = { compare: 'always', fail: 'keep', depthFail: 'keep', pass: 'replace' } as const;

function createClearPipeline(
  context: Context,
  target: GpuTarget,
  values: ClearValues,
): GpuPipeline {
  const colors = target.info.colorFormats.map((format) => (isUint(format) ? 'u' : 'f'));
  const outputs = colors.map((kind, i) => `@location(${i}) o${i}:vec4${kind}`);
  const wgsl = `
struct Corner{@builtin(position) position:vec4f,
@location(0) @interpolate(flat) f:vec4f,@location(1) @interpolate(flat) u:vec4u}
@vertex fn corner(@builtin(vertex_index) i:u32,a:Attributes)->Corner{
return Corner(vec4f(vec2f(vec2u(i&1,i/2))*4-1,a.depth,1),a.f,a.u);}
${outputs[0] ? `struct Colors{${outputs.join()}}` : ''}
@fragment fn fill(c:Corner)${outputs[0] ? `->Colors{return Colors(c.${colors.join(',c.')});}` : '{}'}`;
  const attributes = [
    { name: 'f', type: 'vec4', format: 'float32x4', location: 0, byteOffset: 0 },
    { name: 'u', type: 'vec4u', format: 'uint32x4', location: 1, byteOffset: 16 },
    { name: 'depth', type: 'f32', format: 'float32', location: 2, byteOffset: 32 },
  ] as const;
  const label = 'clear';
  const writeMask = values.stencil === undefined ? 0 : 255;
  return createPipeline(context, {
    label,
    shader: {
      label,
      groups: [],
      attributes,
      colorCount: colors.length,
      code: { wgsl, glsl: { vertex: '', fragment: '' } },
    },
    slots: [{ byteStride: WORDS * 4, stepMode: 'instance', attributes }],
    topology: 'triangle-list',
    cull: 'none',
    frontFace: 'ccw',
    alphaToCoverage: false,
    depth: { compare: 'always', write: values.depth !== undefined, bias: 0, slopeBias: 0 },
    stencil: { front: REPLACE, back: REPLACE, readMask: 255, writeMask },
    colorMask: values.color ? 15 : 0,
    fail: context.report,
  });
}

/** How many clears one submission can hold. */
export const CLEAR_CAPACITY = 256;

/**
 * WebGPU clears only whole targets, as a pass begins. A part is cleared by drawing over it.
 * @returns A function that gives the state for that draw, with its values in place `slot`.
 */
export function createClearer(
  context: Context,
): (target: GpuTarget, values: ClearValues, slot: number) => GpuDrawState {
  const state: GpuDrawState = createDrawState();
  const pipelines = new Map<string, GpuPipeline[]>();
  const floats = new Float32Array(WORDS);
  const integers = new Uint32Array(floats.buffer);
  const byteLength = CLEAR_CAPACITY * WORDS * 4;
  const buffer = createBuffer(context, { label: 'clear', usage: 'vertex', byteLength });
  return (target, values, slot) => {
    const { color, depth, stencil } = values;
    const kind = +!!color + 2 * +(depth !== undefined) + 4 * +(stencil !== undefined);
    if (!pipelines.has(target.signature)) pipelines.set(target.signature, []);
    if (color) {
      floats.set(color);
      integers.set(color, 4);
    }
    floats[8] = depth ?? 0;
    resetDrawState(state, target.info.width, target.info.height);
    state.pipeline = pipelines.get(target.signature)![kind] ??= createClearPipeline(
      context,
      target,
      values,
    );
    state.vertexBuffers[0] = buffer;
    state.vertexOffsets[0] = slot * WORDS * 4;
    state.stencilReference = (stencil ?? 0) & 255;
    buffer.write(integers, state.vertexOffsets[0], 0, WORDS);
    return state;
  };
}
