import type { Renderer } from '@zfx/renderer';

/** Draws one frame, this many seconds after the last. */
export type Frame = (seconds: number) => void;
export type Sample = (renderer: Renderer, page: SamplePage) => Frame | Promise<Frame>;

export interface SamplePage {
  readonly canvas: HTMLCanvasElement;
  /** Under the picture, for controls and read-outs. */
  readonly panel: HTMLElement;
  /** Aborts when the sample is closed. */
  readonly signal: AbortSignal;
}

export interface SourceFile {
  /** Within the samples folder. */
  readonly path: string;
  readonly text: string;
}

export interface Entry {
  /** Its file's name, without the extension. */
  readonly name: string;
  readonly section: string;
  readonly title: string;
  readonly summary: string;
  /** Its own, then those in the folder of its name. */
  readonly files: readonly SourceFile[];
  load(): Promise<Sample>;
}

const FOLDER = '../samples/';

const SECTIONS: Record<string, readonly string[]> = {
  Renderer: [
    'batching',
    'scene-graph',
    'views',
    'shade-modes',
    'materials',
    'environment',
    'custom-material',
    'lights',
    'shadows',
    'shadow-volumes',
    'shapes',
    'drawing',
    'text',
    'sprites-and-particles',
    'output',
  ],
  Shading: [
    'ambient-texture',
    'detail-map',
    'vertex-lighting',
    'omni-lights',
    'greyscale',
    'bump-mapping',
    'raw-shader',
  ],
  Levels: ['trees', 'portals', 'terrain', 'lod'],
  Play: ['animation', 'devices', 'movement-course', 'cameras', 'sound-rooms', 'stokers'],
  AI: ['navigation', 'flock', 'guards'],
};

const modules = import.meta.glob<Sample>('../samples/*.ts', { import: 'default' });
const sources = import.meta.glob<string>('../samples/**/*', {
  query: '?raw',
  import: 'default',
  eager: true,
});

function entryOf(path: string): Entry {
  const name = path.slice(FOLDER.length, -'.ts'.length);
  const source = sources[path];
  const parts = Object.keys(sources).filter((each) => each.startsWith(`${FOLDER}${name}/`));
  // The comment on the default export reads "Title: what it shows."
  const comment = /\/\*\*((?:(?!\*\/)[^])*)\*\/\s*export default/.exec(source)?.[1] ?? name;
  const [title, ...rest] = comment.replace(/\s+\*?\s*/g, ' ').split(':');
  const summary = rest.join(':').trim();
  return {
    name,
    section: Object.keys(SECTIONS).find((section) => SECTIONS[section].includes(name)) ?? 'Other',
    title: title.trim(),
    summary: summary.charAt(0).toUpperCase() + summary.slice(1),
    files: [path, ...parts].map((each) => ({
      path: each.slice(FOLDER.length),
      text: sources[each],
    })),
    load: modules[path],
  };
}

/** Every file in the samples folder. One that no section lists comes last. */
export function listSamples(): Entry[] {
  const order = [...Object.values(SECTIONS).flat(), ''];
  const rank = ({ name }: Entry): number => order.indexOf(order.includes(name) ? name : '');
  return Object.keys(modules)
    .map(entryOf)
    .sort((a, b) => rank(a) - rank(b));
}
