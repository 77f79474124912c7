export { createBlobSource } from './files/blob-source.js';
export { saveAsDownload } from './files/download.js';
export { createDropSource } from './files/drop-source.js';
export type { FileSource } from './files/file-source.js';
export { createHttpSource, type FileIndex } from './files/http-source.js';
export { createMemorySource } from './files/memory-source.js';
export type { DecodeOptions, Image } from './images/image.js';
export type * from './model/model-data.js';
