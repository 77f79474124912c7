import type { Image } from '@zfx/assets';
import type { Level, LevelBrushes, LevelLighting, LevelTree } from '../level.js';
import { Checker } from './checker.js';

/** Far deeper than a compiler makes a tree, and well within a call stack. */
const MAX_TREE_DEPTH = 2048;
const MAX_IMAGE_SIDE = 16_384;
const PROBE_BYTES = 19;
const NO_STYLE = 255;

/**
 * Checks that a level's lists agree in length, that every index names something, that every number
 * is finite and that its tree is one. Code that takes a `Level` relies on all of that.
 * @throws ZfxError `level/invalid`, which names the first value that is wrong.
 */
export function validateLevel(level: Level): void {
  const check = new Checker(level.file);
  checkMaterials(check, level);
  checkFaces(check, level);
  checkModels(check, level);
  checkCells(check, level);
  checkTree(check, level.tree, level.cells.sectors.length);
  checkPortals(check, level);
  if (level.light) checkLight(check, level.light, level);
}

function checkImage(check: Checker, name: string, { width, height, data }: Image): void {
  check.whole(`${name}.width`, width, 1, MAX_IMAGE_SIDE);
  check.whole(`${name}.height`, height, 1, MAX_IMAGE_SIDE);
  check.length(`${name}.data`, data, width * height * 4);
}

function checkMaterials(check: Checker, { textures, materials }: Level): void {
  for (const [name, texture] of textures) {
    checkImage(check, `textures["${name}"]`, texture);
    for (const map of ['normalMap', 'glossMap', 'glowMap'] as const)
      if (texture[map]) checkImage(check, `textures["${name}"].${map}`, texture[map]);
  }
  materials.forEach(({ frames, switchedFrames }, i) => {
    if (frames.length === 0 || switchedFrames?.length === 0) {
      check.fail(`materials[${i}]`, 'has an empty list of frames');
    }
    for (const frame of frames.concat(switchedFrames ?? [])) {
      if (!textures.has(frame))
        check.fail(`materials[${i}]`, `names "${frame}", which is not in textures`);
    }
  });
}

function checkFaces(check: Checker, { vertices, indices, faces, materials }: Level): void {
  const vertexCount = check.items('vertices.positions', vertices.positions, 3);
  check.numbers('vertices.positions', vertices.positions, vertexCount * 3);
  check.numbers('vertices.normals', vertices.normals, vertexCount * 3);
  check.numbers('vertices.uvs', vertices.uvs, vertexCount * 2);

  const { firstVertex, firstIndex, gridWidths } = faces;
  const count = faces.materials.length;
  check.indices('faces.materials', faces.materials, 0, materials.length);
  check.offsets('faces.firstVertex', firstVertex, count, vertexCount);
  check.offsets('faces.firstIndex', firstIndex, count, indices.length);
  check.length('faces.gridWidths', gridWidths, count);
  check.whole('faces.firstIndex[0]', firstIndex[0], 0, 0);
  check.length('indices', indices, firstIndex[count]);
  for (let face = 0; face < count; face++) {
    const [least, limit] = [firstVertex[face], firstVertex[face + 1]];
    if (firstIndex[face + 1] % 3 !== 0) check.fail(`face ${face}`, 'ends with part of a triangle');
    check.indices('indices', indices, least, limit, firstIndex[face], firstIndex[face + 1]);
    if (gridWidths[face] > 0 && (limit - least) % gridWidths[face] !== 0) {
      check.fail(`face ${face}`, `has ${limit - least} vertices in rows of ${gridWidths[face]}`);
    }
  }
}

function checkModels(check: Checker, { entities, models, faces }: Level): void {
  if (entities.length === 0) check.fail('entities', 'lacks the world');
  if (models.length === 0) check.fail('models', 'lacks the world');
  entities.forEach(({ model }, i) => {
    if (model !== undefined) check.whole(`entities[${i}].model`, model, 0, models.length - 1);
  });
  const faceTotal = faces.materials.length;
  let owned = 0;
  models.forEach(({ bounds, firstFace, faceCount, collision, meshes }, i) => {
    const name = `models[${i}]`;
    check.numbers(`${name}.bounds.min`, bounds.min, 3);
    check.numbers(`${name}.bounds.max`, bounds.max, 3);
    check.whole(`${name}.firstFace`, firstFace, 0, faceTotal);
    check.whole(`${name}.faceCount`, faceCount, 0, faceTotal - firstFace);
    // Else a small file could ask for the work of drawing its faces millions of times.
    if ((owned += faceCount) > faceTotal) check.fail(name, 'has the faces of other models');
    if (meshes) {
      check.items(`${name}.meshes`, meshes, 2);
      check.indices(`${name}.meshes`, meshes, firstFace, firstFace + faceCount + 1);
      if (meshes.some((face, at) => face < meshes[at - 1]))
        check.fail(`${name}.meshes`, 'is not in order');
    }

    const { positions, indices, brushes, hulls = [] } = collision;
    const points = check.items(`${name}.collision.positions`, positions, 3);
    check.numbers(`${name}.collision.positions`, positions, points * 3);
    check.items(`${name}.collision.indices`, indices, 3);
    check.indices(`${name}.collision.indices`, indices, 0, points);
    checkBrushes(check, `${name}.collision.brushes`, brushes);
    hulls.forEach((hull, h) => {
      check.numbers(`${name}.collision.hulls[${h}].halfExtents`, hull.halfExtents, 3);
      checkBrushes(check, `${name}.collision.hulls[${h}].brushes`, hull.brushes);
    });
  });
}

