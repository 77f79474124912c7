import { entityNumbers, type Level, type LevelLight } from '@zfx/level';
import { createGeometry, createMesh, createUnlitMaterial, setConcealed } from '@zfx/renderer';
import type { Geometry, Material, Mesh, SceneNode } from '@zfx/renderer';
import type { BrushEntity } from './compiled/brush-entity.js';
import type { CompiledLevelView } from './compiled/view.js';
import { Holdings } from './holdings.js';

const LABEL = 'volume caster';

/**
 * Stand-ins from which a level's placed meshes and brush entities cast stencil shadows. The drawn
 * faces will not do: they are split by material, and culled for the camera.
 */
export class VolumeCasters {
  readonly #view: CompiledLevelView;
  readonly #layers: number;
  readonly #held = new Holdings();
  /** It leaves no trace, since `view.track` on a door shows all the meshes below that. */
  readonly #material: Material = this.#held.add(
    createUnlitMaterial({ label: LABEL, colorWrite: false, depthWrite: false }),
  );
  /** Those whose shadows the baked light holds. */
  readonly #baked = new Set<Mesh>();
  readonly #doors: Door[] = [];
  readonly #doorOf = new Map<Mesh, Door>();

  /** @param sources A placed mesh that none of them reaches gets no stand-in. */
  constructor(view: CompiledLevelView, sources: readonly LevelLight[], layers: number) {
    const { level } = view.shop;
    this.#view = view;
    this.#layers = layers;
    const runs = level.models.at(0)?.meshes ?? [];
    for (let at = 0; at < runs.length; at += 2) {
      const shape = this.#shapeOf(runs[at], runs[at + 1]);
      if (shape && sources.some(({ position, range }) => gapTo(shape.bounds, 0, position) < range))
        this.#baked.add(this.#add(view.node, shape));
    }
    for (const [index, entity] of view.entities) this.#addEntity(level, index, entity);
  }

  /** Call it once the view has been culled for a camera. */
  update(): void {
    for (let i = 0; i < this.#doors.length; i++) this.#doors[i].follow();
  }

  /**
   * Says which meshes cast from a light.
   * @param isBaked Whether the baked light already has shadows from where it is.
   */
  filterFor({ position }: LevelLight, isBaked: boolean): (mesh: Mesh) => boolean {
    return (mesh) =>
      !(isBaked && this.#baked.has(mesh)) &&
      (this.#doorOf.get(mesh)?.casts(position, this.#view.eye) ?? true);
  }

  dispose(): void {
    this.#held.dispose();
  }

  #addEntity({ entities, models, portals }: Level, index: number, entity: BrushEntity): void {
    const asked = entityNumbers(entities[index], '_shadow').at(0) ?? 0;
    const { firstFace, faceCount } = models[entities[index].model!];
    const shape =
      asked >= 0 && !entity.node.disposed && this.#shapeOf(firstFace, firstFace + faceCount);
    if (!shape) return;
    const portal = portals.gates.find(({ doors }) => doors.includes(index))?.portals.at(0);
    const mesh = this.#add(entity.node, shape);
    if (asked > 0) this.#baked.add(mesh);
    if (portal === undefined) return;
    const door = new Door(entity, shape, portals.planes.subarray(portal * 4, portal * 4 + 4));
    mesh.setGeometry(this.#held.add(door.geometry));
    this.#doors.push(door);
    this.#doorOf.set(mesh, door);
  }

  /** Of the solid faces alone, since a volume cannot follow the holes of a cut-out. */
  #shapeOf(first: number, end: number): Geometry | undefined {
    const { shop } = this.#view;
    const { faces, materials } = shop.level;
    const solid: number[] = [];
    for (let face = first; face < end; face++)
      if (materials[faces.materials[face]].kind === 'solid') solid.push(face);
    return solid.length > 0 ? shop.geometryOf(LABEL, solid, ['position']) : undefined;
  }

  #add(parent: SceneNode, geometry: Geometry): Mesh {
    const options = { name: LABEL, geometry, material: this.#material, layers: this.#layers };
    const mesh = this.#held.add(createMesh(parent, options));
    setConcealed(mesh, true);
    return mesh;
  }
}

/** A door in a wall. Walls cast no volumes, so it must not cast where they would hide that. */
class Door {
  /** What is still in the doorway. */
  readonly geometry: Geometry;
  readonly #entity: BrushEntity;
  readonly #whole: Geometry;
  readonly #plane: Float32Array;
  readonly #offset = new Float32Array(3);
  readonly #followed = new Float32Array(3);
  readonly #changes = {};
  #isInWall = false;

  constructor(entity: BrushEntity, whole: Geometry, plane: Float32Array) {
    const { positions, indices } = whole;
    this.#entity = entity;
    this.#whole = whole;
    this.#plane = plane;
    const options = { label: LABEL, positions: positions.slice(), indices, dynamic: true };
    this.geometry = createGeometry(options);
  }

  follow(): void {
    const { node } = this.#entity;
    if (node.disposed) return;
    const offset = node.getPosition(this.#offset);
    const followed = this.#followed;
    if (offset[0] === followed[0] && offset[1] === followed[1] && offset[2] === followed[2]) return;
    followed.set(offset);
    const { bounds, positions } = this.#whole;
    const out = this.geometry.positions;
    this.#isInWall = false;
    for (let axis = 0; axis < 3; axis++) {
      const least = bounds[axis] - offset[axis];
      const most = bounds[axis + 3] - offset[axis];
      this.#isInWall ||= !(least <= bounds[axis + 3] && most >= bounds[axis]);
      if (this.#isInWall) return;
      for (let at = axis; at < out.length; at += 3)
        out[at] = Math.min(most, Math.max(least, positions[at]));
    }
    this.geometry.update(this.#changes);
  }

  /** From the far side its shadow would be the only dark patch behind a wall that stops all the light. */
  casts(light: ArrayLike<number>, eye: Float64Array): boolean {
    if (this.#isInWall || this.#entity.isShut(eye)) return false;
    const plane = this.#plane;
    let lightSide = plane[3];
    let eyeSide = plane[3] * eye[3];
    for (let axis = 0; axis < 3; axis++) {
      lightSide += plane[axis] * light[axis];
      eyeSide += plane[axis] * eye[axis];
    }
    return lightSide * eyeSide >= 0;
  }
}

/** The distance from a point to the box at `at`. */
export function gapTo(boxes: ArrayLike<number>, at: number, point: ArrayLike<number>): number {
  const gap = (axis: number): number =>
    Math.max(0, boxes[at + axis] - point[axis], point[axis] - boxes[at + 3 + axis]);
  return Math.hypot(gap(0), gap(1), gap(2));
}
