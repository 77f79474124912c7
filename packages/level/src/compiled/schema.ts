import type { Image } from '@zfx/assets';
import { record, type Fields, type FieldType, type RecordType } from '@zfx/assets/internal';
import type * as Parts from '../level.js';
import type { LevelBounds } from '../mesh/mesh-level.js';
import type { LevelTexture } from '../textures/texture.js';
import type { Budget } from './budget.js';
import {
  arrayField,
  indicesField,
  pairsField,
  pixelsField,
  pointsField,
  textsField,
} from './codecs.js';

/** What each of the file's sections holds of a level. */
type Appearance = Pick<Parts.Level, 'textures'>;
type Light = Pick<Parts.Level, 'light'>;
type Extras = Pick<Parts.Level, 'chunks'>;
type World = Omit<Parts.Level, 'file' | keyof (Appearance & Light & Extras)>;

type Hull = NonNullable<Parts.LevelCollision['hulls']>[number];
type Stored<Texture> = Omit<Texture, 'path'> & { path?: string };

function list<Shape>(letters: string, fields: Fields<Shape>): FieldType {
  return { kind: 'list', of: record(letters, fields) };
}

function one<Shape>(letters: string, fields: Fields<Shape>): FieldType {
  return {
    kind: 'list',
    of: record(letters, fields),
    holder: {
      toList: (value) => (typeof value === 'object' && value ? [value] : undefined),
      fromList: (records) => (records.length === 1 ? records[0] : undefined),
    },
  };
}

/** A Map, as records that start with their key. */
function keyed<Shape extends { key: unknown }>(
  letters: string,
  fields: Fields<Shape>,
  toRecord: (value: never) => object,
  fromRecord: (rest: Omit<Shape, 'key'>) => unknown,
): FieldType {
  return {
    kind: 'list',
    of: record(letters, fields),
    holder: {
      toList(map) {
        const entries = [...(map as Map<unknown, never>)];
        // UTF-8 has no half characters, so keys that differ only in those would become one.
        const keys = new Set(entries.map(([key]) => String(key).replace(/\p{Cs}/gu, '\ufffd')));
        if (keys.size < entries.length) return undefined;
        return entries.map(([key, value]) => ({ ...toRecord(value), key }));
      },
      fromList(records) {
        const map = new Map(
          (records as Shape[]).map(({ key, ...rest }) => [key, fromRecord(rest)]),
        );
        return map.size === records.length ? map : undefined;
      },
    },
  };
}

/**
 * The one table that drives both the writer and the reader. A new field goes at the end of its
 * record, in brackets, which mark it as optional; what it may hold goes in validate.ts, and its
 * meaning in docs/formats/zfxlevel.md.
 */
export function levelSections(budget: Budget): RecordType[] {
  const [word, number, boolean, text] = (['word', 'number', 'boolean', 'text'] as const).map(
    (kind): FieldType => ({ kind }),
  );
  const triple: FieldType = { kind: 'numbers', length: 3 };
  const choice = (...choices: string[]): FieldType => ({ kind: 'choice', choices });
  const floats = arrayField(Float32Array, 0);
  const [pairs, points, boxes] = [2, 3, 6].map((lanes) => arrayField(Float32Array, lanes));
  const bytes = arrayField(Uint8Array, 0);
  const shorts = arrayField(Uint16Array, 1);
  const words = arrayField(Uint32Array, 1);
  const signed = (lanes: number): FieldType => arrayField(Int32Array, lanes);
  const ints = indicesField();
  const same = <Value>(value: Value): Value => value;

  const brushes = one<Parts.LevelBrushes>('BRSH', {
    contents: bytes,
    bounds: boxes,
    firstPlane: words,
    planes: floats,
  });
  const world = record<World>('WRLD', {
    sealed: boolean,
    indices: words,
    entities: list<Parts.PlacedEntity>('ENTY', { properties: pairsField(), model: [word] }),
    models: list<Parts.LevelModel>('MODL', {
      firstFace: word,
      faceCount: word,
      bounds: one<LevelBounds>('BNDS', { min: triple, max: triple }),
      collision: one<Parts.LevelCollision>('COLL', {
        positions: points,
        indices: words,
        brushes,
        hulls: [list<Hull>('HULL', { halfExtents: triple, brushes })],
      }),
      meshes: [words],
    }),
    materials: list<Parts.LevelMaterial>('MATL', {
      kind: choice('solid', 'cutout', 'sky', 'water', 'slime', 'lava', 'teleport'),
      frames: textsField(),
      switchedFrames: [textsField()],
    }),
    vertices: one<Parts.LevelVertices>('VERT', { positions: points, normals: floats, uvs: pairs }),
    faces: one<Parts.LevelFaces>('FACE', {
      materials: shorts,
      firstVertex: words,
      firstIndex: words,
      gridWidths: shorts,
    }),
    tree: one<Parts.LevelTree>('TREE', {
      planes: floats,
      children: signed(2),
      leafCells: signed(1),
    }),
    cells: one<Parts.LevelCells>('CELL', {
      bounds: boxes,
      sectors: shorts,
      firstFace: words,
      faces: words,
      visibility: [arrayField(Uint32Array, 0)],
    }),
    portals: one<Parts.LevelPortals>('PORT', {
      cells: signed(2),
      planes: floats,
      firstCorner: words,
      corners: points,
      gates: list<Parts.LevelGate>('GATE', {
        id: [number],
        portals: ints,
        corners: pointsField(),
        doors: ints,
        mirror: [boolean],
        targets: [ints],
        order: [choice('cycle', 'shuffle')],
      }),
    }),
    sectors: list<Parts.LevelSector>('SECT', { name: text, ambient: triple }),
  });

  const image = (letters: string): FieldType =>
    one<Image>(letters, { width: word, height: word, data: pixelsField(budget, true) });
  const appearance = record<Appearance>('TEXS', {
    textures: keyed<Stored<LevelTexture> & { key: string }>(
      'TEXR',
      {
        key: text,
        path: [text],
        cutout: boolean,
        fullbright: boolean,
        width: word,
        height: word,
        data: pixelsField(budget, true),
        normalMap: [image('NORM')],
        glossMap: [image('GLOS')],
        glowMap: [image('GLOW')],
      },
      same,
      (texture) => ({ path: undefined, ...texture }),
    ),
  });

  const light = record<Light>('LITE', {
    light: [
      one<Parts.LevelLighting>('LGHT', {
        range: number,
        uvs: pairs,
        styles: bytes,
        layerSteps: floats,
        colors: [floats],
        lightmap: one<Parts.LevelLighting['lightmap']>('LMAP', {
          width: word,
          height: word,
          data: pixelsField(budget, false),
        }),
        patterns: keyed<{ key: number; pattern: string }>(
          'STYL',
          { key: word, pattern: text },
          (pattern: string) => ({ pattern }),
          ({ pattern }) => pattern,
        ),
        probes: [
          one<Parts.LevelProbes>('PROB', {
            origin: triple,
            spacing: triple,
            counts: triple,
            data: arrayField(Uint8Array, 19),
          }),
        ],
      }),
    ],
  });

  const extras = record<Extras>('XTRA', {
    chunks: keyed<Parts.LevelChunk & { key: string }>(
      'CHNK',
      { key: text, version: word, bytes },
      same,
      same,
    ),
  });
  return [world, appearance, light, extras];
}
