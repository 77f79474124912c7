// Ways to lose work between the editor and a file. Only the browser's pickers are stood in for.
import { createMemorySource } from '@zfx/assets';
import { encodePng } from '@zfx/assets/png';
import { writeMap } from '@zfx/level/map';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { pickFiles } from '../src/files/disk.js';
import { mayReplace, take } from '../src/files/opening.js';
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

test('an image for a texture in use is unsaved work, and one that replaces another says so', async () => {
  const tab = openTab();
  const drop = async (name) => {
    await tab.save();
    const files = createMemorySource({ [name]: encodePng(flatImage(2, 2)) });
    await take(tab.session, { files }, ['textures']);
    return [tab.editor.dirty.value, tab.notices.at(-1).warnings.map(({ code }) => code)];
  };
  tab.draw('a');
  expect(await drop('unused.png')).toEqual([false, []]);
  expect(await drop('a.png')).toEqual([true, []]);
  expect(await drop('a.png')).toEqual([true, ['editor/texture-replaced']]);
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
