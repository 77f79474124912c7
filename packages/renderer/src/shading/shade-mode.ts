import { QuadGeometry } from '../drawing/quad-geometry.js';
import type { QuadMaterialState } from '../drawing/quad-mesh.js';
import type { Geometry } from '../geometry/geometry.js';
import type { MaterialState } from '../materials/material.js';
import type { ShadeMode } from '../scene/style.js';

/** A mode that leaves lines, points, text, particles and flat shadows as they are, and derives each geometry once. */
export function defineMode(
  material: (state: MaterialState) => MaterialState,
  geometry?: (source: Geometry) => Geometry,
): ShadeMode {
  const derived = new WeakMap<Geometry, Geometry>();
  return {
    isShadeMode: true,
    material: (state: QuadMaterialState) => (state.quads ? state : material(state)),
    geometry(source, state: QuadMaterialState) {
      if (!geometry || state.quads || source instanceof QuadGeometry) return source;
      if (!derived.has(source)) derived.set(source, geometry(source));
      return derived.get(source)!;
    },
  };
}
