import type { Level } from '@zfx/level';
import { Host } from './host.js';

/** Recast holds a thread for seconds, in which the match must go on. */
function survey(level: Level, signal: AbortSignal): Promise<void> {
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
