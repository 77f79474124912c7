import { Contents, entityClass, MAP_UNITS_PER_METRE, toEngineSpace } from '@zfx/level';
import type { Brush, Level, LevelCollision, LevelDocument, LevelEntity } from '@zfx/level';
import type { LevelModel, MapPoint, PlacedEntity } from '@zfx/level';
import * as geometry from '@zfx/level/geometry';
import { CONTENTS_LAVA, CONTENTS_SLIME, isLadder, isOrigin } from '@zfx/level/internal';
import { bevelPlanes } from '@zfx/scene-management';

export type Shape = Pick<LevelModel, 'bounds' | 'collision'>;

/** What a world needs of a level. */
export interface Shapes {
  readonly file?: string | undefined;
  readonly entities: (PlacedEntity & { readonly line?: number | undefined })[];
  readonly models: readonly Shape[];
}

/** A document gives the entities and the collision that compiling it would, at once. */
export function shapesOf(level: Level | LevelDocument): Shapes {
  if ('models' in level) return level;
  const materialOf = geometry.createMaterialLookup();
  const models: Shape[] = [];
  const entities = geometry.numberedEntities(level).map((parts, index) => {
    const builder = new ShapeBuilder(materialOf);
    for (const part of parts) builder.add(part);
    const own = index > 0 ? parts[0] : parts.find((it) => entityClass(it) === 'worldspawn');
    const properties = [...(own?.properties ?? [['classname', 'worldspawn']])];
    if (builder.pivot && index > 0) properties.push(['origin', builder.pivot.join(' ')]);
    const model = index === 0 || !builder.isEmpty ? models.push(builder.finish()) - 1 : undefined;
    return { properties, model, line: own?.line };
  });
  return { file: level.file, entities, models };
}

class ShapeBuilder {
  /** The middle of an origin brush. */
  pivot: MapPoint | undefined;
  readonly #materialOf: geometry.MaterialOf;
  readonly #corners: number[] = [];
  readonly #contents: number[] = [];
  readonly #bounds: number[] = [];
  readonly #firstPlane = [0];
  readonly #planes: number[] = [];
  readonly #positions: number[] = [];
  readonly #indices: number[] = [];

  constructor(materialOf: geometry.MaterialOf) {
    this.#materialOf = materialOf;
  }

  get isEmpty(): boolean {
    return this.#corners.length === 0;
  }

  add(entity: LevelEntity): void {
    const name = entityClass(entity);
    for (const brush of entity.brushes) this.#addBrush(brush, name);
    if (geometry.isVolume(name)) return;
    for (const patch of entity.patches)
      this.#addSheet(patch, geometry.tessellatePatch(patch), name);
    for (const { polygons = [] } of [entity, ...(entity.meshes ?? [])]) {
      const meshes = geometry.triangulatePolygons(polygons, 0);
      polygons.forEach((polygon, i) => this.#addSheet(polygon, meshes[i], name));
    }
  }

  finish(): Shape {
    const box = geometry.boxAround(this.isEmpty ? [0, 0, 0] : this.#corners);
    const collision: LevelCollision = {
      brushes: {
        contents: new Uint8Array(this.#contents),
        bounds: new Float32Array(this.#bounds),
        firstPlane: new Uint32Array(this.#firstPlane),
        planes: new Float32Array(this.#planes),
      },
      positions: new Float32Array(this.#positions),
      indices: new Uint32Array(this.#indices),
    };
    return { bounds: { min: [box[0], box[1], box[2]], max: [box[3], box[4], box[5]] }, collision };
  }

  #addBrush(brush: Brush, name: string): void {
    const shape = geometry.brushShape(brush);
    if (!shape) return;
    if (brush.faces.every(isOrigin)) {
      const [x, y, z] = [0, 1, 2].map((i) => (shape.box[i] + shape.box[i + 3]) / 2);
      this.pivot = [x, y, z];
      return;
    }
    const box = geometry.boxAround(inEngineSpace(shape.box));
    this.#corners.push(...box);
    const contents = this.#contentsOf(brush, name);
    if (contents === 0) return;
    const planes = shape.sides.flatMap(({ plane: { x, y, z, distance } }) => {
      return [x, z, 0 - y, (0 - distance) / MAP_UNITS_PER_METRE];
    });
    const polygons = shape.sides.map(({ polygon }) => inEngineSpace(polygon));
    for (const value of [...planes, ...bevelPlanes(planes, polygons)]) this.#planes.push(value);
    this.#contents.push(contents);
    this.#bounds.push(...box);
    this.#firstPlane.push(this.#planes.length / 4);
  }

  #contentsOf(brush: Brush, name: string): number {
    if (geometry.isVolume(name)) return Contents.trigger;
    if (isLadder(brush)) return Contents.ladder;
    const fill = geometry.brushFill(brush, this.#materialOf);
    const materials = brush.faces.map(this.#materialOf);
    const { kind, texture } = materials.find((each) => each.kind) ?? materials[0];
    if (fill === 'liquid') {
      const flags = brush.faces.reduce((all, face) => all | (face.flags?.contents ?? 0), 0);
      const stuff = kind ?? texture;
      if (flags & CONTENTS_LAVA || stuff.includes('lava')) return Contents.lava;
      const isSlime = flags & CONTENTS_SLIME || stuff.includes('slime');
      return isSlime ? Contents.slime : Contents.water;
    }
    if (geometry.isPassable(name)) return 0;
    if (fill !== 'solid') return fill === 'clip' ? Contents.clip : 0;
    const isSky = kind === 'sky' && materials.every((each) => (each.kind ?? kind) === kind);
    return isSky ? Contents.sky : Contents.solid;
  }

  #addSheet(
    surface: { texture: string },
    mesh: geometry.Triangles | undefined,
    name: string,
  ): void {
    if (!mesh) return;
    const points = inEngineSpace(mesh.positions);
    this.#corners.push(...geometry.boxAround(points));
    const { fill } = this.#materialOf(surface);
    if (geometry.isPassable(name) || (fill !== 'solid' && fill !== 'clip')) return;
    for (const index of mesh.indices) this.#indices.push(this.#positions.length / 3 + index);
    for (const value of points) this.#positions.push(value);
  }
}

function inEngineSpace(triples: readonly number[]): number[] {
  const points: number[] = [];
  for (let i = 0; i < triples.length; i += 3) {
    points.push(...toEngineSpace([triples[i], triples[i + 1], triples[i + 2]]));
  }
  return points;
}
