export type { LoadOptions } from './job.js';
export { createLoader, type Loader, type LoaderOptions } from './loader.js';
export type { Parse, Pool, PoolOptions } from './pool.js';
export type { LoadProgress } from './progress.js';
