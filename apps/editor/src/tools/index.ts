import type { Signal } from '@preact/signals';
import type { TextureSize } from '@zfx/level';
import type { ToolId, ToolInfo } from './types.js';

export type { ToolId, ToolInfo, ToolOption } from './types.js';

export interface ToolsOptions {
  textureSize?: (name: string) => TextureSize | undefined;
  /** The classes that the entity tool places, with their boxes around the origin. */
  pointClasses?: readonly { name: string; box?: readonly number[] }[];
}

export interface Tools {
  /** In toolbar order. Each is also the views' `Tool`. The editor's store says which is active. */
  readonly list: readonly ToolInfo[];
  get(id: ToolId): ToolInfo;
  /** What the entity tool places. */
  readonly entityClass: Signal<string>;
  dispose(): void;
}

export declare function createTools(editor: unknown, options?: ToolsOptions): Tools;
