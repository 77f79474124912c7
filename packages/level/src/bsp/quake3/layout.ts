import type { BspFile, Lump } from '../file.js';

type LumpName =
  | 'entities'
  | 'shaders'
  | 'planes'
  | 'nodes'
  | 'leaves'
  | 'leafFaces'
  | 'models'
  | 'brushes'
  | 'sides'
  | 'vertices'
  | 'indices'
  | 'faces'
  | 'lightmaps'
  | 'lightGrid'
  | 'visibility';

export interface Quake3Lumps extends Readonly<Record<LumpName, Lump>> {
  readonly file: BspFile;
}

/** Texels each way of a lightmap in the file. */
export const PAGE_SIZE = 128;

// The byte of each field within its record.
export const SHADER = { name: 0, surface: 64, contents: 68 } as const;
export const LEAF = { cluster: 0, box: 8, faces: 32 } as const;
export const MODEL = { min: 0, max: 12, faces: 24, brushes: 32 } as const;
export const BRUSH = { sides: 0, shader: 8 } as const;
export const SIDE = { plane: 0, shader: 4 } as const;
export const VERTEX = { position: 0, uv: 12, lightUv: 20, normal: 28, color: 40 } as const;
export const FACE = {
  shader: 0,
  type: 8,
  vertices: 12,
  indices: 20,
  lightmap: 28,
  normal: 84,
  width: 96,
  height: 100,
} as const;

export function openLumps(file: BspFile): Quake3Lumps {
  const lump = (number: number, name: string, size?: number): Lump =>
    file.lump(8 + number * 8, name, size);
  return {
    file,
    entities: lump(0, 'entities'),
    shaders: lump(1, 'shaders', 72),
    planes: lump(2, 'planes', 16),
    nodes: lump(3, 'nodes', 36),
    leaves: lump(4, 'leaves', 48),
    leafFaces: lump(5, 'faces of leaves', 4),
    models: lump(7, 'models', 40),
    brushes: lump(8, 'brushes', 12),
    sides: lump(9, 'sides of brushes', 8),
    vertices: lump(10, 'vertices', 44),
    indices: lump(11, 'indices', 4),
    faces: lump(13, 'faces', 104),
    lightmaps: lump(14, 'lightmaps', PAGE_SIZE * PAGE_SIZE * 3),
    lightGrid: lump(15, 'points of the light grid', 8),
    visibility: lump(16, 'bytes of visibility'),
  };
}
