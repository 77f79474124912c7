import type { Warning } from '@zfx/core';
import type { LevelDocument } from '../document.js';

/** What a document holds and a `.map` cannot: one entry for each kind, at the line of its first. */
export function mapLosses(document: LevelDocument): (Warning & { what: string })[] {
  const { entities, sectors = [], portals = [], textures = [], file } = document;
  const hasSector = ({ sector }: { sector?: string }): boolean => sector !== undefined;
  const kinds: [one: string, many: string, items: { line?: number }[]][] = [
    ['free polygon', 'free polygons', entities.flatMap(({ polygons = [] }) => polygons)],
    ['mesh', 'meshes', entities.flatMap(({ meshes = [] }) => meshes)],
    ['sector', 'sectors', sectors],
    ['portal', 'portals', portals],
    ['texture image', 'texture images', textures],
    ["entity's sector", "entities' sectors", entities.filter(hasSector)],
    ["brush's sector", "brushes' sectors", entities.flatMap((it) => it.brushes.filter(hasSector))],
    ["patch's sector", "patches' sectors", entities.flatMap((it) => it.patches.filter(hasSector))],
  ];
  return kinds.flatMap(([one, many, items]) => {
    if (items.length === 0) return [];
    const what = items.length === 1 ? `1 ${one}` : `${items.length} ${many}`;
    const message = `${what} ${items.length === 1 ? 'is' : 'are'} left out, as a .map cannot hold ${many}`;
    return { code: 'map/left-out', message, file, line: items[0].line, what };
  });
}
