import { ZfxError } from '@zfx/core';
import type { LevelDocument, MapPoint } from '../document.js';
import { entityClass, entityOrigin, entityValue, worldspawn } from '../entities.js';
import { MAX_COORDINATE } from '../geometry/brush.js';
import type { PlacedEntity } from '../level.js';
import { readMap } from '../map/parse.js';
import { isPassable, isVolume } from '../parts.js';
import { causeOf } from '../textures/cause.js';
import type { Lump } from './file.js';

/** What its entity makes of a model. */
export interface ModelRole {
  /** Compilers store the shape of an entity that turns around zero. This puts it back. */
  readonly origin: MapPoint;
  readonly kind: 'body' | 'passable' | 'trigger';
}

export interface BspEntities {
  /** With no shapes. */
  readonly document: LevelDocument;
  readonly entities: PlacedEntity[];
  /** One to a model. */
  readonly roles: ModelRole[];
}

export function readEntities(text: Lump, models: Lump): BspEntities {
  const { file } = text;
  if (models.count === 0) throw file.damaged('no-world', 0, 'it has no models, so no world');
  const document = parseEntities(text);
  const world = worldspawn(document);
  const entities: PlacedEntity[] = [
    { properties: world?.properties ?? [['classname', 'worldspawn']], model: 0 },
  ];
  const roles = new Map<number, ModelRole>();
  for (const entity of document.entities) {
    if (entity === world) continue;
    const placed: PlacedEntity = { properties: entity.properties };
    entities.push(placed);
    const reference = /^\*(\d+)$/.exec(entityValue(entity, 'model')?.trim() ?? '');
    const model = Number(reference?.[1] ?? 0);
    if (model >= models.count) {
      const cause = `entity ${entities.length - 1} names model ${model} of ${models.count}`;
      file.warn('bad-model', `${cause}; it is left without a shape`, text.start);
    } else if (model > 0) {
      placed.model = model;
      const name = entityClass(entity);
      const kind = isVolume(name) ? 'trigger' : isPassable(name) ? 'passable' : 'body';
      const origin = entityOrigin(entity);
      if (origin.some((value) => Math.abs(value) > MAX_COORDINATE)) origin.fill(0);
      if (!roles.has(model)) roles.set(model, { origin, kind });
    }
  }
  const plain: ModelRole = { origin: [0, 0, 0], kind: 'body' };
  return {
    document,
    entities,
    roles: Array.from({ length: models.count }, (_, model) => roles.get(model) ?? plain),
  };
}

function parseEntities({ file, bytes, start }: Lump): LevelDocument {
  const end = bytes.indexOf(0);
  try {
    const { document } = readMap(end < 0 ? bytes : bytes.subarray(0, end));
    return { entities: document.entities, file: file.name };
  } catch (error) {
    if (!(error instanceof ZfxError)) throw error;
    let byte = 0;
    for (let line = 1; line < (error.line ?? 1); line++) byte = bytes.indexOf(0x0a, byte) + 1;
    throw file.damaged('bad-entities', start + byte, `in its entities, ${causeOf(error)}`);
  }
}
