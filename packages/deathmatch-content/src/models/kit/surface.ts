import type { MeshPart } from '@zfx/assets';
import { vec3 } from '@zfx/zfx3d';
import type { Paint } from './paints.js';
import type { Point, Shape } from './shapes.js';

type Vector = [number, number, number];

/** Normals whose cosine is above this look the same, so their corners share a vertex. */
const SAME_NORMAL = 0.99999;

/** Each face's normal, as long as twice its area, and whether they all point inward. */
function measure({ points, faces }: Shape): { areas: Vector[]; inward: boolean } {
  const [across, along] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  let volume = 0;
  const areas = faces.map((face) => {
    const area: Vector = [0, 0, 0];
    vec3.subtract(across, points[face[2]], points[face[0]]);
    vec3.subtract(along, points[face[3] ?? face[0]], points[face[1]]);
    vec3.cross(area, across, along);
    volume += vec3.dot(area, points[face[0]]);
    return area;
  });
  if (volume < 0) for (const area of areas) vec3.negate(area, area);
  return { areas, inward: volume < 0 };
}

/** The triangles of one material. Each shape is rigid, and follows one joint. */
export class Surface {
  readonly #positions: number[] = [];
  readonly #normals: number[] = [];
  readonly #colors: number[] = [];
  readonly #joints: number[] = [];
  readonly #indices: number[] = [];

  add(shape: Shape, paint: Paint, joint: number, origin: Point): void {
    const { points, faces } = shape;
    const { areas, inward } = measure(shape);
    const units = areas.map((area) => vec3.normalize([0, 0, 0], area));
    const touching = points.map((): number[] => []);
    faces.forEach((face, index) => face.forEach((point) => touching[point].push(index)));
    const made = points.map((): { normal: Point; vertex: number }[] => []);
    const limit = Math.cos(paint.crease);

    const vertexAt = (point: number, face: number): number => {
      // Weighted by area, so that wide faces stay flat and their bevels take the curve.
      const unit = units[face];
      const around = touching[point];
      let x = 0;
      let y = 0;
      let z = 0;
      for (let i = 0; i < around.length; i++) {
        const other = units[around[i]];
        if (unit[0] * other[0] + unit[1] * other[1] + unit[2] * other[2] <= limit) continue;
        const area = areas[around[i]];
        x += area[0];
        y += area[1];
        z += area[2];
      }
      const length = Math.sqrt(x * x + y * y + z * z);
      const normal: Point = [x / length, y / length, z / length];
      for (let i = 0; i < made[point].length; i++) {
        const { normal: known, vertex } = made[point][i];
        if (known[0] * x + known[1] * y + known[2] * z > SAME_NORMAL * length) return vertex;
      }
      const [at, color] = [points[point], paint.color(normal, face)];
      this.#positions.push(at[0] + origin[0], at[1] + origin[1], at[2] + origin[2]);
      this.#normals.push(normal[0], normal[1], normal[2]);
      this.#colors.push(color[0], color[1], color[2], 1);
      const vertex = this.#joints.push(joint) - 1;
      made[point].push({ normal, vertex });
      return vertex;
    };

    faces.forEach((face, index) => {
      const corners = face.map((point) => vertexAt(point, index));
      if (inward) corners.reverse();
      this.#indices.push(corners[0], corners[1], corners[2]);
      if (corners.length > 3) this.#indices.push(corners[0], corners[2], corners[3]);
    });
  }

  toPart(material: number, skinned: boolean): MeshPart {
    const part: MeshPart = {
      topology: 'triangles',
      material,
      indices: new Uint16Array(this.#indices),
      positions: new Float32Array(this.#positions),
      normals: new Float32Array(this.#normals),
      colors: new Float32Array(this.#colors),
    };
    if (!skinned) return part;
    const joints = new Uint16Array(this.#joints.length * 4);
    const weights = new Float32Array(joints.length);
    this.#joints.forEach((joint, vertex) => {
      joints[vertex * 4] = joint;
      weights[vertex * 4] = 1;
    });
    return { ...part, joints, weights };
  }
}
