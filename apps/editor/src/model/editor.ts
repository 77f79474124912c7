import type { Editor } from './commands.js';
import { brushCommands } from './edits/brushes.js';
import { clipboardCommands } from './edits/clipboard.js';
import { entityCommands } from './edits/entities.js';
import { groupCommands } from './edits/groups.js';
import { objectCommands } from './edits/objects.js';
import { sectorCommands } from './edits/sectors.js';
import { selectCommands } from './edits/select.js';
import { surfaceCommands } from './edits/surfaces.js';
import { transformCommands } from './edits/transform.js';
import { problemFinder } from './reports/problems.js';
import { statisticsCounter } from './reports/statistics.js';
import { after, createContext } from './store.js';
import type { EditorOptions } from './types.js';

/** Its functions need no `this`, so each can be passed on by itself. */
export function createEditor(options: EditorOptions = {}): Editor {
  const context = createContext(options);
  const { settled } = context.workspace;
  const surfaces = surfaceCommands(context);
  const count = statisticsCounter(context.index);
  return {
    ...context.store,
    ...selectCommands(context),
    ...transformCommands(context),
    ...objectCommands(context),
    ...brushCommands(context),
    ...surfaces,
    ...entityCommands(context),
    ...sectorCommands(context),
    ...groupCommands(context),
    ...clipboardCommands(context),
    statistics: after(settled, () => count(surfaces.usedTextures.value.size)),
    problems: after(settled, problemFinder(context)),
  };
}
