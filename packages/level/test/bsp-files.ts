// Writes small .bsp files, to reach what the sample levels do not have.

/** Packs fields such as `['f32', 1, 2]`. A string is a field of text, padded to a length. */
export function pack(...fields) {
  const writers = {
    u8: 'writeUInt8',
    i16: 'writeInt16LE',
    i32: 'writeInt32LE',
    f32: 'writeFloatLE',
  };
  return Buffer.concat(
    fields.map(([type, ...values]) => {
      const size = type in writers ? Number(type.slice(1)) / 8 : 0;
      const bytes = Buffer.alloc(size ? size * values.length : values[0]);
      if (size) values.forEach((value, i) => bytes[writers[type]](value, i * size));
      else bytes.write(type, 'latin1');
      return bytes;
    }),
  );
}

const padded = (bytes) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3)]);
const text = (entities) =>
  Buffer.from(
    entities
      .map((keys) => Object.entries(keys).map(([key, value]) => `"${key}" "${value}"\n`))
      .map((lines) => `{\n${lines.join('')}}\n`)
      .join('') + '\0',
  );

function withLumps(signature, parts, extras = {}) {
  const lumps = parts.map((part) => (Array.isArray(part) ? Buffer.concat(part) : part));
  let at = signature.length + lumps.length * 8;
  const place = (lump) =>
    pack(['i32', (at += padded(lump).length) - padded(lump).length, lump.length]);
  const file = [signature, ...lumps.map(place), ...lumps.map(padded)];
  const named = Object.entries(extras);
  if (named.length > 0) {
    at += 8 + named.length * 32;
    file.push(pack(['BSPX', 4], ['i32', named.length]));
    file.push(...named.flatMap(([name, lump]) => [pack([name, 24]), place(lump)]));
    file.push(...named.map(([, lump]) => padded(lump)));
  }
  return Buffer.concat(file);
}

/** Planes, and nodes that tell the inside of a box from its outside. */
function treeWriter() {
  const planes = [];
  const plane = (axis, distance) =>
    planes.push([...[0, 1, 2].map((i) => Number(i === axis)), distance]) - 1;
  const addBox = (nodes, min, max, inside, outside) => {
    const root = nodes.length;
    for (let side = 0; side < 6; side++) {
      const next = side < 5 ? nodes.length + 1 : inside;
      const at = plane(side % 3, (side < 3 ? min : max)[side % 3]);
      nodes.push(side < 3 ? [at, next, outside] : [at, outside, next]);
    }
    return root;
  };
  return { planes, plane, addBox };
}

/** Clockwise from above. */
const square = (z, size = 128) =>
  [
    [0, 0],
    [0, size],
    [size, size],
    [size, 0],
  ].map((p) => [...p, z]);

export const PALETTE = Uint8Array.from({ length: 768 }, (_, i) => [i / 3, 10, 20][i % 3]);

/**
 * A room of 128 units each way, with water up to 32, and a block that is built around zero and
 * placed at 96 96 96. Its faces: floor, water, the water's underside, ceiling, the block's top.
 * Only the floor has light: 9 by 9 samples in each of `styles`, of which layer k is 40 (k + 1) + x.
 */
