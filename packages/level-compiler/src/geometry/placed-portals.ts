import type { Portal } from '@zfx/level';
import { MAX_COORDINATE } from '@zfx/level/geometry';
import { BOTH, FRONT, ON, reportTo, sidesOf } from '@zfx/level/internal';
import type { Plane, Polygon } from '@zfx/level/geometry';
import { edgePlanes, heightOver, planeOf } from './planes.js';
import { centreOf, widthOf } from './polygons.js';
import type { Scene } from './scene.js';

/** Map units by which a hand-placed portal may miss being flat or convex, or miss its partner. */
export const PORTAL_SLACK = 1;

/** A hand-placed portal with a valid shape. */
export interface PlacedPortal {
  readonly source: Portal;
  /** Exactly flat. */
  readonly outline: Polygon;
  readonly plane: Plane;
  readonly edges: Plane[];
}

/** Leaves out, with a warning, those that are of no use. */
export function placedPortals({ document, warnings }: Scene): PlacedPortal[] {
  const ids = new Set<number>();
  return (document.portals ?? []).flatMap((source) => {
    const skip = (cause: string): [] => {
      const message = `portal ${source.id} ${cause}; it is skipped`;
      reportTo(warnings, document, source)('compile/bad-portal', message);
      return [];
    };
    if (ids.has(source.id)) return skip('has the id of an earlier one');
    const corners = source.corners.flat();
    if (!corners.every((value) => Math.abs(value) <= MAX_COORDINATE)) {
      return skip(`reaches past ${MAX_COORDINATE} units`);
    }
    const rough = planeOf(corners);
    if (!rough || widthOf(corners) < 1 / 8) return skip('has no area');
    const plane = { ...rough, distance: rough.distance + heightOver(rough, centreOf(corners)) };
    if (sidesOf(corners, plane, PORTAL_SLACK) !== ON) return skip('is not flat');
    const outline = source.corners.flatMap((corner) => {
      const height = heightOver(plane, corner);
      return [
        corner[0] - plane.x * height,
        corner[1] - plane.y * height,
        corner[2] - plane.z * height,
      ];
    });
    const edges = edgePlanes(outline, plane);
    const crosses = (edge: Plane): boolean =>
      [FRONT, BOTH].includes(sidesOf(outline, edge, PORTAL_SLACK));
    if (edges.some(crosses)) return skip('is not convex');
    ids.add(source.id);
    return { source, outline, plane, edges };
  });
}
