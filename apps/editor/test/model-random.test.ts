import { createRandom } from '@zfx/core';
import { entityValue, type LevelDocument } from '@zfx/level';
import { writeLevelDocument } from '@zfx/level/document';
import { expect, test } from 'vitest';
import { brushProblem } from '../src/geometry/index.js';
import { createEditor, type Editor, type Item } from '../src/model/index.js';
import { randomCommands } from './model-commands.js';
import { all, reloaded } from './model-scenes.js';

const COMMANDS = 1000;
const SEEDS = process.env.ZFX_SEEDS?.split(',').map(Number) ?? [1, 2];
const BROKEN = /^(invalid|empty|duplicate-(portal|sector)|missing-portal|unknown-sector|no-shape)/;

/** So that an edit in place throws. */
function freeze(value: unknown): void {
  if (typeof value !== 'object' || !value || Object.isFrozen(value)) return;
  Object.values(Object.freeze(value)).forEach(freeze);
}

/** Each object of a document with what holds it, by a walk that owes nothing to the editor. */
function walk({ entities, portals = [] }: LevelDocument) {
  const found: [object, object | undefined][] = [...entities, ...portals].map((n) => [
    n,
    undefined,
  ]);
  for (const [node] of found) {
    for (const name of ['brushes', 'patches', 'polygons', 'meshes']) {
      for (const child of (node as Record<string, object[]>)[name] ?? []) found.push([child, node]);
    }
  }
  return found;
}

function expectSound(editor: Editor, told: Map<number, Item>): void {
  const document = editor.document.value;
  const nodes = walk(document);
  const wrong = nodes.filter(([node, owner]) => {
    const item = editor.item(editor.idOf(node as never));
    return (
      item?.node !== node || editor.item(item.owner)?.node !== owner || told.get(item.id) !== item
    );
  });
  expect(wrong).toEqual([]);
  expect([[...editor.items()].length, told.size]).toEqual([nodes.length, nodes.length]);
  expect(all(editor, 'brush').filter(({ node }) => brushProblem(node))).toEqual([]);
  expect(editor.problems.value.filter(({ code }) => BROKEN.test(code))).toEqual([]);
  const values = (key: string) => document.entities.flatMap((it) => entityValue(it, key) ?? []);
  const folders = new Set(values('_tb_id'));
  expect(folders.size).toBe(values('_tb_id').length);
  expect([...values('_tb_group'), ...values('_tb_layer')].filter((id) => !folders.has(id))).toEqual(
    [],
  );
  expect([...editor.selection.value.objects].filter((id) => !editor.isEditable(id))).toEqual([]);
}

/** Commands that may reach into any sector, or hand objects from one to another. */
const ACROSS_SECTORS = /Sector$|^(fix|rename|removeLayer|mergeMeshes)$/;
/** Their pieces have the sector of what was cut, which may be none. */
const CUTS = /^(clip|hollow|subtract|toMesh)$/;

/** Each object that holds no other, with its sector. */
function membersOf(editor: Editor) {
  const leaves = [...editor.items()].filter(({ id }) => editor.verticesOf(id).length > 0);
  return new Map(leaves.map(({ id, node }) => [id, { node, sector: editor.sectorOf(id) }]));
}

function expectSectorsKept(editor: Editor, name: string, active, before): void {
  const after = membersOf(editor);
  const wrong = [...new Set([...before.keys(), ...after.keys()])].filter((id) => {
    const [old, now] = [before.get(id), after.get(id)];
    if (!old) return active && now.sector !== active && !(CUTS.test(name) && !now.sector);
    const isLocked = active && old.sector && old.sector !== active;
    // A portal loses a target that is deleted.
    if (isLocked) return now?.node !== old.node && !(now && 'id' in now.node);
    return now && old.sector && now.sector !== old.sector;
  });
  expect(wrong, name).toEqual([]);
}

test.each(SEEDS)('1,000 random commands undo and redo to identical documents (seed %i)', (seed) => {
  const editor = createEditor();
  const told = new Map([...editor.items()].map((item) => [item.id, item]));
  editor.onChange((changes) => {
    for (const { id, before, after } of changes) {
      if (told.get(id) !== before) throw new Error(`object ${id} changed unannounced`);
      if (after) told.set(id, after);
      else told.delete(id);
    }
  });
  const commands = randomCommands(editor, seed);
  const names = Object.keys(commands);
  const random = createRandom(-seed);
  const first = writeLevelDocument(editor.document.value);

  const steps: { before: unknown; after: unknown; hidden: number }[] = [];
  const effective = new Set<string>();
  let besideLocked = 0;

  for (let i = 0, bag: string[] = []; i < COMMANDS; i++) {
    if (bag.length === 0) bag = [...names];
    // The first commands of the list make things for the others to work on.
    const name = i < 42 ? names[i % 7] : bag.splice(Math.floor(random() * bag.length), 1)[0];
    const edit = commands[name]();
    const before = editor.document.value;
    const hidden = editor.hidden.value.size;
    const [active, members] = [editor.activeSector.value, membersOf(editor)];
    const isDone = edit();
    if (!ACROSS_SECTORS.test(name)) expectSectorsKept(editor, name, active, members);
    if (active && all(editor, 'brush').some(({ id }) => (editor.sectorOf(id) ?? active) !== active))
      besideLocked++;
    freeze(editor.document.value);
    if (editor.steps().done.length > steps.length) {
      expect(isDone, name).toBe(true);
      steps.push({ before, after: editor.document.value, hidden });
      effective.add(name);
    } else expect(editor.document.value, name).toBe(before);
    expect(editor.steps().done.length, name).toBe(steps.length);
    if (i % 10 === 0) expectSound(editor, told);
  }
  expect(steps.length).toBeGreaterThan(0.75 * COMMANDS);
  expect(names.filter((name) => !effective.has(name))).toEqual([
    'cancelledDrag',
    'look',
    'enterSector',
    'leaveSector',
  ]);
  expect(besideLocked).toBeGreaterThan(0.2 * COMMANDS);

  // The reports follow the edits piece by piece, and must agree with those of a fresh start.
  const reports = ({ problems, links, statistics }: Editor) => [
    problems.value.map(({ message }) => message).sort(),
    links.value.map(({ key }) => key).sort(),
    statistics.value,
  ];
  expect(reports(editor)).toEqual(reports(createEditor({ document: editor.document.value })));

  const last = writeLevelDocument(editor.document.value);
  expect(writeLevelDocument(reloaded(editor))).toBe(last);
  for (const { before, hidden } of steps.toReversed()) {
    editor.undo();
    expect(editor.document.value).toBe(before);
    expect(editor.hidden.value.size).toBe(hidden);
  }
  expect([editor.undo(), editor.dirty.value]).toEqual([false, false]);
  expect(writeLevelDocument(editor.document.value)).toBe(first);
  expectSound(editor, told);
  for (const { after } of steps) {
    editor.redo();
    expect(editor.document.value).toBe(after);
  }
  expect(editor.redo()).toBe(false);
  expect(writeLevelDocument(editor.document.value)).toBe(last);
  expectSound(editor, told);
});
