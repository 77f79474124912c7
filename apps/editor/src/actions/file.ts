import type { Parts } from '../ui/app.js';
import { need, needsOf } from './needs.js';
import type { Action } from './registry.js';

export function fileActions({ editor, files, prefabs, shell, views }: Parts): Action[] {
  const { objects } = needsOf(editor);
  return [
    { id: 'file.new', title: 'New level', keys: ['Alt+N'], run: () => files.newLevel() },
    {
      id: 'file.open',
      title: 'Open…',
      help: 'A .zfxmap, a .map, or a ZIP that holds one with its textures.',
      icon: 'open',
      keys: ['Mod+O'],
      isGlobal: true,
      run: () => files.open(),
    },
    {
      id: 'file.openFolder',
      title: 'Open folder…',
      help: 'A map with the images and WAD files around it.',
      run: () => files.open('folder'),
    },
    ...files.arenas.map(({ name, title }) => ({
      id: `file.arena.${name}`,
      title: `Open arena: ${title}`,
      help: 'One of the game’s own levels.',
      run: () => files.openArena(name),
    })),
    {
      id: 'file.recover',
      title: 'Recover unsaved work…',
      lacks: need(() => files.recoverable.value.length, 'No closed tab has left unsaved work.'),
      run: () => shell.open({ kind: 'recovery' }),
    },
    {
      id: 'file.save',
      title: 'Save',
      icon: 'save',
      keys: ['Mod+S'],
      isGlobal: true,
      run: () => files.save(),
    },
    {
      id: 'file.saveAs',
      title: 'Save as…',
      keys: ['Mod+Shift+S'],
      isGlobal: true,
      run: () => files.saveAs(),
    },
    {
      id: 'file.export.map',
      title: 'Export .map…',
      help: 'For TrenchBroom and the Quake tools.',
      run: () => files.exportAs('map'),
    },
    {
      id: 'file.export.level',
      title: 'Export compiled level…',
      help: 'A lit .zfxlevel with its textures, ready for a game or a server.',
      run: () => files.exportAs('zfxlevel'),
    },
    {
      id: 'file.export.glb',
      title: 'Export GLB…',
      help: 'The level as a glTF model.',
      run: () => files.exportAs('glb'),
    },
    {
      id: 'file.importModel',
      title: 'Import model…',
      help: 'Places a model as a mesh. You can also drop one on a view.',
      icon: 'mesh',
      run: () => files.importModel(),
    },
    {
      id: 'file.importTextures',
      title: 'Add textures…',
      help: 'Images and WAD files. You can also drop them on the page.',
      icon: 'plus',
      run: () => files.importTextures(),
    },
    {
      id: 'file.importTextureFolder',
      title: 'Add a folder of textures…',
      icon: 'open',
      run: () => files.importTextures('folder'),
    },
    {
      id: 'prefab.add',
      title: 'Keep as prefab…',
      help: 'Keeps the selection in this browser, to place in any level.',
      icon: 'prefab',
      lacks: objects,
      async run() {
        const text = await files.prefab();
        if (text === undefined) return;
        shell.name('Keep as prefab', 'Prefab', (name) => {
          prefabs.add(name, text);
          shell.show({ lower: 'prefabs' });
        });
      },
    },
    {
      id: 'prefab.save',
      title: 'Save selection as prefab file…',
      icon: 'download',
      lacks: objects,
      async run() {
        const text = await files.prefab();
        return text !== undefined && files.saveText(text, 'prefab', 'zfxmap');
      },
    },
    {
      id: 'prefab.load',
      title: 'Place prefab file…',
      help: 'Adds all that a .zfxmap holds to this level.',
      icon: 'open',
      async run() {
        const text = await files.openText('zfxmap');
        if (text !== undefined) await files.placePrefab(text, views.placement());
      },
    },
  ];
}
