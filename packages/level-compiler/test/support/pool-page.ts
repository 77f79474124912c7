import { readMap } from '@zfx/level/map';
import { compileGeometry } from '../../src/geometry/compile-geometry.js';
import { lightJob } from '../../src/light/job.js';
import { lightLevel } from '../../src/light/light-level.js';
import { createWorkerPool } from '../../src/workers/pool.js';

/** Tells whether the page's own thread took part. */
globalThis.light = async (text, workers) => {
  const { start } = lightJob;
  const warnings = [];
  let helped = false;
  lightJob.start = (setup) => ((helped = true), start(setup));
  const onWarning = ({ code }) => warnings.push(code);
  const pool = createWorkerPool({ workers, callerWorks: false, onWarning });
  try {
    const { level } = await compileGeometry(readMap(text).document);
    const { light } = await lightLevel(level, { pool, quality: 'draft' });
    const hash = await crypto.subtle.digest('SHA-1', light.lightmap.data);
    return { helped, warnings, hash: new Uint8Array(hash).join() };
  } finally {
    lightJob.start = start;
    pool.dispose();
  }
};
