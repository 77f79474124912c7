import { fnv1a } from '@zfx/core';
import type { Level, LevelDocument } from '@zfx/level';

/** FNV-1a over what play depends on. It catches a stale file, not a forged one. */
export function checksumOf(level: Level | LevelDocument): number {
  if (!('models' in level)) {
    return fnv1a(
      JSON.stringify(level.entities, (key, value: unknown) => (key === 'line' ? 0 : value)),
    );
  }
  let hash = fnv1a('');
  for (const { properties } of level.entities) {
    // Lighting a level gives its switched lights a style.
    hash = fnv1a(JSON.stringify(properties.filter(([key]) => key !== 'style')), hash);
  }
  for (const { collision } of level.models) {
    const { brushes, positions, indices, hulls = [] } = collision;
    const solids = [brushes, ...hulls.map((hull) => hull.brushes)];
    for (const numbers of [
      positions,
      indices,
      ...solids.flatMap((it) => [it.planes, it.contents]),
    ]) {
      const bytes = new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
      hash = fnv1a(bytes, hash);
    }
  }
  return hash;
}
