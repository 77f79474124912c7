// Four rooms in a row along -Z, each 8 m square: a door, then two doorways at opposite sides.
import { compileLevel } from '@zfx/level-compiler';
import { readMap } from '@zfx/level/map';
import { box, grey, image } from './levels.js';

export const [DOOR, BUTTON] = [2, 3];
/** The middle of a room, at eye height. */
export const room = (index) => [0, 1.5, 4 - 9 * index];

const wall = (z, [left, right]) => [
  box([-4, 0, z - 1], [left, 4, z], 'wall'),
  box([right, 0, z - 1], [4, 4, z], 'wall'),
  box([left, 3, z - 1], [right, 4, z], 'wall'),
];
const entity = (keys, ...brushes) =>
  ['{', ...Object.entries(keys).map(([key, value]) => `"${key}" "${value}"`), ...brushes, '}'].join(
    '\n',
  );
const toMap = ([x, y, z]) => [x * 32, -z * 32, y * 32];

/** Two metres square, on the side wall at `x`, and facing into the room. */
export const onWall = (x, z) =>
  [
    [-1, 0.5],
    [1, 0.5],
    [1, 2.5],
    [-1, 2.5],
  ].map(([across, y]) => toMap([x, y, z + across * Math.sign(x)]));

export async function house(portals = []) {
  const world = entity(
    { classname: 'worldspawn' },
    box([-5, -1, -28], [5, 0, 9], 'floor'),
    box([-5, 4, -28], [5, 5, 9], 'wall'),
    box([-5, 0, -28], [-4, 4, 9], 'wall'),
    box([4, 0, -28], [5, 4, 9], 'wall'),
    box([-4, 0, 8], [4, 4, 9], 'wall'),
    box([-4, 0, -28], [4, 4, -27], 'wall'),
    box([-4, 0, -27], [-3.5, 4, -19], 'green'),
    ...wall(0, [-1, 1]),
    ...wall(-9, [-4 + 1 / 32, -3]),
    ...wall(-18, [3, 4 - 1 / 32]),
  );
  const { document } = readMap(
    [
      world,
      entity({ classname: 'info_player_start', origin: toMap(room(0)).join(' ') }),
      entity({ classname: 'func_door' }, box([-1, 0, -0.75], [1, 3, -0.25], 'wall')),
      entity({ classname: 'func_button' }, box([-1, 0.5, 7.75], [1, 2.5, 8], '+0button')),
    ].join('\n'),
  );
  const textures = new Map([
    ['wall', grey(255)],
    ['floor', grey(128)],
    ['green', image([0, 255, 0, 255])],
    ['+0button', image([255, 0, 0, 255])],
    ['+1button', image([0, 0, 255, 255])],
    ['+abutton', image([255, 255, 0, 255])],
  ]);
  const options = { textures, light: false, workers: 0 };
  return (await compileLevel({ ...document, portals }, options)).level;
}

/** An L-shaped sector, and a closet at the end of its arm along +X. */
export async function polygonHouse() {
  // Counter-clockwise from above, in metres east and north. The first edge of each is open.
  const plans = {
    bend: '60 62 22 26 06 00',
    closet: '62 60 80 82',
  };
  const at = ([east, north], up) => [east * 32, north * 32, up * 32];
  const [polygons, portals] = [[], []];
  for (const [sector, plan] of Object.entries(plans)) {
    const outline = plan.split(' ');
    const sides = outline.map((a, i) => {
      const b = outline[(i + 1) % outline.length];
      return [at(a, 0), at(a, 3), at(b, 3), at(b, 0)];
    });
    portals.push({ id: portals.length, sector, corners: sides.shift() });
    sides.push(
      outline.map((a) => at(a, 0)),
      outline.map((a) => at(a, 3)).reverse(),
    );
    for (const side of sides)
      polygons.push({ texture: 'wall', sector, corners: side.map((point) => [...point, 0, 0]) });
  }
  const entities = [
    { properties: [['classname', 'worldspawn']], brushes: [], patches: [], polygons },
  ];
  const sectors = Object.keys(plans).map((name) => ({ name }));
  return (await compileLevel({ entities, sectors, portals }, { light: false, workers: 0 })).level;
}

/** Steady red of 0.25 on every face, and green of 0.25 in style 5. Probes hold blue of 0.25. */
export function lit(level) {
  const faceCount = level.faces.materials.length;
  const probe = [...Array(6).fill([0, 0, 255]).flat(), 1];
  const light = {
    lightmap: { width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255) },
    range: 0.25,
    uvs: new Float32Array(level.vertices.uvs.length).fill(0.25),
    styles: Uint8Array.from({ length: faceCount * 4 }, (_, i) => [0, 5, 255, 255][i % 4]),
    layerSteps: new Float32Array(faceCount).fill(0.5),
    patterns: new Map([[5, 'amy']]),
    probes: {
      origin: [0, 0, 0],
      spacing: [1, 1, 1],
      counts: [1, 1, 1],
      data: Uint8Array.from(probe),
    },
  };
  return { ...level, light };
}
