import type { ClearValues } from '@zfx/render-device';
import {
  DIRTY_GROUP,
  DIRTY_INDICES,
  DIRTY_PIPELINE,
  DIRTY_SCISSOR,
  DIRTY_STENCIL,
  DIRTY_VERTICES,
  DIRTY_VIEWPORT,
  isUint,
  type Driver,
} from '@zfx/render-device/backend';
import * as GL from './constants.js';
import { cached, disturb, type Context, type GlDrawState } from './context.js';
import { createStateSetter, type GlPipeline } from './pipeline.js';
import { inspect } from './program.js';
import type { GlTarget } from './target.js';
import { bindVertexArray } from './vertex-arrays.js';

export type GlPass = Pick<Driver, 'beginPass' | 'clear' | 'draw' | 'drawRanges' | 'endPass'>;

const ANY_GROUP = DIRTY_GROUP * 15;
const ANY_GEOMETRY = (DIRTY_VERTICES * 255) | DIRTY_INDICES;

export function createPass(context: Context): GlPass {
  const { gl, set, multiDraw } = context;
  const setFixedState = createStateSetter(context);
  // eslint-disable-next-line @typescript-eslint/unbound-method -- `cached` supplies `this`
  const setViewport = cached(gl, gl.viewport);
  const blockSetters: ((point: number, buffer: WebGLBuffer, at: number, size: number) => void)[] =
    [];
  const samplers: WebGLSampler[] = [];
  const floats = new Float32Array(4);
  const integers = new Uint32Array(4);
  const bindBlock: (typeof blockSetters)[0] = (point, buffer, at, size) =>
    gl.bindBufferRange(GL.UNIFORM_BUFFER, point, buffer, at, size);
  let byteOffsets = new Int32Array(0);
  let target: GlTarget;
  let wasIndexed = false;
  let lastFirstInstance = 0;

  function bindGroups({ groups, dynamicOffsets }: GlDrawState, count: number, dirty: number): void {
    for (let group = 0, point = 0, low = 0, high = context.unitCount; group < count; group++) {
      const { blocks, textures } = groups[group]!;
      let unit = group & 1 ? (high -= textures.length) : (low += textures.length) - textures.length;
      if (!(dirty & (DIRTY_PIPELINE | (DIRTY_GROUP << group)))) {
        point += blocks.length;
        continue;
      }
      for (let i = 0; i < blocks.length; i++, point++) {
        const { block, buffer, byteOffset } = blocks[i];
        const at = byteOffset + (block.dynamic ? dynamicOffsets[group] : 0);
        (blockSetters[point] ??= cached(gl, bindBlock))(point, buffer.buffer, at, block.byteLength);
      }
      for (let i = 0; i < textures.length; i++, unit++) {
        const { texture, sampler } = textures[i];
        set.texture(unit, texture.target, texture.texture);
        if (samplers[unit] !== sampler) gl.bindSampler(unit, sampler.sampler);
        samplers[unit] = sampler;
      }
    }
  }

  function setScissor({ scissor }: GlDrawState): void {
    set.scissor(scissor[0], scissor[1], scissor[2], scissor[3]);
  }

  /** Brings GL up to date. @returns The pipeline, unless its shader is broken. */
  function apply(indexed: boolean, firstInstance: number): GlPipeline | undefined {
    const { state } = context;
    const pipeline = state.pipeline!;
    const { info, program } = pipeline;
    const failure = program.failure ?? inspect(context, info.shader, program);
    if (failure !== '') return void (failure && info.fail(failure));
    const { dirty, viewport } = state;
    state.dirty = 0;
    if (dirty & (DIRTY_PIPELINE | DIRTY_STENCIL)) {
      set.framebuffer(target.framebuffer);
      target.drawTo(info.shader.colorCount);
      setFixedState(pipeline, state.stencilReference);
    }
    if (dirty & DIRTY_VIEWPORT) setViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    if (dirty & DIRTY_SCISSOR) setScissor(state);
    if (dirty & (DIRTY_PIPELINE | ANY_GROUP)) bindGroups(state, info.shader.groups.length, dirty);
    const moved = pipeline.hasInstanceData && firstInstance !== lastFirstInstance;
    if (dirty & (DIRTY_PIPELINE | ANY_GEOMETRY) || moved || indexed !== wasIndexed) {
      bindVertexArray(context, pipeline, (wasIndexed = indexed), firstInstance);
      lastFirstInstance = firstInstance;
    }
    if (program.firstInstanceLocation && program.firstInstance !== firstInstance) {
      gl.uniform1i(program.firstInstanceLocation, (program.firstInstance = firstInstance));
    }
    return pipeline;
  }

  const indexSize = (): number => (context.state.indexFormat === 'uint16' ? 2 : 4);
  const indexType = (size: number): number => (size > 2 ? GL.UNSIGNED_INT : GL.UNSIGNED_SHORT);

  const draw: Driver['draw'] = (indexed, count, instances, first, firstInstance) => {
    const pipeline = apply(indexed, firstInstance);
    if (!pipeline) return;
    const size = indexSize();
    if (indexed) {
      gl.drawElementsInstanced(pipeline.mode, count, indexType(size), first * size, instances);
    } else {
      gl.drawArraysInstanced(pipeline.mode, first, count, instances);
    }
  };

  function clear({ color, depth, stencil }: ClearValues): void {
    const { colorFormats } = target.info;
    set.framebuffer(target.framebuffer);
    setScissor(context.state);
    if (color) {
      set.colorMask(15);
      target.drawTo(colorFormats.length);
      floats.set(color);
      integers.set(color);
      for (let i = 0; i < colorFormats.length; i++) {
        if (isUint(colorFormats[i])) gl.clearBufferuiv(GL.COLOR, i, integers);
        else gl.clearBufferfv(GL.COLOR, i, floats);
      }
    }
    // One call for both lets a tiled GPU skip loading them.
    let mask = 0;
    if (depth !== undefined) {
      set.depthMask(true);
      set.clearDepth(depth);
      mask = GL.DEPTH_BUFFER_BIT;
    }
    if (stencil !== undefined) {
      set.stencilMask(255);
      set.clearStencil(stencil);
      mask |= GL.STENCIL_BUFFER_BIT;
    }
    if (mask) gl.clear(mask);
    disturb(context);
  }

  return {
    beginPass(next: GlTarget, state: GlDrawState, values) {
      target = next;
      context.state = state;
      clear(values);
    },
    clear,
    draw,
    drawRanges(indexCounts, firstIndices, first, count) {
      if (!multiDraw) {
        for (let i = first; i < first + count; i++) {
          draw(true, indexCounts[i], 1, firstIndices[i], i);
        }
        return;
      }
      const pipeline = apply(true, first);
      if (!pipeline) return;
      const size = indexSize();
      if (byteOffsets.length < count) byteOffsets = new Int32Array(count * 2);
      for (let i = 0; i < count; i++) byteOffsets[i] = firstIndices[first + i] * size;
      // prettier-ignore
      multiDraw.multiDrawElementsWEBGL(pipeline.mode, indexCounts, first, indexType(size), byteOffsets, 0, count);
    },
    endPass() {
      const { framebuffer, resolves, info } = target;
      const { width, height } = info;
      for (let i = 0; i < resolves.length; i++) {
        gl.bindFramebuffer(GL.READ_FRAMEBUFFER, framebuffer);
        gl.readBuffer(GL.COLOR_ATTACHMENT0 + i);
        set.framebuffer(resolves[i]);
        set.scissor(0, 0, width, height);
        // prettier-ignore
        gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, GL.COLOR_BUFFER_BIT, GL.NEAREST);
      }
    },
  };
}
