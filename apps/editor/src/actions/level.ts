import type { Parts } from '../ui/app.js';
import { need } from './needs.js';
import type { Action } from './registry.js';

export const BOT_COUNTS = [0, 1, 2, 3, 5, 7];
export const QUALITIES = ['draft', 'normal', 'high'] as const;
/** Map units around a leak's path, so that its label and the walls that it passes are in view. */
const LEAK_MARGIN = 128;

export function levelActions({ editor, views, compiler, play, shell }: Parts): Action[] {
  const hasSector = need(() => editor.activeSector.value !== undefined, 'No sector is active.');
  const start = (from: 'camera' | 'spawn') => () =>
    play.state.value === 'editing' ? play.start(from) : play.stop();
  return [
    {
      id: 'play.start',
      title: 'Play',
      help: 'Drops into the level where the camera is. The same key returns.',
      icon: 'play',
      keys: ['F5', 'Mod+Enter'],
      isGlobal: true,
      run: start('camera'),
    },
    {
      id: 'play.spawn',
      title: 'Play from a spawn point',
      keys: ['Shift+F5'],
      isGlobal: true,
      run: start('spawn'),
    },
    ...BOT_COUNTS.map((count) => ({
      id: `play.bots.${count}`,
      title: `Play with ${count || 'no'} bot${count === 1 ? '' : 's'}`,
      checked: () => play.bots.value === count,
      run: () => (play.bots.value = count),
    })),
    {
      id: 'compile.automatic',
      title: 'Compile as I edit',
      checked: () => compiler.automatic.value,
      run: () => (compiler.automatic.value = !compiler.automatic.value),
    },
    {
      id: 'compile.now',
      title: 'Compile now',
      keys: ['F7'],
      run: () => compiler.require('final'),
    },
    ...QUALITIES.map((quality) => ({
      id: `compile.${quality}`,
      title: `Light quality: ${quality}`,
      checked: () => compiler.quality.value === quality,
      run: () => (compiler.quality.value = quality),
    })),
    {
      id: 'compile.leak',
      title: 'Show the leak',
      help: 'Frames the path from an entity out to the void.',
      lacks: need(() => compiler.leak.value?.length, 'No leak has been found.'),
      run() {
        const path = compiler.leak.value!;
        const along = (axis: number): number[] => path.map((point) => point[axis]);
        const corner = (pick: typeof Math.min, margin: number): [number, number, number] => [
          pick(...along(0)) + margin,
          pick(...along(1)) + margin,
          pick(...along(2)) + margin,
        ];
        views.frame({ min: corner(Math.min, -LEAK_MARGIN), max: corner(Math.max, LEAK_MARGIN) });
      },
    },
    {
      id: 'sector.add',
      title: 'Add sector',
      help: 'It becomes the active one: it gets what is new, and others cannot be edited.',
      icon: 'sector',
      run: () => editor.addSector() && shell.show({ lower: 'outliner' }),
    },
    {
      id: 'sector.rename',
      title: 'Rename active sector…',
      lacks: hasSector,
      run() {
        const name = editor.activeSector.value!;
        shell.name('Rename sector', name, (to) => editor.renameSector(name, to));
      },
    },
    {
      id: 'sector.duplicate',
      title: 'Duplicate active sector',
      help: 'With all that it owns, as a sector of its own.',
      lacks: hasSector,
      run: () => editor.duplicateSector(editor.activeSector.value!),
    },
    {
      id: 'sector.remove',
      title: 'Remove active sector',
      help: 'With all that it owns.',
      lacks: hasSector,
      run: () => editor.removeSector(editor.activeSector.value!),
    },
    {
      id: 'sector.none',
      title: 'Edit all sectors',
      lacks: hasSector,
      run: () => editor.setActiveSector(undefined),
    },
    {
      id: 'layer.add',
      title: 'Add layer',
      help: 'It becomes the current one, and gets what is new.',
      icon: 'layer',
      run: () => editor.addLayer() && shell.show({ lower: 'outliner' }),
    },
    {
      id: 'level.settings',
      title: 'Level settings',
      help: 'The world’s keys, such as its sun and ambient light.',
      run() {
        editor.selectNone();
        shell.show({ upper: 'object' });
      },
    },
  ];
}
