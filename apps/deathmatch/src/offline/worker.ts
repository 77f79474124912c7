import type { Level } from '@zfx/level';
import { Host } from './host.js';

/** Milliseconds for which the match's first frame has the processor to itself. */
const SURVEY_DELAY = 500;

/** Recast holds a thread for seconds, in which the match must go on. */
async function survey(level: Level, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, SURVEY_DELAY));
  if (signal.aborted) return;
  const worker = new Worker(new URL('./survey-worker.ts', import.meta.url), { type: 'module' });
  return new Promise<void>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Level['chunks']>) => {
      level.chunks = data;
      resolve();
    };
    worker.onerror = (event) => resolve(event.preventDefault());
    signal.addEventListener('abort', () => resolve());
    worker.postMessage(level);
  }).finally(() => worker.terminate());
}

addEventListener('message', ({ ports: [port] }) => new Host(port, { survey }));
