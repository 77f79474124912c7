import { clamp } from '@zfx/core';
import type { Toggles } from '../model/index.js';
import type { Parts } from '../ui/app.js';
import type { IconName } from '../ui/widgets/icons.js';
import type { Action } from './registry.js';

export const GRID_SIZES = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 128, 256];

type Look = Omit<Action, 'id' | 'run'>;

const TOGGLES: Record<keyof Toggles, Look> = {
  grid: { title: 'Show grid', icon: 'grid', keys: ['0'] },
  snap: { title: 'Snap drags to grid', icon: 'snap', keys: ['Alt+0'] },
  textureLock: {
    title: 'Texture lock',
    help: 'Textures stay on their faces as those move.',
    icon: 'lock',
    keys: ['Alt+K'],
  },
  lit: { title: 'Lit preview', help: 'Shows the baked light.', icon: 'sun', keys: ['Alt+L'] },
  vertices: { title: 'Show vertices' },
  wireframe: { title: 'Outlines only', keys: ['Alt+W'] },
  inactiveSectors: { title: 'Show inactive sectors' },
  hiddenIn3d: { title: 'Show hidden objects in 3D' },
  links: { title: 'Show links' },
  normals: { title: 'Show vertex normals' },
  labels: { title: 'Show entity names' },
  cutaway: { title: 'See into rooms from outside' },
};

// W, A, S, D, Q and E are left to the camera.
const TOOLS: Record<string, readonly [IconName, string] | undefined> = {
  select: ['select', 'M'],
  brush: ['box', 'B'],
  room: ['room', 'O'],
  doorway: ['doorway', 'U'],
  vertex: ['vertex', 'V'],
  rotate: ['rotate', 'R'],
  scale: ['scale', 'T'],
  clip: ['clip', 'C'],
  polygon: ['polygon', 'G'],
  light: ['light', 'L'],
  spawn: ['spawn', 'P'],
  entity: ['entity', 'N'],
  paint: ['paint', 'Y'],
};

export function toolActions({ editor, tools }: Parts): Action[] {
  return tools.list.map(({ id, title, hint }) => {
    const [icon, key] = TOOLS[id] ?? ['box'];
    return {
      id: `tool.${id}`,
      title: `${title} tool`,
      help: hint,
      icon,
      keys: key ? [key] : [],
      checked: () => editor.tool.value === id,
      run() {
        editor.tool.value = id;
        // The tool's hint has the same place in the status bar.
        editor.message.value = undefined;
      },
    };
  });
}

export function viewActions({ editor, views, shell }: Parts): Action[] {
  const scaleGrid = (factor: number): void => {
    editor.grid.value = clamp(editor.grid.value * factor, GRID_SIZES[0], GRID_SIZES.at(-1));
  };
  const panel = (title: string, tabs: Parameters<typeof shell.show>[0]): Action => ({
    id: `panel.${tabs.upper ?? tabs.lower}`,
    title,
    run: () => shell.show(tabs),
  });
  return [
    ...(Object.entries(TOGGLES) as [keyof Toggles, Look][]).map(([name, look]) => ({
      ...look,
      id: `toggle.${name}`,
      checked: () => editor.toggles.value[name],
      run: () => editor.toggle(name),
    })),
    {
      id: 'grid.coarser',
      title: 'Coarser grid',
      icon: 'plus',
      keys: ['+', '=', ']'],
      run: () => scaleGrid(2),
    },
    {
      id: 'grid.finer',
      title: 'Finer grid',
      icon: 'minus',
      keys: ['-', '['],
      run: () => scaleGrid(0.5),
    },
    ...GRID_SIZES.map((size) => ({
      id: `grid.size.${size}`,
      title: `Grid ${size}`,
      keys: size >= 1 ? [String(Math.log2(size) + 1)] : [],
      checked: () => editor.grid.value === size,
      run: () => (editor.grid.value = size),
    })),
    {
      id: 'view.frame',
      title: 'Frame selection',
      help: 'Brings the selection into every view; with none, the level.',
      icon: 'frame',
      keys: ['F', 'Mod+U'],
      run: () => views.frame(),
    },
    { id: 'view.frameAll', title: 'Frame level', keys: ['Home'], run: () => views.frameAll() },
    {
      id: 'view.maximize',
      title: 'Maximize view',
      help: 'The one that the pointer was last in.',
      icon: 'one',
      keys: ['Space', 'Mod+Space'],
      checked: () => views.maximized.value !== undefined,
      run() {
        views.maximized.value = views.maximized.value ? undefined : views.active.value.id;
      },
    },
    {
      id: 'view.panels',
      title: 'Side panels',
      icon: 'panel',
      keys: ['Alt+P'],
      checked: () => shell.showsPanels.value,
      run: () => (shell.showsPanels.value = !shell.showsPanels.value),
    },
    panel('Object inspector', { upper: 'object' }),
    panel('Face inspector', { upper: 'face' }),
    panel('Problems', { upper: 'problems' }),
    panel('Statistics', { upper: 'statistics' }),
    panel('History', { upper: 'history' }),
    panel('Texture browser', { lower: 'textures' }),
    panel('Entity browser', { lower: 'entities' }),
    panel('Outliner', { lower: 'outliner' }),
    panel('Prefabs', { lower: 'prefabs' }),
    {
      id: 'help.palette',
      title: 'Find a command…',
      icon: 'search',
      keys: ['Mod+P', 'F3'],
      isGlobal: true,
      run: () => shell.open({ kind: 'palette' }),
    },
    {
      id: 'help.shortcuts',
      title: 'Shortcuts',
      keys: ['?', 'F1'],
      run: () => shell.open({ kind: 'shortcuts' }),
    },
    {
      id: 'help.guide',
      title: 'First steps',
      help: 'Leads you to a first room.',
      run: () => (shell.showsGuide.value = shell.guideWasAsked.value = true),
    },
  ];
}
