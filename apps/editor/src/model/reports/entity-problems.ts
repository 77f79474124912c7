import type { Brush, LevelEntity, MapPoint } from '@zfx/level';
import { entityClass, entityOrigin } from '@zfx/level';
import { shapeOf } from '../../geometry/index.js';
import { nameOf } from '../definitions.js';
import { plural } from '../edits/subjects.js';
import { hasShapes, isFolder, withKeys } from '../keys.js';
import { once, whileSame } from '../memory.js';
import type { Context } from '../store.js';
import type { Id } from '../types.js';
import { deletion, type Check, type Fix } from './notes.js';

/** Textures of brushes that a player can stand in. */
const NOT_SOLID = /^[*!]|water|slime|lava|fog|trigger|hint|skip|origin|nodrop|portal|ladder/i;

function holds(brush: Brush, [x, y, z]: MapPoint): boolean {
  const sides = shapeOf(brush)?.sides;
  return (
    !!sides?.every(({ plane }) => plane.x * x + plane.y * y + plane.z * z < plane.distance) &&
    !brush.faces.some(({ texture }) => NOT_SOLID.test(texture))
  );
}

const removal = (id: Id, key: string): Fix => [
  `Remove "${key}"`,
  (draft) => draft.set(id, withKeys(draft.entity(id).node, { [key]: undefined })),
];

export function entityProblems({ index, store, definitions }: Context): Check {
  const factsOf = once((entity: LevelEntity) => ({
    classname: entityClass(entity),
    definition: definitions.of(entityClass(entity)),
    name: nameOf(entity),
    targets: definitions.targetsOf(entity),
    faults: [...new Map(entity.properties)].flatMap(([key, value]) => {
      const fault = value.trim() && definitions.faultOf(entity, key, value);
      return fault ? [[key, fault]] : [];
    }),
  }));

  return ({ error, warning }) => {
    const entities = index.entities();
    const names = new Set<string>();
    const aimedAt = new Set<string>();
    for (const { node } of entities) {
      names.add(factsOf(node).name);
      for (const [, name] of factsOf(node).targets) aimedAt.add(name);
    }
    const unknown = new Map<string, Id[]>();
    for (const { id, node, role } of entities) {
      const { classname, definition, name, targets, faults } = factsOf(node);
      const say = (text: string): string => `${store.labelOf(id)}: ${text}.`;
      const toWorld: Fix = [
        'Hand its shapes to the world',
        (draft) => {
          for (const shape of index.childrenOf(id)) draft.moveTo(shape, index.folderOf(id));
          if (role === 'world') draft.remove(id);
        },
      ];
      if (role === 'world' && id !== index.outline.world) {
        warning('second-world', 'There is a second worldspawn.', index.childrenOf(id), toWorld);
      }
      if (role === 'group' && !hasShapes(node) && !index.outline.children.has(id)) {
        warning('empty-group', say('the group is empty'), [id], deletion(id));
      }
      if (isFolder(role)) continue;

      if (!classname) {
        error(
          'no-classname',
          say('it has no classname'),
          [id],
          hasShapes(node) ? toWorld : deletion(id),
        );
      } else if (!definition) {
        if (!unknown.get(classname)?.push(id)) unknown.set(classname, [id]);
      } else if (definition.shape === 'brush' && !hasShapes(node)) {
        error('no-shape', say('it has no brushes, and does nothing'), [id], deletion(id));
      } else if (definition.shape === 'point' && hasShapes(node)) {
        warning('stray-shape', say('it is a point, but has shapes'), [id], toWorld);
      }
      for (const [key, fault] of faults) {
        warning('bad-value', say(`"${key}" ${fault}`), [id], removal(id, key));
      }
      for (const [key, target] of targets) {
        if (names.has(target)) continue;
        warning('missing-target', say(`nothing is named "${target}"`), [id], removal(id, key));
      }
      if (role === 'door' && name && !aimedAt.has(name)) {
        const why = 'a door with a name waits to be set off, and nothing does so';
        warning('never-opens', say(why), [id], removal(id, 'targetname'));
      }
    }
    for (const [classname, ids] of unknown) {
      const count = plural(ids.length, 'entity', 'entities');
      warning('unknown-class', `The game does not know "${classname}": ${count}.`, ids);
    }
  };
}

export function spawnProblems({ index, store }: Context): Check {
  const survey = whileSame(
    () => index.keys,
    () => {
      const spawns = index.entities().filter(({ role }) => role === 'spawn');
      const origins = spawns.map(({ node }) => entityOrigin(node));
      const buriedIn = once(({ brushes }: LevelEntity) => {
        const buried: Id[] = [];
        for (const brush of brushes) {
          const box = shapeOf(brush)?.box;
          for (let i = 0; box && i < origins.length; i++) {
            const at = origins[i];
            const isNear = at[0] > box[0] && at[0] < box[3] && at[1] > box[1] && at[1] < box[4];
            if (isNear && holds(brush, at)) buried.push(spawns[i].id);
          }
        }
        return buried;
      });
      return { count: spawns.length, buriedIn };
    },
  );
  return ({ error, warning }) => {
    const { count, buriedIn } = survey();
    if (count === 0) {
      if (!index.document.entities.some(hasShapes)) return;
      return warning('no-spawn', 'There is no spawn point. Add an info_player_deathmatch.', []);
    }
    const walls = index.entities().filter(({ role }) => isFolder(role));
    for (const id of new Set(walls.flatMap(({ node }) => buriedIn(node)))) {
      error('buried-spawn', `${store.labelOf(id)}: it is inside a brush.`, [id]);
    }
  };
}
