import type { Entity } from './entity.js';

/** Links in a level. Past this, one name that thousands share would take minutes. */
const MAX_LINKS = 100_000;

/** Resolves each `target` and `killtarget`. As in Quake 3, letter case does not count. */
export function linkTargets(entities: readonly Entity[]): void {
  const byName = new Map<string, Entity[]>();
  for (const entity of entities) {
    const name = entity.text('targetname').toLowerCase();
    if (name && !byName.get(name)?.push(entity)) byName.set(name, [entity]);
  }
  let links = 0;
  const find = (entity: Entity, key: string): Entity[] => {
    const name = entity.text(key);
    const found = byName.get(name.toLowerCase()) ?? [];
    if (name && found.length === 0 && entity.kind?.keys?.[key]) {
      entity.warn('world/missing-target', `nothing is named "${name}", which is its ${key}`);
    }
    if (found.length > 0 && (links += found.length) > MAX_LINKS) {
      entity.warn('world/too-many-links', `the level has over ${MAX_LINKS}; its ${key} is ignored`);
      return [];
    }
    return found.filter(({ excluded }) => !excluded);
  };
  for (const entity of entities) {
    if (entity.excluded) continue;
    for (const target of find(entity, 'target')) {
      entity.targets.push(target);
      target.sources.push(entity);
    }
    for (const victim of find(entity, 'killtarget')) entity.victims.push(victim);
  }
}

/** Warns of relays that set each other off with no delay. */
export function reportRings(entities: readonly Entity[]): void {
  const left = new Set(entities.filter(({ behaviour }) => behaviour?.relays));
  // What is left after peeling off the loose ends, both ways, lies on a ring or between two.
  for (const [back, on] of [
    ['sources', 'targets'],
    ['targets', 'sources'],
  ] as const) {
    const counts = new Map([...left].map((it) => [it, it[back].filter((b) => left.has(b)).length]));
    const loose = [...left].filter((entity) => counts.get(entity) === 0);
    for (const entity of loose) {
      left.delete(entity);
      for (const next of entity[on]) {
        const count = counts.get(next) ?? 0;
        counts.set(next, count - 1);
        if (count === 1) loose.push(next);
      }
    }
  }
  for (const entity of left) {
    entity.warn('world/loop', 'it sets itself off again with no "delay"; the loop will be cut');
    const ring = [entity];
    for (const member of ring)
      for (const next of member.targets) if (left.delete(next)) ring.push(next);
  }
}
