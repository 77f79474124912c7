import { messageOf } from '@zfx/core';
import type { Parts } from '../ui/app.js';
import { clipboardActions } from './clipboard.js';
import { editActions } from './edit.js';
import { entityActions } from './entity.js';
import { fileActions } from './file.js';
import { levelActions } from './level.js';
import { nudgeActions } from './nudge.js';
import { createActions, type Actions } from './registry.js';
import { selectActions } from './select.js';
import { brushActions, transformActions } from './shape.js';
import { surfaceActions } from './surface.js';
import { toolActions, viewActions } from './view.js';

const SOURCES = [
  toolActions,
  fileActions,
  editActions,
  clipboardActions,
  selectActions,
  transformActions,
  brushActions,
  surfaceActions,
  levelActions,
  viewActions,
  nudgeActions,
  entityActions,
];

export function createEditorActions(parts: Parts, isMac: boolean): Actions {
  const { editor, shell } = parts;
  return createActions(
    SOURCES.flatMap((source) => source(parts)),
    {
      isMac,
      onRefusal: (text) => void (editor.message.value = { kind: 'refusal', text }),
      onError: ({ title }, error) =>
        shell.notify({
          kind: 'error',
          title: `“${title.replace(/…$/, '')}” failed`,
          text: messageOf(error),
        }),
    },
  );
}
