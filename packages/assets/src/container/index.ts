// For ZFX's own formats in other packages. It is not promised to stay the same.
export { createFaults, type Faults } from '../binary.js';
export { crc32 } from '../crc32.js';
export { record } from './fields.js';
export type { Codec, Fields, FieldType, Input, RecordType, Values } from './fields.js';
export {
  checkHeader,
  checksumOf,
  compareChecksum,
  findSections,
  finishFile,
  startFile,
  type Span,
} from './frame.js';
export {
  CHECKSUM_BYTES,
  CHUNK_HEAD_BYTES,
  END_MARKER_BYTES,
  lettersOf,
  padded,
  type Format,
} from './layout.js';
export { Output } from './output.js';
export { RecordReader } from './record-reader.js';
export { RecordWriter } from './record-writer.js';
