// A page as a user would write it, against the built package.
import { writeCompiledLevel } from '@zfx/level/compiled';
import { readMap } from '@zfx/level/map';
import { compileLevelInWorker } from '../../dist/index.js';

/** Tells what arrived, in order, and how many turns the page's own thread got in each stage. */
globalThis.compile = async (text, { cancelAt, ...options }) => {
  const control = new AbortController();
  const events = [];
  const turns = {};
  let current;
  const timer = setInterval(() => current && turns[current]++, 1);
  try {
    const { level, warnings } = await compileLevelInWorker(readMap(text).document, {
      ...options,
      signal: control.signal,
      onPreview: ({ kind, level }) => events.push(`${kind}: ${level.light ? 'lit' : 'dark'}`),
      onProgress({ stage }) {
        turns[(current = stage)] ??= 0;
        if (stage === cancelAt) control.abort();
      },
    });
    return { events, turns, warnings, bytes: [...writeCompiledLevel(level)] };
  } catch (error) {
    return { events, error: error instanceof DOMException ? error.name : error.code };
  } finally {
    clearInterval(timer);
  }
};
