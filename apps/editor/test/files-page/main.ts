// The editor's files with no views, as drawing in software would take most of the tests' time.
import { createMemorySource } from '@zfx/assets';
import { encodePng } from '@zfx/assets/png';
import { createCompiler } from '../../src/compile/index.js';
import { createFiles } from '../../src/files/index.js';
import { createEditor } from '../../src/model/index.js';
import { createTextureLibrary } from '../../src/textures/index.js';
import { block, flatImage } from '../rooms.js';

const textures = createTextureLibrary();
const editor = createEditor();
const compiler = createCompiler({ editor, textures });
compiler.automatic.value = false;
const [notices, questions, answers] = [[], [], []];
const files = createFiles({
  editor,
  textures,
  compiler,
  notify: (notice) => notices.push(notice),
  ask: async (question) => (questions.push(question), answers.shift()),
});
await files.start();

Object.assign(window, {
  ...{ editor, textures, files, notices, questions, answers },
  take: (contents) => files.take(createMemorySource(contents)),
  png: (...args) => encodePng(flatImage(...args)),
  draw: (texture) => editor.addBrushes([block([0, 0, 0, 128, 128, 16], texture)]),
  drawn: () => editor.world().node.brushes.map(({ faces }) => faces[0].texture),
});
