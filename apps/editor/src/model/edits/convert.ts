import { entityNumbers, entityValue } from '@zfx/level';
import type { Box } from '@zfx/level/geometry';
import type { DoorSettings, EntityCommands } from '../commands.js';
import type { DocumentDraft } from '../draft.js';
import { createEntity, isFolder, numberText, withField, withKeys, type Keys } from '../keys.js';
import { isLeaf } from '../nodes.js';
import type { Context } from '../store.js';
import type { Axis, EntityItem, Id, Item } from '../types.js';
import { newClass, setChecked } from './key-checks.js';
import { AXIS_NAMES, facingOf } from './orient.js';
import { finite, refuse, some, wholeSelection } from './subjects.js';

type ConversionCommands = Pick<
  EntityCommands,
  'convertToEntity' | 'convertToWorld' | 'convertToDoor' | 'doorSettings'
>;

const DOOR_TIME = 1;

const lengthOf = (box: Box, axis: number): number => box[axis + 3] - box[axis];

export function conversionCommands(context: Context): ConversionCommands {
  const { workspace, index, definitions } = context;

  /** Meshes whole, and the shapes of selected entities and groups. */
  function shapes(): Item[] {
    const all = index.itemsOf(index.expand(wholeSelection(context)));
    const ids = all.filter(({ owner }) => owner).map(({ id }) => id);
    return some(index.outermost(new Set(ids)), 'Select brushes, polygons or meshes first.');
  }

  /** The brush entity that the selection is all of. */
  function wholeEntity(): EntityItem | undefined {
    const [item, other] = index.outermost(wholeSelection(context));
    const isOne = !other && item?.kind === 'entity' && !isFolder(item.role) && !isLeaf(item);
    return isOne ? item : undefined;
  }

  function convert(draft: DocumentDraft, classname: string, keys: Keys): Id {
    const name = newClass(classname);
    if (definitions.of(name)?.shape === 'point') refuse(`A ${name} is a point, and has no shape.`);
    const whole = wholeEntity();
    if (whole) {
      draft.set(whole.id, setChecked(definitions, whole.node, { ...keys, classname: name }));
      return whole.id;
    }
    const parts = shapes();
    const [sector, ...others] = new Set(parts.map(({ id }) => index.sectorOf(id)));
    const bare = setChecked(definitions, createEntity(name), keys);
    const entity = withField(bare, 'sector', others.length === 0 ? sector : undefined);
    const id = draft.add('entity', entity, index.folderOf(parts[0].id));
    for (const part of parts) draft.moveTo(part.id, id);
    draft.select([id]);
    return id;
  }

  function doorSettings(id: Id): DoorSettings | undefined {
    const item = index.get(id);
    if (item?.kind !== 'entity' || item.role !== 'door') return undefined;
    const { node } = item;
    const number = (key: string): number =>
      entityNumbers(node, key)[0] ?? Number(definitions.keyOf(node, key)?.default ?? 0);
    const way = facingOf(node);
    const sizes = way.map(Math.abs);
    const stated = AXIS_NAMES.indexOf(entityValue(node, 'axis')?.toLowerCase() ?? '');
    const axis = (stated >= 0 ? stated : sizes.indexOf(Math.max(...sizes))) as Axis;
    const far = number('distance') || lengthOf(index.boxOf([id]), axis) - number('lip');
    const distance = stated < 0 && way[axis] < 0 ? -far : far;
    // The speed is saved rounded, and the time must read as it was typed.
    const time = Number((Math.abs(distance) / number('speed')).toFixed(4));
    return { axis, distance, time: Number.isFinite(time) ? time : DOOR_TIME };
  }

  /** The door that all of the selection is part of. */
  function selectedDoor(): EntityItem | undefined {
    const owners = new Set(
      Array.from(workspace.state.selection.objects, (id) =>
        index.itemsOf([id, ...index.ancestorsOf(id)]).find(({ kind }) => kind === 'entity'),
      ),
    );
    const [owner] = owners as Set<EntityItem | undefined>;
    return owners.size === 1 && owner?.role === 'door' ? owner : undefined;
  }

  return {
    doorSettings,
    convertToEntity: (classname, keys = {}) =>
      workspace.edit(`Convert to ${classname}`, (draft) => void convert(draft, classname, keys)),
    convertToWorld: () =>
      workspace.edit('Convert to world', (draft) => {
        const parts = shapes();
        for (const { id, owner } of parts) {
          if (index.get(owner)!.kind === 'entity') draft.moveTo(id, index.folderOf(id));
        }
        if (draft.written.size === 0) refuse('That is part of the world already.');
        draft.select(parts.map(({ id }) => id));
      }),
    convertToDoor: (options = {}) =>
      workspace.edit(selectedDoor() ? 'Change a door' : 'Convert to a door', (draft) => {
        const door = selectedDoor();
        const old = door && doorSettings(door.id);
        const box = index.boxOf(door ? [door.id] : shapes().map(({ id }) => id));
        const longest = lengthOf(box, 0) >= lengthOf(box, 1) ? 0 : 1;
        const { axis = old?.axis ?? (lengthOf(box, 2) > 0 ? 2 : longest) } = options;
        const { distance = axis === old?.axis ? old.distance : lengthOf(box, axis) } = options;
        const { time = old?.time ?? DOOR_TIME } = options;
        finite(distance, time);
        if (distance === 0) refuse('A door must slide some distance.');
        if (time <= 0) refuse('A door needs some time to open.');
        const keys = {
          axis: AXIS_NAMES[axis],
          distance: numberText(distance),
          speed: numberText(Math.abs(distance) / time),
        };
        const id = door?.id ?? convert(draft, 'func_door', {});
        const bare = withKeys(draft.entity(id).node, { angle: undefined, angles: undefined });
        draft.set(id, setChecked(definitions, bare, keys));
      }),
  };
}
