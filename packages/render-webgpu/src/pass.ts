import type { ClearValues } from '@zfx/render-device';
import {
  DIRTY_ALL,
  DIRTY_GROUP,
  DIRTY_INDICES,
  DIRTY_PIPELINE,
  DIRTY_SCISSOR,
  DIRTY_STENCIL,
  DIRTY_VERTICES,
  DIRTY_VIEWPORT,
  type DrawState,
  type Driver,
} from '@zfx/render-device/backend';
import type { GpuBindGroup } from './bindings.js';
import type { GpuBuffer } from './buffer.js';
import { CLEAR_CAPACITY, createClearer } from './clear.js';
import type { Context } from './context.js';
import type { GpuPipeline, Variant } from './pipeline.js';
import type { GpuTarget } from './target.js';

export type GpuDrawState = DrawState<GpuPipeline, GpuBindGroup, GpuBuffer>;

const KEEP: ClearValues = {};
const ignore = (): void => {};

export function createPass(
  context: Context,
): Pick<Driver, 'beginPass' | 'clear' | 'draw' | 'drawRanges' | 'endPass'> {
  const { device } = context;
  const stateForClear = createClearer(context);
  const clearColor = [0, 0, 0, 0];
  let target: GpuTarget;
  let state: GpuDrawState;
  let clears = 0;
  /**
   * One broken pipeline voids a whole command buffer, and WebGPU tells of it only later. Until it
   * has, a new pipeline's draws get a command buffer to themselves.
   */
  let onTrial: Variant | undefined;

  function open({ color, depth, stencil }: ClearValues): void {
    const { descriptor } = target;
    const { colorAttachments, depthStencilAttachment: buffer } = descriptor;
    for (let i = 0; color && i < 4; i++) clearColor[i] = color[i];
    for (let i = 0; i < colorAttachments.length; i++) {
      colorAttachments[i].loadOp = color ? 'clear' : 'load';
      colorAttachments[i].clearValue = clearColor;
    }
    if (buffer) {
      buffer.depthLoadOp = depth === undefined ? 'load' : 'clear';
      buffer.depthClearValue = depth;
    }
    if (buffer?.stencilStoreOp) {
      buffer.stencilLoadOp = stencil === undefined ? 'load' : 'clear';
      buffer.stencilClearValue = (stencil ?? 0) & 255;
    }
    context.pass = (context.encoder ??= device.createCommandEncoder()).beginRenderPass(descriptor);
    state.dirty = DIRTY_ALL;
  }

  function endPass(): void {
    context.pass!.end();
    context.pass = undefined;
    if (!onTrial) return;
    onTrial = undefined;
    device.pushErrorScope('validation');
    context.submit();
    device.popErrorScope().catch(ignore);
  }

  /** Goes on with the same pass in a new command buffer. */
  function split(): void {
    endPass();
    context.submit();
    open(KEEP);
  }

  /** Brings the encoder up to date. @returns It, unless the pipeline's shader is broken. */
  function apply(from: GpuDrawState): GPURenderPassEncoder | undefined {
    if (!from.dirty) return context.pass;
    const pipeline = from.pipeline!;
    if (from.dirty & (pipeline.isStrip ? DIRTY_PIPELINE | DIRTY_INDICES : DIRTY_PIPELINE)) {
      const variant = pipeline.variant(target, from.indexFormat);
      if (variant.failure) return undefined;
      const trial = variant.failure === undefined ? variant : undefined;
      if (trial !== onTrial) split();
      onTrial = trial;
      context.pass!.setPipeline(variant.pipeline);
    }
    const pass = context.pass!;
    const { dirty, viewport, groups, vertexBuffers, indexBuffer } = from;
    const { scissor } = state;
    from.dirty = 0;
    for (let i = 0; i < groups.length && dirty >= DIRTY_GROUP << i; i++) {
      const bound = groups[i];
      if (!(bound && dirty & (DIRTY_GROUP << i))) continue;
      if (bound.dynamic) pass.setBindGroup(i, bound.group, from.dynamicOffsets, i, 1);
      else pass.setBindGroup(i, bound.group);
    }
    for (let i = 0; i < vertexBuffers.length && dirty >= DIRTY_VERTICES << i; i++) {
      const bound = vertexBuffers[i];
      if (!(bound && dirty & (DIRTY_VERTICES << i))) continue;
      pass.setVertexBuffer(i, bound.buffer, from.vertexOffsets[i]);
    }
    if (dirty & DIRTY_INDICES && indexBuffer) {
      pass.setIndexBuffer(indexBuffer.buffer, from.indexFormat);
    }
    if (dirty & DIRTY_VIEWPORT) {
      pass.setViewport(viewport[0], viewport[1], viewport[2], viewport[3], 0, 1);
    }
    if (dirty & DIRTY_SCISSOR) pass.setScissorRect(scissor[0], scissor[1], scissor[2], scissor[3]);
    if (dirty & DIRTY_STENCIL) pass.setStencilReference(from.stencilReference);
    return pass;
  }

  return {
    beginPass(next: GpuTarget, nextState: GpuDrawState, values) {
      target = next;
      state = nextState;
      open(values);
      // A new pass has these as the contract wants them.
      state.dirty &= ~(DIRTY_VIEWPORT | DIRTY_SCISSOR | DIRTY_STENCIL);
    },
    clear(values) {
      const { scissor } = state;
      if (scissor[2] === target.info.width && scissor[3] === target.info.height) {
        endPass();
        return open(values);
      }
      if (clears === CLEAR_CAPACITY) {
        // The places for values come free once the draws that read them are submitted.
        split();
        clears = 0;
      }
      apply(stateForClear(target, values, clears++))?.draw(3);
      state.dirty = DIRTY_ALL;
    },
    draw(indexed, count, instances, first, firstInstance) {
      if (indexed) apply(state)?.drawIndexed(count, instances, first, 0, firstInstance);
      else apply(state)?.draw(count, instances, first, firstInstance);
    },
    drawRanges(indexCounts, firstIndices, first, count) {
      const pass = apply(state);
      for (let i = first; pass && i < first + count; i++) {
        if (indexCounts[i] > 0) pass.drawIndexed(indexCounts[i], 1, firstIndices[i], 0, i);
      }
    },
    endPass,
  };
}