function checkBrushes(check: Checker, name: string, brushes: LevelBrushes): void {
  const count = brushes.contents.length;
  const planeCount = check.items(`${name}.planes`, brushes.planes, 4);
  check.numbers(`${name}.bounds`, brushes.bounds, count * 6);
  check.offsets(`${name}.firstPlane`, brushes.firstPlane, count, planeCount);
  check.planes(`${name}.planes`, brushes.planes, planeCount);
}

function checkCells(check: Checker, { cells, sectors, faces }: Level): void {
  const count = cells.sectors.length;
  sectors.forEach(({ ambient }, i) => check.numbers(`sectors[${i}].ambient`, ambient, 3));
  check.numbers('cells.bounds', cells.bounds, count * 6);
  check.indices('cells.sectors', cells.sectors, 0, sectors.length);
  check.offsets('cells.firstFace', cells.firstFace, count, cells.faces.length);
  check.indices('cells.faces', cells.faces, 0, faces.materials.length);
  if (!cells.visibility) return;
  const words = Math.ceil(count / 32);
  check.length('cells.visibility', cells.visibility, count * words);
  for (let cell = 0; cell < count && count % 32 !== 0; cell++) {
    if (cells.visibility[(cell + 1) * words - 1] >>> (count % 32) !== 0) {
      check.fail(`row ${cell} of cells.visibility`, `names a cell past the last of ${count}`);
    }
  }
}

function checkTree(
  check: Checker,
  { planes, children, leafCells }: LevelTree,
  cellCount: number,
): void {
  const count = check.items('tree.children', children, 2);
  check.planes('tree.planes', planes, count);
  check.indices('tree.children', children, -leafCells.length, count);
  check.indices('tree.leafCells', leafCells, -1, cellCount);
  if (count === 0) {
    if (cellCount === 0) check.fail('tree', 'has no nodes, and there is no cell 0');
    return;
  }
  const depths = new Uint16Array(count);
  depths[0] = 1;
  const open = [0];
  for (let node = open.pop(); node !== undefined; node = open.pop()) {
    if (depths[node] > MAX_TREE_DEPTH)
      check.fail('tree', `is more than ${MAX_TREE_DEPTH} nodes deep`);
    for (let side = 0; side < 2; side++) {
      const child = children[node * 2 + side];
      if (child < 0) continue;
      if (depths[child] > 0) check.fail('tree', `reaches node ${child} twice`);
      depths[child] = depths[node] + 1;
      open.push(child);
    }
  }
}

function checkPortals(check: Checker, { portals, cells, entities }: Level): void {
  const count = check.items('portals.cells', portals.cells, 2);
  const cornerCount = check.items('portals.corners', portals.corners, 3);
  check.indices('portals.cells', portals.cells, -1, cells.sectors.length);
  check.planes('portals.planes', portals.planes, count);
  check.offsets('portals.firstCorner', portals.firstCorner, count, cornerCount);
  check.numbers('portals.corners', portals.corners, cornerCount * 3);
  for (let portal = 0; portal < count; portal++) {
    if (portals.firstCorner[portal + 1] - portals.firstCorner[portal] < 3) {
      check.fail(`portal ${portal}`, 'has fewer than three corners');
    }
  }
  portals.gates.forEach((gate, i) => {
    const name = `portals.gates[${i}]`;
    if (gate.id !== undefined) check.numbers(`${name}.id`, [gate.id], 1);
    check.indices(`${name}.portals`, gate.portals, 0, count);
    check.indices(`${name}.doors`, gate.doors, 0, entities.length);
    check.indices(`${name}.targets`, gate.targets ?? [], 0, portals.gates.length);
    if (gate.corners.length < 3) check.fail(name, 'has fewer than three corners');
    gate.corners.forEach((corner, c) => check.numbers(`${name}.corners[${c}]`, corner, 3));
  });
}

function checkLight(check: Checker, light: LevelLighting, { vertices, faces }: Level): void {
  const vertexCount = vertices.positions.length / 3;
  const faceCount = faces.materials.length;
  checkImage(check, 'light.lightmap', light.lightmap);
  if (!(light.range > 0 && light.range < Infinity)) check.fail('light.range', `is ${light.range}`);
  check.numbers('light.uvs', light.uvs, vertexCount * 2);
  check.length('light.styles', light.styles, faceCount * 4);
  check.numbers('light.layerSteps', light.layerSteps, faceCount);
  if (light.colors) check.numbers('light.colors', light.colors, vertexCount * 3);
  for (const [style, pattern] of light.patterns) {
    check.whole('a style in light.patterns', style, 0, NO_STYLE - 1);
    if (!/^[a-z]+$/.test(pattern))
      check.fail(`the pattern of style ${style}`, 'is not made of the letters a to z');
  }
  if (!light.probes) return;
  const { origin, spacing, counts, data } = light.probes;
  check.numbers('light.probes.origin', origin, 3);
  check.numbers('light.probes.spacing', spacing, 3);
  if (spacing.some((step) => step <= 0)) check.fail('light.probes.spacing', 'is not above 0');
  check.indices('light.probes.counts', counts, 1, 2 ** 31, 0, 3);
  check.length('light.probes.data', data, counts[0] * counts[1] * counts[2] * PROBE_BYTES);
}
