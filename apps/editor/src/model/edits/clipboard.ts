import { decodeText } from '@zfx/core';
import type { LevelDocument } from '@zfx/level';
import { readLevelDocument, writeLevelDocument } from '@zfx/level/document';
import { readMap, writeMap } from '@zfx/level/map';
import { translation } from '../../geometry/index.js';
import type { ClipboardCommands } from '../commands.js';
import { createItem, listOf, LISTS } from '../nodes.js';
import type { Context } from '../store.js';
import type { ItemKind, ItemNode } from '../types.js';
import { extract } from './extract.js';
import { boxOfItems, insert, looseItems, offsetTo } from './insert.js';
import { transformed } from './orient.js';
import { refuse } from './subjects.js';

/** Characters: enough to get past any comments at the start. */
const SNIFF_LENGTH = 65_536;

function parse(source: string | Uint8Array): LevelDocument {
  const text = decodeText(source);
  const start = text
    .slice(0, SNIFF_LENGTH)
    .replace(/\/\/.*/g, '')
    .trimStart();
  if (/^zfxmap\b/i.test(start)) return readLevelDocument(text).document;
  if (!/^(?:\{|version\s)/i.test(start)) refuse('That text holds no brushes, entities or prefab.');
  const isBare = /^\{\s*(?:\(|brushDef|patchDef)/i.test(start);
  return readMap(isBare ? `{ "classname" "worldspawn" ${text}\n}` : text).document;
}

export function clipboardCommands(context: Context): ClipboardCommands {
  const { workspace, store, definitions } = context;

  function withSelection<T>(use: (document: LevelDocument) => T): T | undefined {
    try {
      return use(extract(context).document);
    } catch (error) {
      workspace.report(error);
      return undefined;
    }
  }

  function centred(document: LevelDocument): LevelDocument {
    const box = boxOfItems(looseItems(document));
    if (!(box[0] <= box[3])) refuse('There is nothing in the selection.');
    const by = translation(offsetTo(box, [0, 0, 0], store.grid.peek()));
    const move = <Node extends ItemNode>(kind: ItemKind, node: Node): Node => {
      let moved = transformed(createItem(0, kind, node, 0), by, true, definitions) as Node;
      for (const [inner, name] of LISTS) {
        const list = listOf(node, name).map((child) => move(inner, child));
        if (list.length > 0) moved = { ...moved, [name]: list };
      }
      return moved;
    };
    const entities = document.entities.map((entity) => move('entity', entity));
    const portals = (document.portals ?? []).map((portal) => move('portal', portal));
    return { ...document, entities, portals };
  }

  /** A comment lost from a copy is no loss; a mesh would be. */
  const mapText = (document: LevelDocument): string => {
    const kinds = new Set(looseItems(document).map(({ kind }) => kind));
    if (kinds.has('polygon') || kinds.has('portal')) {
      refuse('A .map cannot hold polygons, meshes or portals.');
    }
    return writeMap(document, { onWarning: () => {} });
  };

  return {
    extract: () => withSelection((document) => document),
    copy: (format) => withSelection(format === 'map' ? mapText : writeLevelDocument),
    prefab: () => withSelection(centred),
    cut() {
      const text = withSelection(writeLevelDocument);
      if (text === undefined) return undefined;
      const isDone = workspace.edit('Cut', (draft) => {
        for (const id of workspace.state.selection.objects) draft.remove(id);
      });
      return isDone ? text : undefined;
    },
    paste: (text, options = {}) =>
      workspace.edit('Paste', (draft) => insert(context, draft, parse(text), options)),
    insert: (document, options = {}) =>
      workspace.edit('Insert', (draft) => insert(context, draft, document, options)),
  };
}
