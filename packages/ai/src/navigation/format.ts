// Specified in docs/formats/navigation.md.
import { crc32 } from '@zfx/assets/internal';
import { ZfxError } from '@zfx/core';
import { Area, LINK_KINDS, type NavLink, type NavMesh } from './types.js';

export const VERSION = 1;
/** "ZNAV". */
const MAGIC = 0x56414e5a;
const HEADER_WORDS = 10;
const LINK_WORDS = 14;
/** Metres. Beyond any level, and small enough that no sum of squares overflows. */
const MAX_COORDINATE = 1e7;

/** The bytes of a mesh, for a file of your own. `storeNavMesh` puts them in a level. */
export function writeNavMesh(mesh: NavMesh): Uint8Array<ArrayBuffer> {
  const { vertices, corners, areas, triangles, links } = mesh;
  const counts = [
    vertices.length / 3,
    areas.length,
    corners.length,
    triangles.length / 3,
    links.length,
  ];
  const bytes = new Uint8Array(sizeOf(counts));
  const view = new DataView(bytes.buffer);
  let at = -4;
  const ints = (values: Iterable<number>): void => {
    for (const value of values) view.setInt32((at += 4), value, true);
  };
  const floats = (values: Iterable<number>): void => {
    for (const value of values) view.setFloat32((at += 4), value, true);
  };
  ints([MAGIC, VERSION, mesh.fingerprint, ...counts]);
  floats([mesh.width, mesh.speed]);
  floats(vertices);
  for (const list of [
    mesh.firstCorner,
    corners,
    mesh.neighbours,
    areas,
    mesh.firstTriangle,
    triangles,
  ])
    ints(list);
  for (const { kind, entity, locked, opens, from, via, to, seconds } of links) {
    ints([LINK_KINDS.indexOf(kind), entity, Number(locked), opens]);
    floats([...from, ...via, ...to, seconds]);
  }
  ints([crc32(bytes.subarray(0, -4))]);
  return bytes;
}

/** Throws `ai/damaged-mesh` or `ai/unsupported-version`. */
export function readNavMesh(
  bytes: Uint8Array,
  { file }: { readonly file?: string | undefined } = {},
): NavMesh {
  const check = (isSound: boolean, fault: string): void => {
    if (isSound) return;
    throw new ZfxError('ai/damaged-mesh', `the navigation mesh is damaged: ${fault}`, { file });
  };
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = -4;
  const ints = (length: number): Int32Array =>
    Int32Array.from({ length }, () => view.getInt32((at += 4), true));
  const uints = (length: number): Uint32Array => Uint32Array.from(ints(length));
  const floats = (length: number): Float32Array => {
    const values = Float32Array.from({ length }, () => view.getFloat32((at += 4), true));
    check(
      values.every((value) => Math.abs(value) < MAX_COORDINATE),
      'a number is out of range',
    );
    return values;
  };
  check(bytes.length >= 8 && ints(1)[0] === MAGIC, 'it does not begin with "ZNAV"');
  checkVersion(uints(1)[0], file);
  check(bytes.length > HEADER_WORDS * 4, 'it is cut off');
  const [fingerprint, ...counts] = uints(6);
  check(
    bytes.length === sizeOf(counts),
    `it has ${bytes.length} bytes, and should have ${sizeOf(counts)}`,
  );
  check(
    crc32(bytes.subarray(0, -4)) === view.getUint32(bytes.length - 4, true),
    'its checksum is wrong',
  );

  const [vertexCount, polygonCount, cornerCount, triangleCount, linkCount] = counts;
  const [width, speed] = floats(2);
  check(width > 0 && speed > 0, 'its body has no width or no speed');
  const vertices = floats(vertexCount * 3);
  const firstCorner = uints(polygonCount + 1);
  const corners = uints(cornerCount);
  const neighbours = ints(cornerCount);
  const areas = uints(polygonCount);
  const firstTriangle = uints(polygonCount + 1);
  const triangles = uints(triangleCount * 3);
  const rises = (firsts: Uint32Array, least: number, total: number): boolean =>
    firsts[polygonCount] === total &&
    firsts.every((first, i) => (i ? first >= firsts[i - 1] + least : first === 0));
  check(
    rises(firstCorner, 3, cornerCount) && rises(firstTriangle, 0, triangleCount),
    'its polygons are out of order',
  );
  check(
    [corners, triangles].every((list) => list.every((each) => each < vertexCount)),
    'a vertex is missing',
  );
  check(
    neighbours.every((each) => each >= -1 && each < polygonCount),
    'a neighbour is missing',
  );
  check(
    areas.every((area) => area <= Area.mover),
    'an area is unknown',
  );

  const links = Array.from({ length: linkCount }, (): NavLink => {
    const [kind, entity, locked, opens] = ints(4);
    const [from, via, to] = [0, 1, 2].map(() => [...floats(3)]);
    const [seconds] = floats(1);
    check(kind in LINK_KINDS && entity >= -1 && seconds >= 0, 'a link is not valid');
    return { kind: LINK_KINDS[kind], from, via, to, entity, seconds, locked: locked !== 0, opens };
  });
  const opensWell = ({ kind, opens }: NavLink): boolean =>
    kind === 'button' ? opens in links && links[opens].kind !== 'button' : opens === -1;
  check(links.every(opensWell), 'a button opens nothing');
  const polygons = { firstCorner, corners, neighbours, firstTriangle, triangles };
  return { fingerprint, width, speed, vertices, ...polygons, areas: Uint8Array.from(areas), links };
}

export function checkVersion(version: number, file: string | undefined): void {
  if (version === VERSION) return;
  if (version < VERSION) {
    throw new ZfxError(
      'ai/damaged-mesh',
      `the navigation mesh is damaged: there is no version ${version}`,
      { file },
    );
  }
  const message = `the navigation mesh has version ${version}, and this ZFX reads ${VERSION}; update ZFX`;
  throw new ZfxError('ai/unsupported-version', message, { file });
}

function sizeOf([vertices, polygons, corners, triangles, links]: readonly number[]): number {
  const lists = 3 * vertices + 3 * polygons + 2 + 2 * corners + 3 * triangles + LINK_WORDS * links;
  return 4 * (HEADER_WORDS + lists + 1);
}
