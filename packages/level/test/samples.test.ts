import { readFileSync } from 'node:fs';
import { createFolderSource } from '@zfx/assets/node';
import { dataPath, hasData } from '@zfx/test-browser/data';
import { describe, expect, it } from 'vitest';
import { describeLevel, meshLevel, spawnPoints } from '../src/index.js';
import { readMap, writeMap } from '../src/map/index.js';
import { loadLevelTextures } from '../src/textures/index.js';
import { readLevelDocument, writeLevelDocument } from '../src/zfxmap/index.js';
import { quake3Samples, quakeSamples } from './bsp.js';
import { box, cross, dot, read, subtract, triangles, world } from './maps.js';

const isPresent = hasData('the tests on sample maps');
const json = (path) => JSON.parse(readFileSync(dataPath(path), 'utf8'));
const omitLines = (key, value) => (key === 'line' ? undefined : value);
const open = (path) => readMap(readFileSync(dataPath(path))).document;
const maps = Object.entries(isPresent ? json('expected.json').files : {}).filter(([path]) =>
  path.endsWith('.map'),
);

/** Our texture coordinates at a point, from each like-facing triangle that holds it. */
function uvsAt(all, { point, normal }) {
  return all.flatMap(({ points, across, uvs }) => {
    const length = Math.hypot(...across);
    if (dot(across, normal) < 0.5 * length) return [];
    if (Math.abs(dot(across, point) - dot(across, points[0])) > 0.6 * length) return [];
    const weights = [1, 2, 0].map((i) => {
      const edge = subtract(points[(i + 1) % 3], points[i]);
      return dot(cross(edge, subtract(point, points[i])), across) / length ** 2;
    });
    if (!weights.every((weight) => weight > -0.01)) return [];
    return [
      [0, 1].map((axis) =>
        dot(
          weights,
          uvs.map((uv) => uv[axis]),
        ),
      ),
    ];
  });
}

/** Finds the triangles whose bounds hold a point. */
function lookup(document, textureSize) {
  const { surfaces } = meshLevel(document, { textureSize });
  const all = surfaces.map((surface) => ({ ...surface, triangles: triangles(surface) }));
  return ([x, y, z], texture?) =>
    all
      .filter((surface) => texture === undefined || surface.texture === texture)
      .filter(({ bounds: { min, max } }) =>
        [x, z, -y].every((value, i) => value > min[i] * 32 - 1 && value < max[i] * 32 + 1),
      )
      .flatMap((surface) => surface.triangles)
      .filter(({ points: [a, b, c] }) => x > Math.min(a[0], b[0], c[0]) - 1)
      .filter(({ points: [a, b, c] }) => x < Math.max(a[0], b[0], c[0]) + 1);
}

/**
 * Every sample of the compiler's output is drawn, with the same texture coordinates. Compilers
 * differ in which of two coinciding faces they keep, so there the brush on its own must agree.
 */
function expectDrawnAlike(document, samples, textureSize) {
  const differsIn = (near) => (sample) => {
    const { width, height } = textureSize(sample.texture);
    // Compilers shift coordinates by whole images, and move corners by up to an eighth of a unit.
    const agrees = (uv) =>
      [width, height].every((texels, i) => {
        const shift = uv[i] - sample.uv[i];
        return Math.abs(shift - Math.round(shift)) * texels < 0.25;
      });
    return !uvsAt(near(sample.point, sample.texture), sample).some(agrees);
  };
  const drawn = lookup(document, textureSize);
  const covered = samples.filter(differsIn(drawn));
  expect(covered.length).toBeLessThan(samples.length * 0.06);
  expect(covered.filter((sample) => uvsAt(drawn(sample.point), sample).length === 0)).toEqual([]);

  const entities = document.entities
    .flatMap(({ brushes }) => brushes)
    .map((brush) => ({ properties: [['classname', 'func_wall']], brushes: [brush], patches: [] }));
  expect(covered.filter(differsIn(lookup({ entities }, textureSize)))).toEqual([]);
}

describe.skipIf(!isPresent)('sample maps', { timeout: 60_000 }, () => {
  it.each(maps)('%s has the expected counts, and survives a save', (path, expected) => {
    const { document, warnings } = readMap(readFileSync(dataPath(path)));
    expect(warnings).toEqual([]);
    const { entities, brushes, lights, patches, brushFaces: faces } = expected;
    const textures = expected.brushTextureNames;
    const counts = { entities, brushes, lights, patches, faces, textures, warnings: [] };
    expect(describeLevel(document)).toMatchObject(counts);
    const spawns = spawnPoints(document).map(({ classname }) => classname);
    for (const name of ['info_player_start', 'info_player_deathmatch']) {
      expect(spawns.filter((spawn) => spawn === name)).toHaveLength(expected[name]);
    }
    // Through both formats, one after the other.
    const own = readLevelDocument(writeLevelDocument(document)).document;
    const [saved, original] = [read(writeMap(own)), document].map((each) =>
      JSON.stringify(each, omitLines),
    );
    expect(saved === original).toBe(true);
  });

  it.each(['lqdm7', 'lqdm9'])('%s is textured as its .bsp is', (name) => {
    const all = quakeSamples(readFileSync(dataPath(`maps/librequake/${name}.bsp`)));
    const sizes = new Map(all.map(({ texture, size }) => [texture, size]));
    // The compiler keeps triggers, and draws liquids and sky a second time from inside.
    const samples = all.filter(({ texture }) => !/^(trigger$|\*|sky)/.test(texture));
    expectDrawnAlike(open(`maps/librequake/${name}.map`), samples, (key) => sizes.get(key));
    expect(samples.length).toBeGreaterThan(1000);
  });

  it('oacmpdm5 is textured, and its patches face, as in its .bsp', async () => {
    const document = open('maps/openarena/oacmpdm5.map');
    const files = createFolderSource(dataPath('maps/openarena'));
    const { textures } = await loadLevelTextures(document, files);
    const samples = quake3Samples(readFileSync(dataPath('maps/openarena/oacmpdm5.bsp'))).filter(
      ({ texture }) => textures.get(texture)?.path,
    );
    expectDrawnAlike(document, samples, (name) => textures.get(name));
    expect(samples.filter(({ isPatch }) => isPatch).length).toBeGreaterThan(20);
  });

  it('finds the LibreQuake textures that textures.json lists', async () => {
    const files = createFolderSource(dataPath('maps'));
    for (const [map, listed] of Object.entries(json('maps/librequake/textures.json'))) {
      const mapPath = `librequake/${map}`;
      const { textures, warnings } = await loadLevelTextures(open(`maps/${mapPath}`), files, {
        mapPath,
      });
      expect(warnings).toEqual([]);
      for (const [name, { path, fullbright }] of textures) {
        expect([map, path, fullbright]).toEqual([
          map,
          `librequake/${listed[name]}`,
          /_fbr/.test(listed[name]),
        ]);
      }
    }
  });

  it('colours a texture from a real WAD with a palette from another folder', async () => {
    const files = createFolderSource(dataPath('maps'));
    const result = await loadLevelTextures(read(world(box('AMMOTOP'))), files);
    expect(result.warnings).toEqual([]);
    expect(result.textures.get('ammotop').path).toBe('wad/lq_health_ammo.wad');
  });
});
