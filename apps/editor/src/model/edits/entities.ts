import { entityClass, entityNumbers, entityValue, type LevelEntity } from '@zfx/level';
import type { EntityCommands } from '../commands.js';
import { nameOf } from '../definitions.js';
import type { DocumentDraft } from '../draft.js';
import { createEntity, freeName, isFolder, numberText, withKeys } from '../keys.js';
import { entityBox } from '../nodes.js';
import { linkFinder } from '../reports/links.js';
import { after, type Context } from '../store.js';
import type { Id } from '../types.js';
import { conversionCommands } from './convert.js';
import { checkKey, newClass, setChecked } from './key-checks.js';
import { finite, refuse } from './subjects.js';

export function entityCommands(context: Context): EntityCommands {
  const { workspace, index, store, definitions } = context;
  const selectedIds = (): Id[] => store.selectedEntities.peek().map(({ id }) => id);

  const change = (
    label: string,
    ids: readonly Id[] | undefined,
    next: (entity: LevelEntity) => LevelEntity,
  ): boolean =>
    workspace.edit(label, (draft) => {
      for (const id of ids ?? selectedIds()) draft.set(id, next(draft.entity(id).node));
    });

  function link(draft: DocumentDraft, from: Id, to: Id, key: string, given: string[]): void {
    if (from === to) refuse('An entity cannot be linked to itself.');
    const [source, target] = [draft.entity(from), draft.entity(to)];
    if (isFolder(source.role) || isFolder(target.role)) refuse('Only entities can be linked.');
    checkKey(key);
    let name = nameOf(target.node) && entityValue(target.node, 'targetname')!;
    if (!name) {
      const taken = index.document.entities.flatMap((entity) => [
        nameOf(entity),
        ...definitions.targetsOf(entity).map(([, each]) => each),
      ]);
      // A source has one target name, so a second target shares that of the first.
      const shared = entityValue(source.node, key)?.trim();
      const stem = entityClass(target.node).replace(/^(?:func|info|trigger|target|misc)_/, '');
      name = shared || freeName(`${stem || 'entity'}1`, [...taken, ...given]);
      given.push(name);
      draft.set(to, withKeys(target.node, { targetname: name }));
    }
    draft.set(from, withKeys(source.node, { [key]: name }));
  }

  return {
    ...conversionCommands(context),
    links: after(workspace.settled, linkFinder(context)),
    entityBox,
    addEntity: (classname, origin, keys = {}) =>
      workspace.edit(`Add ${classname.replace(/\*$/, '')}`, (draft) => {
        finite(...origin);
        const name = newClass(classname);
        if (definitions.of(name)?.shape === 'brush') {
          refuse(`A ${name} is made of brushes: select some, and convert them.`);
        }
        const entity = createEntity(name, { origin: numberText(...origin) });
        draft.select([draft.add('entity', setChecked(definitions, entity, keys))]);
      }),
    setKey: (key, value, ids) =>
      change(value === undefined ? `Remove ${key}` : `Set ${key}`, ids, (entity) =>
        setChecked(definitions, entity, { [key]: value }),
      ),
    renameKey: (from, to, ids) =>
      change(`Rename ${from}`, ids, (entity) => {
        const value = entityValue(entity, from);
        if (value === undefined || from === to) return entity;
        if (from === 'classname') refuse('An entity needs its classname.');
        checkKey(from);
        if (entityValue(entity, to) !== undefined) refuse(`It has a key "${to}" already.`);
        setChecked(definitions, entity, { [to]: value });
        const renamed: LevelEntity = {
          ...entity,
          properties: entity.properties.map((pair) => (pair[0] === from ? [to, pair[1]] : pair)),
        };
        if (!entity.comments) return renamed;
        const comments = entity.comments.map((it) => (it.key === from ? { ...it, key: to } : it));
        return { ...renamed, comments };
      }),
    setFlag: (bit, on, ids) =>
      change('Set a flag', ids, (entity) => {
        const [old = 0] = entityNumbers(entity, 'spawnflags');
        const flags = (on ? old | bit : old & ~bit) >>> 0;
        if (flags === old) return entity;
        return withKeys(entity, { spawnflags: flags ? String(flags) : undefined });
      }),
    link: (from, to, key = 'target') =>
      workspace.edit('Link', (draft) => link(draft, from, to, key, [])),
    linkSelected: () =>
      workspace.edit('Link', (draft) => {
        const ids = selectedIds();
        if (ids.length < 2) refuse('Select what sets off, and then what it sets off.');
        const given: string[] = [];
        for (let i = 1; i < ids.length; i++) link(draft, ids[i - 1], ids[i], 'target', given);
      }),
  };
}
