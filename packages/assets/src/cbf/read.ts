import { createFaults, viewOf, type Faults } from '../binary.js';
import { survey } from '../container/checks.js';
import { checkHeader, compareChecksum, findSections, type Span } from '../container/frame.js';
import {
  ARRAY_TYPES,
  CHECKSUM_BYTES,
  FLOATS,
  padded,
  type StoredArray,
} from '../container/layout.js';
import { RecordReader, type ArrayTable } from '../container/record-reader.js';
import { validateAndAdjust } from '../model/finish.js';
import { checkLimit } from '../model/limits.js';
import type { ModelData, ModelMaterial } from '../model/model-data.js';
import type { ReadModelOptions } from '../model/options.js';
import { createScans } from '../model/scan.js';
import { attachBounds } from './bounds.js';
import { CBF } from './format.js';
import { modelSchema, type StoredMaterial, type StoredModel } from './schema.js';

const REQUIRED_SECTIONS = ['MODL', 'ARRS', 'FLTS', 'INTS'];
const SECTIONS = [...REQUIRED_SECTIONS, 'BNDS'];

/**
 * Reads a CBF file, and checks its checksum and every index and number in it. The model's arrays are
 * views of `bytes`, which must not change after this. Bytes that do not start at a multiple of four
 * in their buffer are copied first.
 */
export function readCbf(bytes: Uint8Array, options: ReadModelOptions = {}): Promise<ModelData> {
  return new Promise((resolve) => resolve(read(bytes, options)));
}

function read(source: Uint8Array, options: ReadModelOptions): ModelData {
  options.signal?.throwIfAborted();
  checkLimit('bytes', source.length, { file: options.file });
  const faults = createFaults(CBF.area, source, options.file);
  const end = checkHeader(source, CBF, faults) - CHECKSUM_BYTES;
  const { buffer, byteOffset } = source.byteOffset % 4 === 0 ? source : new Uint8Array(source);
  const bytes = new Uint8Array(buffer, byteOffset, end);
  const sections = findSections(bytes, SECTIONS, REQUIRED_SECTIONS, faults);
  const [root, table, floats, ints] = sections as Span[];
  const boxes = sections[REQUIRED_SECTIONS.length];

  const { checksum, isFinite, largestOf } = survey(bytes, floats.start, floats.end);
  compareChecksum(source, end, checksum, faults);

  const reader = new RecordReader(bytes, faults, viewArrays(bytes, table, floats, ints, faults));
  const stored = reader.read(modelSchema(), root.start, root.end) as unknown as StoredModel;
  if (boxes) {
    const { start, end } = boxes;
    const values = new Float32Array(buffer, byteOffset + start, (end - start) / 4);
    attachBounds(stored.meshes, values, start, faults);
  }
  // If a float is not finite, the ordinary scan finds out whose it is.
  const scans = createScans({
    largestOf,
    areFinite: isFinite ? () => true : undefined,
  });
  return validateAndAdjust(fromStored(stored), options, scans);
}

/** Arrays lie one after another, so none can overlap and all together are no larger than the file. */
function viewArrays(
  bytes: Uint8Array,
  table: Span,
  floats: Span,
  ints: Span,
  faults: Faults,
): ArrayTable {
  const view = viewOf(bytes);
  const { byteOffset } = bytes;
  const buffer = bytes.buffer as ArrayBuffer;
  const arrays: StoredArray[] = [];
  const types: number[] = [];
  const [floatPool, intPool] = [{ ...floats }, { ...ints }];
  for (let at = table.start; at + 8 <= table.end; at += 8) {
    const type = view.getUint32(at, true);
    const length = view.getUint32(at + 4, true);
    if (type >= ARRAY_TYPES.length) {
      throw faults.at(at, 'bad-array', `array ${arrays.length} has the unknown type ${type}`);
    }
    const pool = type === FLOATS ? floatPool : intPool;
    const size = padded(length * ARRAY_TYPES[type].BYTES_PER_ELEMENT);
    if (size > pool.end - pool.start) {
      const message = `array ${arrays.length} states ${length} values, more than its chunk has left`;
      throw faults.at(at, 'bad-array', message);
    }
    arrays.push(new ARRAY_TYPES[type](buffer, byteOffset + pool.start, length));
    types.push(type);
    pool.start += size;
  }
  return { arrays, types };
}

function fromStored(stored: StoredModel): ModelData {
  const { name, format, creator, contact, copyright, frameRate } = stored;
  const { nodes, meshes, images, skins, clips, cameras, lights, warnings } = stored;
  const info = {
    name,
    format,
    ...(creator !== undefined && { creator }),
    ...(contact !== undefined && { contact }),
    ...(copyright !== undefined && { copyright }),
    ...(frameRate !== undefined && { frameRate }),
  };
  const materials = stored.materials.map(fromStoredMaterial);
  return { info, nodes, meshes, materials, images, skins, clips, cameras, lights, warnings };
}

function fromStoredMaterial(material: StoredMaterial): ModelMaterial {
  const maps = Object.fromEntries(material.maps.map(({ role, ...map }) => [role, map]));
  return { ...material, maps };
}
