import { ZfxError } from '@zfx/core';
import type { DriverPipeline } from '../backend/driver.js';
import type { PipelineInfo, VertexSlotInfo } from '../backend/infos.js';
import type { Pipeline, RenderTarget } from '../contract.js';
import type {
  Blend,
  BlendComponent,
  BlendFactor,
  PipelineDescriptor,
  StencilFace,
  VertexBufferLayout,
} from '../descriptors.js';
import type { Shader } from '../shader/tree.js';
import type { Handle, Registry } from './registry.js';

export type PipelineHandle = Pipeline & Handle<DriverPipeline> & { readonly info: PipelineInfo };

/** Source and target factor for colour, then for alpha. */
const BLEND_PRESETS: Record<Extract<Blend, string>, BlendFactor[]> = {
  alpha: ['src-alpha', 'one-minus-src-alpha', 'one', 'one-minus-src-alpha'],
  premultiplied: ['one', 'one-minus-src-alpha', 'one', 'one-minus-src-alpha'],
  additive: ['src-alpha', 'one', 'zero', 'one'],
  multiply: ['dst', 'zero', 'zero', 'one'],
};

function resolveBlend(blend: Blend): PipelineInfo['blend'] {
  const component = (given: BlendComponent): Required<BlendComponent> => {
    const { src, dst, operation = 'add' } = given;
    // These two ignore the factors, and WebGPU insists on `one`.
    const picks = operation === 'min' || operation === 'max';
    return { src: picks ? 'one' : src, dst: picks ? 'one' : dst, operation };
  };
  if (typeof blend === 'string') {
    const [src, dst, srcAlpha, dstAlpha] = BLEND_PRESETS[blend];
    blend = { color: { src, dst }, alpha: { src: srcAlpha, dst: dstAlpha } };
  }
  return { color: component(blend.color), alpha: component(blend.alpha) };
}

function resolveFace(face: StencilFace): Required<StencilFace> {
  const { compare = 'always', fail = 'keep', depthFail = 'keep', pass = 'keep' } = face;
  return { compare, fail, depthFail, pass };
}

function resolveSlot(shader: Shader, layout: VertexBufferLayout): VertexSlotInfo | undefined {
  const { byteStride, stepMode = 'vertex' } = layout;
  const attributes = shader.attributes.flatMap(({ name }, location) =>
    Object.hasOwn(layout.attributes, name) ? { ...layout.attributes[name], location } : [],
  );
  return attributes[0] && { byteStride, stepMode, attributes };
}

export function createPipeline(
  registry: Registry,
  descriptor: PipelineDescriptor,
  report: (error: ZfxError) => void,
): Pipeline {
  const { shader, label = shader.label, vertexBuffers = [], stencil, blend } = descriptor;
  const { topology = 'triangle-list', cull = 'none', frontFace = 'ccw' } = descriptor;
  const { colorWrite = 'rgba', alphaToCoverage = false, depth = {} } = descriptor;
  const { compare = 'less-equal', write = true, bias = 0, slopeBias = 0 } = depth || {};
  const biased = +topology.startsWith('triangle');
  const shaderError = (words: string): ZfxError =>
    new ZfxError('device/shader-failed', `The shader of "${label}" does not compile: ${words}`);
  let reported = false;

  const info: PipelineInfo = {
    label,
    shader,
    topology,
    cull,
    frontFace,
    alphaToCoverage,
    slots: vertexBuffers.map((layout) => resolveSlot(shader, layout)),
    depth: {
      compare: depth ? compare : 'always',
      write: depth && write,
      bias: Math.round(bias) * biased,
      slopeBias: slopeBias * biased,
    },
    stencil: stencil && {
      front: resolveFace(stencil.front),
      back: resolveFace(stencil.back ?? stencil.front),
      readMask: (stencil.readMask ?? 255) & 255,
      writeMask: (stencil.writeMask ?? 255) & 255,
    },
    blend: blend && resolveBlend(blend),
    colorMask: [...colorWrite].reduce((mask, name) => mask | (1 << 'rgba'.indexOf(name)), 0),
    fail(words) {
      if (reported) return;
      reported = true;
      report(shaderError(words));
    },
  };

  const pipeline: PipelineHandle = registry.add(
    {
      label,
      info,
      async prepare(target: RenderTarget) {
        const into = target as RenderTarget & Handle;
        const compile = (): Promise<string | undefined> => pipeline.native!.prepare(into.native!);
        const words = await registry.whenReady(compile, pipeline, into);
        if (words) throw shaderError(words);
      },
    },
    (driver) => driver.createPipeline(info),
  );
  return pipeline;
}
