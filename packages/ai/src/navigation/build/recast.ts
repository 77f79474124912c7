// The part of recast-navigation that is used. Its own typings do not resolve as Node's modules do.
import type { ReadonlyVec3 } from '@zfx/zfx3d';

/** Something in the WebAssembly's memory. */
interface Handle<Name extends string> {
  readonly handle?: Name;
}
type Field = Handle<'field'>;
type Compact = Handle<'compact'>;
type Outlines = Handle<'outlines'>;
interface Context {
  destroy(): void;
}
interface List {
  copy(values: ArrayLike<number>): void;
  destroy(): void;
}

export interface PolyMesh {
  verts(index: number): number;
  polys(index: number): number;
  areas(index: number): number;
  nverts(): number;
  npolys(): number;
  bmin(): { x: number; y: number; z: number };
  cs(): number;
  ch(): number;
}

export interface PolyMeshDetail {
  meshes(index: number): number;
  verts(index: number): number;
  tris(index: number): number;
}

export interface Recast {
  init(): Promise<void>;
  RecastBuildContext: new (logs: boolean) => Context;
  FloatArray: new () => List;
  IntArray: new () => List;
  UnsignedCharArray: new () => List;
  allocHeightfield(): Field;
  allocCompactHeightfield(): Compact;
  allocContourSet(): Outlines;
  allocPolyMesh(): PolyMesh;
  allocPolyMeshDetail(): PolyMeshDetail;
  freeHeightfield(field: Field): void;
  freeCompactHeightfield(compact: Compact): void;
  freeContourSet(outlines: Outlines): void;
  freePolyMesh(mesh: PolyMesh): void;
  freePolyMeshDetail(detail: PolyMeshDetail): void;
  createHeightfield(context: Context, out: Field, ...grid: Grid): boolean;
  rasterizeTriangles(context: Context, ...soup: [...Soup, out: Field]): boolean;
  buildCompactHeightfield(
    context: Context,
    headroom: number,
    climb: number,
    field: Field,
    out: Compact,
  ): boolean;
  buildDistanceField(context: Context, compact: Compact): boolean;
  buildRegions(
    context: Context,
    compact: Compact,
    border: number,
    minIsland: number,
    minRegion: number,
  ): boolean;
  buildContours(
    context: Context,
    compact: Compact,
    maxError: number,
    maxEdge: number,
    out: Outlines,
  ): boolean;
  buildPolyMesh(context: Context, outlines: Outlines, maxCorners: number, out: PolyMesh): boolean;
  buildPolyMeshDetail(
    context: Context,
    mesh: PolyMesh,
    compact: Compact,
    spacing: number,
    maxError: number,
    out: PolyMeshDetail,
  ): boolean;
}

type Grid = [
  columns: number,
  rows: number,
  min: ReadonlyVec3,
  max: ReadonlyVec3,
  cellSize: number,
  layer: number,
];
type Soup = [vertices: List, vertexCount: number, indices: List, areas: List, count: number];

let loading: Promise<Recast> | undefined;

export function loadRecast(): Promise<Recast> {
  loading ??= (import('recast-navigation') as Promise<unknown> as Promise<Recast>).then(
    async (recast) => {
      await recast.init();
      return recast;
    },
  );
  // A download that failed may work the next time.
  loading.catch(() => (loading = undefined));
  return loading;
}
