import { computed, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import type { TextureSize } from '@zfx/level';
import type { Editor } from '../model/index.js';
import { createBrushTool } from './brush.js';
import { createClipTool } from './clip.js';
import { createDoorwayTool } from './doorway.js';
import { drawFeedback } from './drag.js';
import { Kit } from './kit.js';
import { createPaintTool } from './paint.js';
import { createEntityTool, createLightTool, createSpawnTool } from './place.js';
import { createPolygonTool } from './polygon.js';
import { createRoomTool } from './room.js';
import { createRotateTool } from './rotate.js';
import { createScaleTool } from './scale.js';
import { createSelectTool } from './select.js';
import type { EditorTool, ToolId } from './types.js';
import { createVertexTool } from './vertex.js';

export type { EditorTool, ToolId, ToolInfo, ToolOption } from './types.js';

export interface ToolsOptions {
  textureSize?: (name: string) => TextureSize | undefined;
}

export interface Tools {
  /** In toolbar order. */
  readonly list: readonly EditorTool[];
  /** The one that `editor.tool` names, for the views to drive. */
  readonly active: ReadonlySignal<EditorTool>;
  get(id: ToolId): EditorTool;
  /** What the entity tool places. */
  readonly entityClass: Signal<string>;
}

export function createTools(editor: Editor, options: ToolsOptions = {}): Tools {
  const kit = new Kit(editor, options.textureSize);
  const entityClass = signal('');
  const vertex = createVertexTool(kit);
  const list = [
    createSelectTool(kit, vertex),
    createBrushTool(kit),
    createRoomTool(kit),
    createDoorwayTool(kit),
    vertex,
    createRotateTool(kit),
    createScaleTool(kit),
    createClipTool(kit),
    createPolygonTool(kit),
    createLightTool(kit),
    createSpawnTool(kit),
    createEntityTool(kit, entityClass),
    createPaintTool(kit),
  ].map((tool): EditorTool => ({
    ...tool,
    draw(overlay, view) {
      tool.draw?.(overlay, view);
      drawFeedback(kit, overlay, view);
    },
  }));
  const get = (id: string): EditorTool => list.find((tool) => tool.id === id) ?? list[0];
  return { list, active: computed(() => get(editor.tool.value)), get, entityClass };
}
