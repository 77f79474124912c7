import type { IndexFormat } from '../descriptors.js';
import type { DriverBuffer, DriverPipeline, DriverResource } from './driver.js';

/**
 * A bit of `DrawState.dirty`, as are the other `DIRTY_` values: what changed since the last draw.
 */
export const DIRTY_PIPELINE = 1;
export const DIRTY_INDICES = 2;
export const DIRTY_VIEWPORT = 4;
export const DIRTY_SCISSOR = 8;
export const DIRTY_STENCIL = 16;
/** Shifted left by the group's index. */
export const DIRTY_GROUP = 0x100;
/** Shifted left by the slot. */
export const DIRTY_VERTICES = 0x10000;
export const DIRTY_ALL = 0xffffff;

export const MAX_BIND_GROUPS = 4;
export const MAX_VERTEX_BUFFERS = 8;

/** What a pass has bound, as the driver's own objects. */
export interface DrawState<
  Pipeline = DriverPipeline,
  Group = DriverResource,
  Buffer = DriverBuffer,
> {
  /** The `DIRTY_` bits of what has changed since the driver last cleared them. */
  dirty: number;
  pipeline: Pipeline | undefined;
  readonly groups: (Group | undefined)[];
  readonly dynamicOffsets: Uint32Array;
  readonly vertexBuffers: (Buffer | undefined)[];
  readonly vertexOffsets: Uint32Array;
  indexBuffer: Buffer | undefined;
  indexFormat: IndexFormat;
  /** x, y, width and height, in pixels from the top left. */
  readonly viewport: Int32Array;
  /** As `viewport`, and inside the target. */
  readonly scissor: Int32Array;
  stencilReference: number;
}

export function createDrawState<Pipeline, Group, Buffer>(): DrawState<Pipeline, Group, Buffer> {
  return {
    dirty: 0,
    pipeline: undefined,
    groups: Array<undefined>(MAX_BIND_GROUPS).fill(undefined),
    dynamicOffsets: new Uint32Array(MAX_BIND_GROUPS),
    vertexBuffers: Array<undefined>(MAX_VERTEX_BUFFERS).fill(undefined),
    vertexOffsets: new Uint32Array(MAX_VERTEX_BUFFERS),
    indexBuffer: undefined,
    indexFormat: 'uint16',
    viewport: new Int32Array(4),
    scissor: new Int32Array(4),
    stencilReference: 0,
  };
}

export function setRectangle(
  out: Int32Array,
  x: number,
  y: number,
  width: number,
  height: number,
): void {
  out[0] = x;
  out[1] = y;
  out[2] = width;
  out[3] = height;
}

/** Puts `state` as it is at the start of a pass into a target of this size. */
export function resetDrawState(state: DrawState, width: number, height: number): void {
  state.dirty = DIRTY_ALL;
  state.pipeline = state.indexBuffer = undefined;
  state.groups.fill(undefined);
  state.vertexBuffers.fill(undefined);
  state.stencilReference = 0;
  setRectangle(state.viewport, 0, 0, width, height);
  setRectangle(state.scissor, 0, 0, width, height);
}
