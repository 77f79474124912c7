import type { NavLink, NavLinkKind, NavMesh } from '@zfx/ai/navigation';
import {
  createGeometry,
  createLines,
  createMesh,
  createPoints,
  createUnlitMaterial,
} from '@zfx/renderer';
import type { Scene, Sketch } from '@zfx/renderer';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import type { Runner } from './runners.js';

export const LINK_COLORS: Record<NavLinkKind, string> = {
  jump: '#ffd23f',
  drop: '#ff8c42',
  door: '#f4f4f4',
  button: '#ff5a5f',
  lift: '#5dff9d',
  teleporter: '#d37bff',
  pad: '#ff7ac8',
  swim: '#4d8dff',
  ladder: '#c9a36a',
};

/** Metres above the floor, so that the floor does not hide it. */
const HOVER = 0.12;
const CURVE_STEPS = 12;

/** The points of a line along a link: an arc for what flies, and straight pieces for the rest. */
function courseOf({ kind, from, via, to }: NavLink): ReadonlyVec3[] {
  if (kind === 'lift') return [from, via, [via[0], to[1], via[2]], to];
  if (kind === 'button') return [from, via];
  if (kind !== 'jump' && kind !== 'drop' && kind !== 'pad') return [from, via, to];
  const top = kind === 'drop' ? via[1] : Math.max(via[1], to[1]) + 2;
  const arc = Array.from({ length: CURVE_STEPS + 1 }, (_, step) => {
    const t = step / CURVE_STEPS;
    const point = vec3.lerp(vec3.create(), via, to, t);
    point[1] = (1 - t) ** 2 * via[1] + 2 * t * (1 - t) * top + t * t * to[1];
    return point;
  });
  return [from, ...arc];
}

export function drawMesh(scene: Scene, mesh: NavMesh): void {
  const { vertices, triangles, firstCorner, corners, neighbours, links } = mesh;
  const position = [0, HOVER, 0];
  const material = createUnlitMaterial({
    color: '#19c3e6',
    opacity: 0.36,
    blend: 'alpha',
    side: 'both',
  });
  createMesh(scene, {
    geometry: createGeometry({ positions: vertices, indices: triangles }),
    material,
    position,
  });

  const [outline, seams]: number[][] = [[], []];
  for (let polygon = 0; polygon + 1 < firstCorner.length; polygon++) {
    const [first, end] = firstCorner.subarray(polygon);
    for (let corner = first; corner < end; corner++) {
      if (neighbours[corner] > polygon) continue;
      for (const vertex of [corners[corner], corners[corner + 1 < end ? corner + 1 : first]]) {
        (neighbours[corner] < 0 ? outline : seams).push(
          ...vertices.subarray(vertex * 3, vertex * 3 + 3),
        );
      }
    }
  }
  createLines(scene, { positions: seams, color: '#4fb4cc', position });
  createLines(scene, { positions: outline, color: '#b5f4ff', width: 1.5, position });

  for (const [kind, color] of Object.entries(LINK_COLORS)) {
    const own = links.filter((link) => link.kind === kind);
    if (own.length === 0) continue;
    const positions = own
      .map(courseOf)
      .flatMap((course) => course.slice(1).flatMap((point, i) => [...course[i], ...point]));
    createLines(scene, { positions, color, position });
    createPoints(scene, { positions: own.flatMap(({ to }) => [...to]), color, size: 4, position });
  }
}

/** What is left of a runner's path. */
export function drawPath(sketch: Sketch, { follower, state }: Runner, color: string): void {
  const waypoints = follower.path?.waypoints.slice(follower.next) ?? [];
  const ahead = waypoints.flatMap(({ position, link }, i) => {
    if (!link) return [position];
    return i === 0 && follower.link ? [] : courseOf(link);
  });
  const points = [state.position, ...ahead].map(([x, y, z]) => [x, y + 2 * HOVER, z]);
  if (ahead.length > 0)
    sketch.strip(points.flat(), color).point(points[points.length - 1], color, 11);
}
