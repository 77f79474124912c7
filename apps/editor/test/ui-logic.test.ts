import { readFileSync } from 'node:fs';
import { signal } from '@preact/signals';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createEditorActions } from '../src/actions/index.js';
import { chordsOf, formatChord } from '../src/actions/keys.js';
import { contextMenu, menuBar } from '../src/actions/menus.js';
import { search } from '../src/actions/search.js';
import { boxBrush } from '../src/geometry/index.js';
import { createEditor } from '../src/model/index.js';
import { createTools } from '../src/tools/index.js';
import { outline, revealing, searchOutline } from '../src/ui/panels/outline.js';
import { Prefabs } from '../src/ui/prefabs.js';
import { Shell } from '../src/ui/shell.js';
import { evaluate, parseNumberEdit } from '../src/ui/widgets/numbers.js';

const TOP = { axis: 2, right: [1, 0, 0], up: [0, 1, 0], forward: [0, 0, -1] };
const FRONT = { axis: 1, right: [1, 0, 0], up: [0, 0, 1], forward: [0, 1, 0] };
const LOOKING_WEST = { right: [0.2, 0.9, 0], up: [-0.4, 0, 0.9], forward: [-0.9, 0.2, -0.4] };

/** The real model, tools and actions. What needs a page is left out. */
function createApp(isMac = false) {
  const editor = createEditor();
  const parts = {
    editor,
    tools: createTools(editor),
    shell: new Shell(),
    views: { active: signal(TOP) },
    files: { arenas: [{ name: 'hearth', title: 'Hearth' }], recoverable: signal([]) },
    compiler: { leak: signal(undefined) },
  };
  const actions = createEditorActions(parts, isMac);
  const press = (key, more) => actions.run(actions.forKey({ key, code: key, ...more }).id);
  return { ...parts, actions, press };
}

const box = (x = 0) => boxBrush([x, 0, 0, x + 64, 32, 16], 'stone');

describe('keys', () => {
  test.each([
    ['F5 Ctrl with the Z of AZERTY undoes', { key: 'z', code: 'KeyW', ctrlKey: true }, 'edit.undo'],
    ['so does a Russian keyboard', { key: 'я', code: 'KeyZ', ctrlKey: true }, 'edit.undo'],
    ['Caps Lock changes nothing', { key: 'Z', code: 'KeyZ', ctrlKey: true }, 'edit.undo'],
    ['Shift redoes', { key: 'Z', code: 'KeyZ', ctrlKey: true, shiftKey: true }, 'edit.redo'],
    ['the top row of AZERTY sets the grid', { key: '&', code: 'Digit1' }, 'grid.size.1'],
    ['and the number pad', { key: '4', code: 'Numpad4' }, 'grid.size.8'],
    ['Shift and a digit pick a mode', { key: '@', code: 'Digit2', shiftKey: true }, 'mode.face'],
    ['a symbol may need Shift', { key: '+', code: 'Equal', shiftKey: true }, 'grid.coarser'],
    [
      'or AltGr',
      { key: '[', code: 'Digit8', ctrlKey: true, altKey: true, getModifierState: () => true },
      'grid.finer',
    ],
    ['the Windows key is left alone', { key: 'd', code: 'KeyD', metaKey: true }, undefined],
  ])('%s', (_, press, id) => {
    expect(createApp().actions.forKey(press)?.id).toBe(id);
  });

  test('a Mac has Cmd for Ctrl, and types symbols with Alt', () => {
    expect(chordsOf({ key: 'z', code: 'KeyZ', metaKey: true }, true)).toEqual(['Mod+Z']);
    expect(chordsOf({ key: 'z', code: 'KeyZ', ctrlKey: true }, true)).toEqual([]);
    expect(chordsOf({ key: '˙', code: 'KeyH', altKey: true }, true)).toEqual(['Alt+H']);
    expect(chordsOf({ key: 'Dead', code: 'KeyN', altKey: true }, true)).toEqual(['Alt+N']);
    expect(formatChord('Mod+Shift+Z', true)).toBe('⇧⌘Z');
    expect(formatChord('Mod+Shift+Z', false)).toBe('Ctrl+Shift+Z');
    expect(formatChord('+', false)).toBe('+');
  });
});

