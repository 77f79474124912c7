export const SCOPE = '@zfx/';

/** Lowest first. A package may use only those in the layers before its own. */
const LAYERS: readonly (readonly string[])[] = [
  ['zfx3d', 'core'],
  ['render-device', 'scene-management', 'assets', 'input', 'audio', 'network'],
  ['render-webgl2', 'render-webgpu', 'animation', 'movement', 'level'],
  ['renderer', 'level-compiler', 'world'],
  ['ai', 'level-view'],
  ['deathmatch-content', 'deathmatch-rules'],
];

/** The app picks among these, so no package may use one. */
const BACK_ENDS: readonly string[] = ['render-webgl2', 'render-webgpu'];

/** These may use the DOM. All others are simulation, and run in Node, a worker and a page. */
const DOM_PACKAGES: readonly string[] = [
  ...BACK_ENDS,
  'render-device',
  'input',
  'audio',
  'renderer',
  'level-view',
];

const folderOf = (name: string): string => (name.startsWith(SCOPE) ? name.slice(SCOPE.length) : '');

/** Counted from 1; 0 for a package that is in no layer. */
export function layerOf(name: string): number {
  return LAYERS.findIndex((layer) => layer.includes(folderOf(name))) + 1;
}

export function isBackEnd(name: string): boolean {
  return BACK_ENDS.includes(folderOf(name));
}

export function isSimulation(name: string): boolean {
  return layerOf(name) > 0 && !DOM_PACKAGES.includes(folderOf(name));
}
