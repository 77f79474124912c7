import type { LevelDocument, LevelEntity, MapPoint } from './document.js';
import type { Level } from './level.js';

/** An entity of a document or of a `Level`. */
export type HasProperties = Pick<LevelEntity, 'properties'>;

/** The value of a key. Of repeated keys the last counts, as it does in the games. */
export function entityValue(entity: HasProperties, key: string): string | undefined {
  return entity.properties.findLast((property) => property[0] === key)?.[1];
}

/** In lower case; empty if there is none. */
export function entityClass(entity: HasProperties): string {
  return entityValue(entity, 'classname')?.trim().toLowerCase() ?? '';
}

/** The numbers in a value; none if the key is missing or holds anything else. */
export function entityNumbers(entity: HasProperties, key: string): number[] {
  const words = entityValue(entity, key)?.match(/\S+/g) ?? [];
  const numbers = words.map(Number);
  return numbers.every(Number.isFinite) ? numbers : [];
}

/** As in the games, what is missing is zero. */
export function entityOrigin(entity: HasProperties): MapPoint {
  const [x = 0, y = 0, z = 0] = entityNumbers(entity, 'origin');
  return [x, y, z];
}

export function worldspawn(document: LevelDocument): LevelEntity | undefined {
  return document.entities.find((entity) => entityClass(entity) === 'worldspawn');
}

/** The entities that are part of the level: all but those in a layer omitted from export. */
export function exportedEntities(document: LevelDocument): LevelEntity[] {
  const isMarked = (entity: LevelEntity): boolean =>
    entityValue(entity, '_tb_layer_omit_from_export') === '1';
  if (!document.entities.some(isMarked)) return document.entities;

  const containers = new Map<string | undefined, LevelEntity>();
  for (const entity of document.entities) {
    const id = entityValue(entity, '_tb_id');
    if (id !== undefined) containers.set(id, entity);
  }
  // Worldspawn stands for the default layer, which holds whatever names no other.
  const defaultLayer = worldspawn(document);
  const children = new Map<LevelEntity | undefined, LevelEntity[]>();
  for (const entity of document.entities) {
    if (entityValue(entity, '_tb_type') === '_tb_layer') continue;
    const id = entityValue(entity, '_tb_group') ?? entityValue(entity, '_tb_layer');
    const parent = containers.get(id) ?? defaultLayer;
    const siblings = children.get(parent);
    if (siblings) siblings.push(entity);
    else children.set(parent, [entity]);
  }
  const omitted = new Set(document.entities.filter(isMarked));
  // A set's iterator also visits what is added on the way, each once, so cycles end.
  for (const parent of omitted) for (const child of children.get(parent) ?? []) omitted.add(child);
  return document.entities.filter((entity) => !omitted.has(entity));
}

export function isLevel(level: LevelDocument | Level): level is Level {
  return 'models' in level;
}

/** The entities that are part of a document or of a `Level`. */
export function entitiesOf(level: LevelDocument | Level): readonly HasProperties[] {
  return isLevel(level) ? level.entities : exportedEntities(level);
}
