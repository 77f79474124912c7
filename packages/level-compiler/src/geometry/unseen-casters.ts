import { entityValue } from '@zfx/level';
import { METRES_PER_UNIT, pushTriples } from './engine-space.js';
import type { Model } from './scene.js';
import type { Solid } from './solid.js';

/**
 * A wall of caulk stops light as it stops sight. Quake's skip is how maps make invisible walls, so
 * it lets light by unless it is told otherwise.
 */
function castsUnseen({ sides, traits, seals }: Solid): boolean {
  if (traits.isTrigger || sides.some(({ material: { kind, fill } }) => kind || fill !== 'solid'))
    return false;
  const asked = Number(entityValue(traits.entity, '_shadow'));
  if (asked) return asked > 0;
  const wears = (name: RegExp): boolean =>
    sides.some(({ material }) => name.test(material.texture));
  return wears(/caulk_?shadow$/) || (seals === 'yes' && wears(/caulk\w*$/));
}

/** The brushes with no drawn face that cast shadows, as nine numbers a triangle, in engine space. */
export function unseenCasters(models: readonly Model[]): Float32Array {
  const corners: number[] = [];
  for (const solid of models.flatMap(({ solids }) => solids).filter(castsUnseen)) {
    for (const { polygon } of solid.sides) {
      for (let at = 3; at + 3 < polygon.length; at += 3) {
        const triangle = [...polygon.slice(0, 3), ...polygon.slice(at, at + 6)];
        pushTriples(corners, triangle, METRES_PER_UNIT);
      }
    }
  }
  return Float32Array.from(corners);
}
