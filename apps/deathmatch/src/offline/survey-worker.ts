import { buildNavMesh, storeNavMesh } from '@zfx/ai/navigation';
import type { Level } from '@zfx/level';

addEventListener('message', ({ data: level }: MessageEvent<Level>) => {
  void buildNavMesh(level)
    .then((mesh) => storeNavMesh(level, mesh))
    // The bots meet the same fault when they try for themselves, and report it.
    .catch(() => {})
    .then(() => postMessage(level.chunks));
});
