import type { BrushFace, LevelDocument } from '../document.js';
import { entityValue, worldspawn } from '../entities.js';
import { planeFromPoints } from '../geometry/plane.js';
import { standardAxes } from '../geometry/projection.js';

/** TrenchBroom's names for the formats with standard faces, and for their twins with Valve's. */
const VALVE_FORMATS = new Map([
  ['Standard', 'Valve'],
  ['Quake2', 'Quake2 (Valve)'],
  ['Quake3 (legacy)', 'Quake3 (Valve)'],
  ['Quake3', 'Quake3 (Valve)'],
]);
const UP = { x: 0, y: 0, z: 1 };

/** If it has Valve 220 faces among standard ones, or under their header, all become Valve's. */
export function inOneDialect(document: LevelDocument): LevelDocument {
  const faces = document.entities.flatMap(({ brushes }) => brushes.flatMap((brush) => brush.faces));
  const has = (type: string): boolean => faces.some(({ projection }) => projection.type === type);
  const format = VALVE_FORMATS.get(document.format ?? '');
  if (!has('valve') || !(has('standard') || format)) return document;

  const world = worldspawn(document);
  const entities = document.entities.map((entity) => {
    const brushes = entity.brushes.map((brush) => ({ ...brush, faces: brush.faces.map(asValve) }));
    const isUnmarked = entity === world && entityValue(entity, 'mapversion') === undefined;
    const properties = [...entity.properties];
    if (isUnmarked) properties.push(['mapversion', '220']);
    return { ...entity, properties, brushes };
  });
  return { ...document, entities, ...(format && { format }) };
}

function asValve(face: BrushFace): BrushFace {
  const { projection, points } = face;
  if (projection.type !== 'standard') return face;
  const axes = standardAxes(projection, planeFromPoints(points) ?? UP);
  return { ...face, projection: { ...projection, type: 'valve', axes } };
}
