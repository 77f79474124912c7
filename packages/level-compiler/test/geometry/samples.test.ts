import { readFileSync } from 'node:fs';
import { readMap } from '@zfx/level/map';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { beforeAll, describe, expect, it } from 'vitest';
import { compileGeometry } from './build.js';
import { badPortals, openEdges, tJunctions, wrongRays } from './inspect.js';

const isPresent = hasData('the geometry of the sample maps');
const facts = isPresent ? JSON.parse(readFileSync(dataPath('expected.json'), 'utf8')).files : {};
const maps = Object.keys(facts).filter((path) => path.endsWith('.map'));

/** Cells and portals by the usual compiler. Many more would slow visibility down. */
const USUAL = {
  lqdm9: [174, 371],
  dm4: [425, 1068],
  lqdm1: [247, 635],
  lqdm7: [223, 507],
  e2m2: [726, 1606],
  e2m4: [1796, 4309],
};

describe.skipIf(!isPresent)('sample maps', () => {
  describe.each(maps)('%s', (path) => {
    const name = path.match(/(\w+)\.map/)[1];
    let document, level, leak;
    beforeAll(async () => {
      // The uncompiled mesh, which is the reference, has no inner faces.
      const text = readFileSync(dataPath(path), 'latin1').replaceAll('_mirrorinside', '_unused');
      ({ document } = readMap(text));
      ({ level, leak } = await compileGeometry(document));
    });

    it('is sealed or leaks, as for the usual compiler', () => {
      expect(level.sealed).toBe(!facts[path].leaks);
      expect(leak !== undefined).toBe(facts[path].leaks === true);
    });

    it('B11: each portal joins exactly two cells, and no two join the same', () => {
      expect(badPortals(level)).toEqual([]);
      const [cells, portals] = USUAL[name] ?? [Infinity, Infinity];
      expect(level.cells.sectors.length).toBeLessThan(cells * 1.25);
      expect(level.portals.cells.length / 2).toBeLessThan(portals * 1.25);
    });

    // The two largest maps add seconds, and no shape that the others lack.
    if (/e2m/.test(name)) return;

    it('has no T-junctions', () => {
      expect(tJunctions(level)).toEqual([]);
      // These have no faces that are left undrawn, so their surface is closed.
      if (/^(dm4|lqdm9|qbsp_simple)/.test(name)) expect(openEdges(level)).toEqual([]);
    });

    it('loses no surface that can be seen', () => {
      expect(wrongRays(document, level, 800)).toEqual([]);
    });
  });
});
