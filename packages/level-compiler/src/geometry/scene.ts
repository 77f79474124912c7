import type { Warning } from '@zfx/core';
import { entityClass, entityNumbers, entityOrigin, entityValue } from '@zfx/level';
import type { FreePolygon, LevelDocument, LevelEntity, MapPoint, PlacedEntity } from '@zfx/level';
import {
  brushShape,
  emptyBox,
  growBox,
  isVolume,
  MAX_COORDINATE,
  tessellatePatch,
  triangulatePolygons,
  type Box,
  type Material,
  type Triangles,
} from '@zfx/level/geometry';
import { exportedEntities, isOrigin, reportTo } from '@zfx/level/internal';
import { createBrushCheck } from './brush-check.js';
import type { FaceSource } from './faces.js';
import { centreOf } from './polygons.js';
import { createSolid, type Looks, type Solid, type Traits } from './solid.js';
import type { Steps } from './steps.js';

/** Classes whose shapes become part of the world, and which are then no entities any more. */
const WORLD = /^(?:worldspawn|func_group|func_detail(?:_\w+)?)$/;
const PASSABLE = /^func_(?:(?:detail_)?illusionary|water)$/;

/** Degrees, for `_phong` with no `_phong_angle`: all but right angles. */
const DEFAULT_SMOOTHING = 89;

/** A surface of no solid: a patch or a free polygon. */
export interface Sheet extends Triangles {
  readonly material: Material;
  readonly source: FaceSource;
  readonly gridWidth: number;
  readonly blocks: boolean;
  /** A polygon of the world that is in no mesh. */
  readonly isWall: boolean;
  readonly sector: string | undefined;
}

export interface Model {
  /** Its index among the scene's entities. */
  readonly entity: number;
  readonly classname: string;
  solids: Solid[];
  readonly sheets: Sheet[];
}

/** Where an entity with no shape stands. */
export interface Occupant {
  readonly point: MapPoint;
  readonly classname: string;
  readonly sector: string | undefined;
  readonly line: number | undefined;
}

/** A document sorted out for compiling, in map space. */
export interface Scene {
  readonly document: LevelDocument;
  readonly looks: Looks;
  readonly entities: PlacedEntity[];
  /** The world comes first. */
  readonly models: Model[];
  readonly occupants: Occupant[];
  readonly warnings: Warning[];
}

export function* gatherScene(document: LevelDocument, looks: Looks): Steps<Scene> {
  const sources = exportedEntities(document);
  const worldspawn = sources.find((entity) => entityClass(entity) === 'worldspawn');
  const world: Model = { entity: 0, classname: 'worldspawn', solids: [], sheets: [] };
  const scene: Scene = {
    document,
    looks,
    entities: [
      { properties: worldspawn ? keysOf(worldspawn) : [['classname', 'worldspawn']], model: 0 },
    ],
    models: [world],
    occupants: [],
    warnings: [],
  };
  const total = sources.reduce((sum, { brushes }) => sum + brushes.length, 0);
  const checkWorld = createBrushCheck();
  const needless = new Set<Solid>();
  let done = 0;

  for (const source of sources) {
    const classname = entityClass(source);
    const isWorld = WORLD.test(classname);
    const model = isWorld
      ? world
      : { entity: scene.entities.length, classname, solids: [], sheets: [] };
    const traits = traitsOf(source, classname);
    const check = isWorld ? checkWorld : createBrushCheck();
    let pivot: MapPoint | undefined;
    for (const brush of source.brushes) {
      if (++done % 64 === 0 || brush.faces.length > 64) yield done / total;
      const report = reportTo(scene.warnings, document, brush);
      const shape = brushShape(brush, report);
      if (!shape) continue;
      if (brush.faces.every(isOrigin)) {
        if (isWorld) report('compile/stray-origin', 'the world has no origin brush; it is skipped');
        else pivot = centreOf(shape.box);
        continue;
      }
      const solid = createSolid(brush, shape, traits, looks, done);
      const twin = check(solid, report);
      if (twin) needless.add(twin);
      model.solids.push(solid);
    }
    if (!traits.isTrigger) addSheets(scene, model, source, traits);
    if (!isWorld) addEntity(scene, model, source, pivot);
  }
  for (const model of scene.models) model.solids = model.solids.filter((s) => !needless.has(s));
  return scene;
}

