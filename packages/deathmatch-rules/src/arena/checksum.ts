import type { Level, LevelDocument } from '@zfx/level';

/** FNV-1a over what play depends on. It catches a stale file, not a forged one. */
export function checksumOf(level: Level | LevelDocument): number {
  let hash = 0x811c9dc5;
  const add = (value: number): void => void (hash = Math.imul(hash ^ value, 0x01000193));
  const addText = (text: string): void => {
    for (let i = 0; i < text.length; i++) add(text.charCodeAt(i));
  };
  if (!('models' in level)) {
    addText(JSON.stringify(level.entities, (key, value: unknown) => (key === 'line' ? 0 : value)));
    return hash >>> 0;
  }
  for (const { properties } of level.entities) {
    // Lighting a level gives its switched lights a style.
    addText(JSON.stringify(properties.filter(([key]) => key !== 'style')));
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
      for (let i = 0; i < bytes.length; i++) add(bytes[i]);
    }
  }
  return hash >>> 0;
}