export function quakeFile(options = {}) {
  const { format = 'BSP29', styles = [0], entities = [], extras = {}, world = {} } = options;
  const { textures = ['Floor', '*water', '+0lamp', '+1lamp', '+alamp'], absent = [] } = options;
  const { visibility = [0b11, 0b11], blockClass = 'func_door' } = options;
  const index = format === 'BSP29' ? 'i16' : 'i32';
  const bound = format === 'BSP2' ? 'f32' : 'i16';
  const { planes, plane, addBox } = treeWriter();
  const nodes = [];
  addBox(nodes, [0, 0, 0], [128, 128, 128], 6, ~0);
  nodes.push([plane(2, 32), ~1, ~2]);
  const blockRoot = addBox(nodes, [-8, -8, -8], [8, 8, 8], ~0, ~3);
  const clipNodes = [];
  const [worldHulls, blockHulls] = [
    (side, top) => addBox(clipNodes, [side, side, 24], [128 - side, 128 - side, 128 - top], -1, -2),
    (side, top) =>
      addBox(clipNodes, [-8 - side, -8 - side, -8 - top], [8 + side, 8 + side, 32], -2, -1),
  ].map((add) => [add(16, 32), add(32, 64)]);

  const faces = [
    { corners: square(0), texture: 0, isLit: true },
    { corners: square(32), texture: 1 },
    { corners: square(32).reverse(), texture: 1, side: 1 },
    { corners: square(128).reverse(), texture: 2, side: 1 },
    { corners: square(8, 8), texture: 0 },
  ].map((face) => ({ ...face, plane: plane(2, face.corners[0][2]) }));
  const vertices = faces.flatMap(({ corners }) => corners);
  const layers = [0, 1, 2, 3].map((i) => styles[i] ?? 255);
  const light = styles.flatMap((_, k) =>
    Array.from({ length: 81 }, (_, i) => 40 * (k + 1) + (i % 9)),
  );
  const mips = textures.map((name, i) =>
    absent.includes(name)
      ? pack([name, 16], ['i32', 16, 32, 0, 0, 0, 0])
      : pack(
          [name, 16],
          ['i32', 16, 32, 40, 0, 0, 0],
          ['u8', ...Array(512).fill(name.endsWith('lamp') ? 230 + i : i + 1)],
        ),
  );
  const mipStarts = mips.map(
    (_, i) => 4 + 4 * mips.length + Buffer.concat(mips.slice(0, i)).length,
  );
  const leaf = (contents, row, low, high, firstFace, faceCount) =>
    pack(
      ['i32', contents, row],
      [bound, 0, 0, low, 128, 128, high],
      [index, firstFace, faceCount],
      ['i32', 0],
    );

  return withLumps(
    format === 'BSP29' ? pack(['i32', 29]) : pack([format, 4]),
    [
      text([
        { classname: 'worldspawn', ...world },
        { classname: blockClass, model: '*1', origin: '96 96 96' },
        { classname: 'info_player_start', origin: '48 48 24' },
        ...entities,
      ]),
      planes.map((each) => pack(['f32', ...each], ['i32', 0])),
      [pack(['i32', mips.length, ...mipStarts]), ...mips],
      pack(['f32', ...vertices.flat()]),
      pack(['u8', ...visibility]),
      nodes.map(([at, ...children]) =>
        pack(['i32', at], [index, ...children], [bound, 0, 0, 0, 0, 0, 0], [index, 0, 0]),
      ),
      [0, 1, 2].map((i) => pack(['f32', 1, 0, 0, 0, 0, 1, 0, 0], ['i32', i, Number(i === 1)])),
      faces.map(({ plane, side = 0, texture, isLit }, i) =>
        pack(
          [index, plane, side],
          ['i32', i * 4],
          [index, 4, texture],
          ['u8', ...layers],
          ['i32', isLit ? 0 : -1],
        ),
      ),
      pack(['u8', ...light]),
      clipNodes.map(([at, ...children]) => pack(['i32', at], [index, ...children])),
      [
        leaf(-2, -1, 0, 0, 0, 0),
        leaf(-1, 0, 32, 128, 0, 2),
        leaf(-3, 1, 0, 32, 2, 2),
        leaf(-1, -1, 0, 0, 0, 0),
      ],
      pack([index, 1, 3, 0, 2]),
      // Each edge is stored backward, so that faces name it by a negative number.
      [pack([index, 0, 0]), ...vertices.map((_, i) => pack([index, (i & ~3) + ((i + 1) & 3), i]))],
      pack(['i32', ...vertices.map((_, i) => -1 - i)]),
      [
        pack(['f32', 0, 0, 0, 128, 128, 128, 0, 0, 0], ['i32', 0, ...worldHulls, 0, 2, 0, 4]),
        pack(['f32', -7, -7, -7, 7, 7, 7, 0, 0, 0], ['i32', blockRoot, ...blockHulls, 0, 1, 4, 1]),
      ],
    ],
    extras,
  );
}

/**
 * A room of 128 units each way, cut into two clusters at x = 64, of which only the first sees the
 * other. Its faces: a floor with lightmap 0, an arch over it, a mesh lit by vertex, and a flare.
 * Its brushes: the floor, a clip at x > 112 and water at y > 96.
 */