export function boxOfModel({ solids, sheets }: Model): Box {
  const box = emptyBox();
  for (const solid of solids) growBox(box, solid.box);
  for (const sheet of sheets) growBox(box, sheet.positions);
  return box;
}

function keysOf({ properties }: LevelEntity): PlacedEntity['properties'] {
  return properties.map(([key, value]) => [key, value]);
}

function traitsOf(entity: LevelEntity, classname: string): Traits {
  const number = (key: string): number => entityNumbers(entity, key)[0] ?? 0;
  const isPlain = /^(?:worldspawn|func_group|func_detail)$/.test(classname);
  const twoSided = number('_mirrorinside') !== 0;
  const isOpen = twoSided || /^func_detail_(?:illusionary|fence)$/.test(classname);
  const angle = number('_phong_angle');
  const settings = entity.properties.filter(([key]) => /^_(?!tb_)/.test(key));
  return {
    entity,
    settings: classname === 'worldspawn' || settings.length === 0 ? '' : JSON.stringify(settings),
    structural: classname === 'worldspawn' || classname === 'func_group',
    blocks: !PASSABLE.test(classname),
    isTrigger: isVolume(classname),
    buries: isOpen ? 'never' : isPlain ? 'always' : 'whole',
    twoSided,
    smoothing: angle > 0 ? angle : number('_phong') ? DEFAULT_SMOOTHING : 0,
  };
}

function addSheets(scene: Scene, model: Model, source: LevelEntity, traits: Traits): void {
  const { document, warnings, looks } = scene;
  let origin: FaceSource = { entity: source };
  const add = (
    mesh: Triangles,
    material: Material,
    rest: Pick<Sheet, 'gridWidth' | 'isWall' | 'sector'>,
  ): void => {
    const blocks = traits.blocks && (material.fill === 'solid' || material.fill === 'clip');
    model.sheets.push({ ...mesh, material, blocks, source: { ...origin }, ...rest });
  };
  for (const patch of source.patches) {
    const grid = tessellatePatch(patch, reportTo(warnings, document, patch));
    if (!grid) continue;
    add(grid, looks.materialOf(patch), {
      gridWidth: grid.width,
      isWall: false,
      sector: patch.sector ?? source.sector,
    });
  }
  const addPolygons = (
    polygons: readonly FreePolygon[],
    smoothing: number | undefined,
    isWall: boolean,
    sector: string | undefined,
  ): void => {
    const meshes = triangulatePolygons(polygons, smoothing, (polygon) =>
      reportTo(warnings, document, polygon),
    );
    polygons.forEach((polygon, i) => {
      const mesh = meshes[i];
      if (!mesh) return;
      add(mesh, looks.materialOf(polygon), {
        gridWidth: 0,
        isWall,
        sector: polygon.sector ?? sector,
      });
    });
  };
  if (source.polygons) addPolygons(source.polygons, 0, traits.structural, source.sector);
  for (const mesh of source.meshes ?? []) {
    origin = { entity: source, mesh };
    addPolygons(mesh.polygons, mesh.smoothing, false, mesh.sector ?? source.sector);
  }
}

function addEntity(scene: Scene, model: Model, source: LevelEntity, pivot?: MapPoint): void {
  const placed: PlacedEntity = { properties: keysOf(source) };
  scene.entities.push(placed);
  if (pivot) {
    placed.properties = placed.properties.filter(([key]) => key !== 'origin');
    placed.properties.push(['origin', pivot.join(' ')]);
  }
  if (model.solids.length + model.sheets.length > 0) {
    placed.model = scene.models.push(model) - 1;
  } else if (source.brushes.length === 0 && entityValue(source, 'origin') !== undefined) {
    const point = entityOrigin(source);
    const { classname } = model;
    if (point.every((value) => Math.abs(value) <= MAX_COORDINATE)) {
      scene.occupants.push({ point, classname, sector: source.sector, line: source.line });
    } else {
      const message = `the ${classname || 'entity'} is more than ${MAX_COORDINATE} units away`;
      reportTo(scene.warnings, scene.document, source)('compile/far-entity', message);
    }
  }
}
