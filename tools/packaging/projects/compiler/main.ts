import { compileLevelInWorker } from '@zfx/level-compiler';
import { readLevel } from '@zfx/level/read';
import text from './room.txt?raw';

const { document: source } = await readLevel(new TextEncoder().encode(text), { file: 'room.map' });
const { figures, warnings } = await compileLevelInWorker(source!, { light: 'draft', workers: 1 });
Object.assign(document.body.dataset, {
  state: 'ready',
  sealed: figures.sealed,
  warnings: warnings.map(({ message }) => message).join(),
});
