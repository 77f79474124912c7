// Ways to lose work between the editor and a file. Only the browser's pickers are stood in for.
import { createMemorySource } from '@zfx/assets';
import { encodePng } from '@zfx/assets/png';
import { writeMap } from '@zfx/level/map';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { pickFiles } from '../src/files/disk.js';
import { mayReplace, take } from '../src/files/opening.js';
import { placePrefab, writePrefab } from '../src/files/prefabs.js';
import { exportAs, save } from '../src/files/saving.js';
import { Session } from '../src/files/session.js';
import { createEditor } from '../src/model/index.js';
import { createTextureLibrary } from '../src/textures/index.js';
import { block, flatImage, levelOf } from './rooms.js';

/** The one file that both pickers give. */
let disk;

beforeEach(() => {
  disk = { name: 'hall.zfxmap', text: '', writes: 0, beforeWrite: () => {} };
  const handle = {
    get name() {
      return disk.name;
    },
    getFile: async () => new File([disk.text], disk.name, { lastModified: disk.writes }),
    createWritable: async () => ({
      async write(text) {
        await disk.beforeWrite();
        Object.assign(disk, { text, writes: disk.writes + 1 });
      },
      close: async () => {},
    }),
  };
  vi.stubGlobal('window', {
    showOpenFilePicker: async () => [handle],
    showSaveFilePicker: async () => handle,
  });
  vi.stubGlobal('location', { href: 'http://localhost/' });
  vi.stubGlobal('history', { replaceState() {} });
  onTestFinished(() => void vi.unstubAllGlobals());
});

const onDisk = () => disk.text.match(/(?<=brush {\n.*")\w+/g);

function openTab() {
  const editor = createEditor();
  const [notices, questions, answers] = [[], [], []];
  const session = new Session({
    editor,
    textures: createTextureLibrary(),
    notify: (notice) => notices.push(notice),
    ask: async ({ title }) => (questions.push(title), answers.shift()),
  });
  return {
    ...{ editor, session, notices, questions, answers },
    draw: (texture) => editor.addBrushes([block([0, 0, 0, 8, 8, 8], texture)]),
    save: () => save(session, false),
    open: async () => take(session, await pickFiles('files', { toWrite: true }), ['level']),
  };
}

test('a file that another tab has saved is not written over without asking', async () => {
  const [first, second] = [openTab(), openTab()];
  first.draw('both');
  await first.save();
  await second.open();
  second.draw('second');
  await second.save();
  first.draw('first');
  expect(await first.save()).toBe(false);
  expect([onDisk(), first.editor.dirty.value]).toEqual([['both', 'second'], true]);

  first.answers.push(1);
  await first.save();
  first.draw('more');
  await first.save();
  expect(onDisk()).toEqual(['both', 'first', 'more']);
  expect([first.questions.length, second.questions]).toEqual([2, []]);
});

test('a slow save ends before the next, and before the level is closed', async () => {
  const tab = openTab();
  let next;
  disk.beforeWrite = () => {
    disk.beforeWrite = () => {};
    tab.draw('b');
    next = Promise.all([tab.save(), mayReplace(tab.session)]);
    return new Promise((resolve) => setTimeout(resolve));
  };
  tab.draw('a');
  await tab.save();
  expect([await next, onDisk(), tab.questions]).toEqual([[true, true], ['a', 'b'], []]);
});

test('what is drawn while a level is saved for closing is asked about too', async () => {
  const tab = openTab();
  tab.draw('a');
  disk.beforeWrite = () => tab.draw('late');
  tab.answers.push(0);
  expect([await mayReplace(tab.session), tab.questions.length]).toEqual([false, 2]);
});

const imageOf = (side) => encodePng(flatImage(side, side));
const dropImage = (tab, name, side) =>
  take(tab.session, { files: createMemorySource({ [name]: imageOf(side) }) }, ['textures']);

test('an image for a texture in use is a step that undo takes back', async () => {
  const tab = openTab();
  const { editor, textures } = tab.session.options;
  const state = () => [textures.has('a') && textures.get('a').width, editor.dirty.value];
  tab.draw('a');
  await tab.save();
  await dropImage(tab, 'unused.png', 2);
  expect(state()).toEqual([false, false]);
  await dropImage(tab, 'a.png', 2);
  await dropImage(tab, 'a.png', 4);
  const states = [state()];
  for (const way of ['undo', 'undo', 'redo', 'redo']) states.push((editor[way](), state()));
  expect(states.join(' ')).toBe('4,true 2,true false,false 2,true 4,true');
});

test('a map is open before its images have come, and a save waits for them', async () => {
  const tab = openTab();
  const { textures } = tab.session.options;
  const map = writeMap(levelOf([block([0, 0, 0, 8, 8, 8], 'a')]));
  const all = createMemorySource({ 'hall.map': map, 'a.png': imageOf(2) });
  let arrive;
  const held = new Promise((resolve) => (arrive = resolve));
  const read = async (path) => (path === 'a.png' && (await held), all.read(path));
  const opening = take(tab.session, { files: { list: () => all.list(), read } }, ['level']);
  await vi.waitUntil(() => tab.editor.opened.value === 1);
  expect(textures.has('a')).toBe(false);
  const saving = tab.save();
  setTimeout(arrive, 20);
  expect([await opening, await saving]).toEqual([true, true]);
  expect(disk.text).toContain('texture "a"');
});

test('a prefab carries the images that the editor itself lacks', async () => {
  const [first, second] = [openTab(), openTab()];
  await dropImage(first, 'a.png', 2);
  first.draw('a');
  first.draw('stone');
  first.editor.selectAll();
  const text = await writePrefab(first.session);
  expect(text.match(/^texture .*"/gm)).toEqual(['texture "a"']);
  expect(await placePrefab(second.session, text, [0, 0, 0])).toBe(true);
  expect(second.session.options.textures.get('a').width).toBe(2);
});

test('a .map that is edited and exported over itself keeps its comments', async () => {
  const original = writeMap(levelOf([block([0, 0, 0, 8, 8, 8], 'a')]));
  disk.name = 'hall.map';
  disk.text = `// Licence\n${original.replace('// brush 0', '// A step')}`;
  const tab = openTab();
  await tab.open();
  expect(tab.session.target).toBeUndefined();
  tab.editor.selectAll();
  tab.editor.rotate(2, 90);
  expect(await exportAs(tab.session, 'map')).toBe(true);
  expect([disk.writes, tab.questions]).toEqual([1, []]);
  expect(disk.text).toMatch(/Licence[^]*A step/);
});