describe('actions', () => {
  const idsIn = (entries) =>
    entries.flatMap((entry) => (entry.entries ? idsIn(entry.entries()) : entry));

  test('each is in a menu, and the menus name no other', () => {
    const app = createApp();
    const listed = idsIn([...menuBar(app), ...contextMenu(app)]).filter(
      (entry) => typeof entry === 'string' && entry !== '-',
    );
    expect(new Set(listed)).toEqual(new Set(app.actions.all.map(({ id }) => id)));
  });

  test('one that cannot run says what it lacks', () => {
    const { actions, editor } = createApp();
    actions.run('brush.subtract');
    expect(editor.message.value).toEqual({ kind: 'refusal', text: 'Select brushes first.' });
  });

  test.each([
    ['top', TOP, 'ArrowUp', [0, 1, 0]],
    ['top', TOP, 'PageUp', [0, 0, 1]],
    ['front', FRONT, 'ArrowUp', [0, 0, 1]],
    ['front', FRONT, 'ArrowLeft', [-1, 0, 0]],
    ['3D', LOOKING_WEST, 'ArrowUp', [-1, 0, 0]],
    ['3D', LOOKING_WEST, 'ArrowRight', [0, 1, 0]],
    ['3D', LOOKING_WEST, 'PageDown', [0, 0, -1]],
  ])('in the %s view the keys nudge as they point (%#)', (_, view, key, steps) => {
    const { editor, views, press } = createApp();
    editor.addBrushes([box()]);
    views.active.value = view;
    press(key);
    expect(editor.selectionBounds.value.min).toEqual(steps.map((n) => n * editor.grid.value));
  });

  test('E12 taking polygons from another mesh asks first', async () => {
    const { editor, actions, shell } = createApp();
    const corners = [0, 64, 128].map((x, at) => [x, at % 2 ? 64 : 0, 0]);
    editor.addPolygon(corners);
    editor.addPolygon(corners.map(([x, y]) => [x, y, 64]));
    editor.selectAll();
    await actions.get('mesh.make').run();
    editor.setMode('polygon');
    editor.select(editor.childrenOf(editor.idOf(editor.world().node.meshes[0])).slice(1));
    for (const [choice, meshes] of [
      [undefined, 1],
      [0, 2],
    ]) {
      const asking = actions.get('mesh.make').run();
      shell.dialogs.value.at(-1).answer(choice);
      await asking;
      expect(editor.statistics.value.meshes).toBe(meshes);
    }
  });
});

test('number fields take sums and relative edits', () => {
  expect(['128+3*16', '-(2 + 2)/8', '0,5', '1e3', ' .25 '].map(evaluate)).toEqual([
    176, -0.5, 0.5, 1000, 0.25,
  ]);
  for (const bad of ['', '1 2', '1/0', 'x', '(1', '2+', '('.repeat(1e5)]) {
    expect(evaluate(bad)).toBeUndefined();
  }
  expect(['-8', '-=8', '/=4', '/=0'].map(parseNumberEdit)).toEqual([
    { kind: 'set', value: -8 },
    { kind: 'add', value: -8 },
    { kind: 'multiply', value: 0.25 },
    undefined,
  ]);
});

test('a search puts the likeliest first', () => {
  const names = ['Ungroup', 'Leave group', 'Group polygons', 'Group', 'Hide'];
  expect(search(names, 'group', String)).toEqual([
    'Group',
    'Group polygons',
    'Leave group',
    'Ungroup',
  ]);
});

test('the outline folds loose brushes, opens the way to one, and finds by value', () => {
  const editor = createEditor();
  editor.addBrushes(Array.from({ length: 20 }, (_, at) => box(at * 64)));
  const [brush] = editor.selection.value.objects;
  editor.addEntity('light', [0, 0, 0], { message: 'Over the Altar' });
  const [light] = editor.selection.value.objects;
  const kinds = outline(editor, new Set()).map(({ kind }) => kind);
  expect(kinds).toEqual(['heading', 'heading', 'layer', 'shapes', 'item']);
  const rows = outline(editor, revealing(editor, brush, new Set(['Layers'])).flipped);
  expect(rows.find(({ id }) => id === brush).depth).toBe(3);
  expect(searchOutline(editor, 'altar').map(({ id }) => id)).toEqual([light]);
});

test('preferences and prefabs of version 1 open', () => {
  const items = JSON.parse(
    readFileSync(new URL('fixtures/local-storage-v1.json', import.meta.url)),
  );
  const keys = Object.keys(items);
  const storage = {
    length: keys.length,
    key: (i) => keys[i],
    getItem: (key) => items[key] ?? null,
  };
  vi.stubGlobal('localStorage', storage);
  onTestFinished(() => void vi.unstubAllGlobals());

  const { showsPanels, showsGuide, panelWidth, panelSplit } = new Shell();
  const values = [showsPanels, showsGuide, panelWidth, panelSplit].map(({ value }) => value);
  expect(values).toEqual([false, false, 412, 0.25]);
  const editor = createEditor();
  editor.paste(new Prefabs(storage).find('Ramp ½').text);
  expect(editor.selectionBounds.value).toEqual({ min: [-32, -16, 0], max: [32, 16, 8] });
});

test('blocked storage refuses a prefab, and says what to do', () => {
  expect(() => new Prefabs(undefined).add('Lamp', '')).toThrow(/Save the prefab as a file/);
});