export function quake3File({ hasLightmap = true, gridPoints = 18, ladderSide = -1 } = {}) {
  const { planes, plane, addBox } = treeWriter();
  const nodes = [];
  addBox(nodes, [0, 0, 0], [128, 128, 128], 6, ~0);
  nodes.push([plane(0, 64), ~2, ~1]);
  const boxes = [
    [0, 0, -16, 128, 128, 0],
    [112, 0, 0, 128, 128, 128],
    [0, 96, 0, 128, 128, 32],
  ];
  const sides = boxes.flatMap((box) =>
    box.map((end, i) => {
      const sign = i < 3 ? -1 : 1;
      return planes.push([...[0, 1, 2].map((axis) => (axis === i % 3 ? sign : 0)), sign * end]) - 1;
    }),
  );
  const arch = [0, 1, 2].flatMap((y) => [0, 1, 2].map((x) => [32 * x, 32 * y, x === 1 ? 64 : 0]));
  const vertices = [...square(0), ...arch, ...square(100).slice(0, 3)].map(([x, y, z]) =>
    pack(
      ['f32', x, y, z, x / 64, y / 64, (x + 16) / 256, (y + 16) / 256, 0, 0, 1],
      ['u8', 64, 32, 0, 255],
    ),
  );
  const face = (shader, type, first, count, indices, lightmap, size = 0) =>
    pack(
      ['i32', shader, -1, type, first, count, 0, indices, lightmap],
      ['', 64],
      ['i32', size, size],
    );
  const leaf = (cluster, x, faceCount) =>
    pack(['i32', cluster, 0, x, 0, 0, x + 64, 128, 128, 0, faceCount, 0, 0]);
  const shaders = [
    ['stone/Floor', 0, 1],
    ['common/clip', 0x80, 0x10000],
    ['liquids/pool', 0, 0x20],
    ['sfx/beam', 0, 0x20000000],
    ['common/rungs', 0x88, 0x10000],
  ];
  // The last point is in a wall. The others have red light from above, and the first from +y.
  const grid = Array.from({ length: gridPoints }, (_, i) =>
    i === 17 ? pack(['', 8]) : pack(['u8', 10, 10, 10, 50, 0, 0, ...(i === 0 ? [64, 64] : [0, 0])]),
  );
  return withLumps(pack(['IBSP', 4], ['i32', 46]), [
    text([{ classname: 'worldspawn' }]),
    shaders.map(([name, ...flags]) => pack([`textures/${name}`, 64], ['i32', ...flags])),
    planes.map((each) => pack(['f32', ...each])),
    nodes.map((node) => pack(['i32', ...node], ['', 24])),
    [leaf(-1, 0, 0), leaf(0, 0, 4), leaf(1, 64, 1)],
    pack(['i32', 0, 1, 2, 3]),
    [],
    pack(['f32', 0, 0, 0, 128, 128, 128], ['i32', 0, 4, 0, 3]),
    boxes.map((_, i) => pack(['i32', i * 6, 6, i])),
    sides.map((each, i) => pack(['i32', each, i === ladderSide ? 4 : 0])),
    vertices,
    pack(['i32', 0, 1, 2, 0, 2, 3]),
    [],
    [
      face(0, 1, 0, 4, 6, 0),
      face(0, 2, 4, 9, 0, 0, 3),
      face(3, 3, 13, 3, 3, -3),
      face(0, 4, 0, 0, 0, -1),
    ],
    // Red rises along a row, and green down the rows.
    Buffer.from(
      Array.from(
        { length: hasLightmap ? 128 * 128 * 3 : 0 },
        (_, i) => [(i / 3) % 128, i / 384, 5][i % 3],
      ),
    ),
    grid,
    pack(['i32', 2, 8], ['u8', 3], ['', 7], ['u8', 2], ['', 7]),
  ]);
}

/** The lightmap's bytes under a vertex, in one of its face's layers. */
export function lightAt({ light, faces }, face, corner, layer = 0) {
  const { width, height, data } = light.lightmap;
  const [u, v] = light.uvs.subarray((faces.firstVertex[face] + corner) * 2);
  const x = Math.floor((u + layer * light.layerSteps[face]) * width + 1e-3);
  const at = (Math.floor(v * height + 1e-3) * width + x) * 4;
  return [...data.subarray(at, at + 3)];
}

/** Which of a face's vertices is at a point in engine space. */
export function cornerAt({ faces, vertices }, face, point) {
  const own = vertices.positions.subarray(
    faces.firstVertex[face] * 3,
    faces.firstVertex[face + 1] * 3,
  );
  return (
    own.findIndex((_, i) => i % 3 === 0 && point.every((value, k) => own[i + k] === value)) / 3
  );
}
