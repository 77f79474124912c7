import type { MapPoint } from '@zfx/level';
import type { EntityDefinition } from '@zfx/world';
import type { Editor } from '../model/index.js';
import type { Parts } from '../ui/app.js';
import type { Point } from '../views/types.js';
import { need, needsOf } from './needs.js';
import type { Action } from './registry.js';

/** A definition for `light*` places a `light`. */
export function classnameOf({ name }: EntityDefinition): string {
  return name.replace(/\*$/, '');
}

/** A family such as `ammo_*` only takes in other games' classes, and is none itself. */
export function placeableClasses(editor: Editor): EntityDefinition[] {
  return editor.definitions
    .filter(({ name }) => name !== 'worldspawn' && !name.endsWith('_*'))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Places a point entity on the grid, with its box against the surface that `normal` is of. */
export function placeEntity(
  editor: Editor,
  classname: string,
  point: Point,
  normal: Point = [0, 0, 1],
): boolean {
  const { min, max } = editor.entityBox(classname);
  const step = editor.toggles.value.snap ? editor.grid.value : 1;
  const sizes = normal.map(Math.abs);
  const facing = sizes.indexOf(Math.max(...sizes));
  const origin = point.map((value, axis) =>
    axis === facing
      ? Math.round(value - (normal[axis] > 0 ? min : max)[axis])
      : Math.round(value / step) * step,
  );
  return editor.addEntity(classname, origin as MapPoint);
}

export function entityActions({ editor, tools, shell }: Parts): Action[] {
  const { shapes, anything } = needsOf(editor);
  const classes = placeableClasses(editor);
  const placing = (definition: EntityDefinition): Action => ({
    id: `entity.place.${classnameOf(definition)}`,
    title: `Place ${classnameOf(definition)}`,
    help: definition.description,
    run() {
      tools.entityClass.value = classnameOf(definition);
      editor.tool.value = 'entity';
    },
  });
  const making = (definition: EntityDefinition): Action => ({
    id: `entity.make.${classnameOf(definition)}`,
    title: `Make ${classnameOf(definition)}`,
    help: definition.description,
    lacks: shapes,
    run: () => editor.convertToEntity(classnameOf(definition)) && shell.show({ upper: 'object' }),
  });
  return [
    {
      id: 'entity.door',
      title: 'Make sliding door',
      help: 'Of the selected shapes. Its axis, distance and time are in the Object panel.',
      icon: 'door',
      lacks: shapes,
      run: () => editor.convertToDoor() && shell.show({ upper: 'object' }),
    },
    {
      id: 'entity.portal',
      title: 'Make portal',
      help: 'Of the selected polygons, or over the selected faces.',
      icon: 'portal',
      lacks: anything,
      run: () => editor.convertToPortal(),
    },
    {
      id: 'entity.custom',
      title: 'Make entity of another class…',
      help: 'For a class that the game does not define.',
      lacks: shapes,
      run: () => shell.name('Class of the entity', 'func_', (name) => editor.convertToEntity(name)),
    },
    {
      id: 'entity.world',
      title: 'Make structural',
      help: 'Hands the selected shapes back to the world.',
      lacks: shapes,
      run: () => editor.convertToWorld(),
    },
    {
      id: 'entity.link',
      title: 'Link selected entities',
      help: 'Each targets the one that was selected after it.',
      icon: 'link',
      keys: ['Shift+L'],
      lacks: need(() => editor.selectedEntities.value.length > 1, 'Select two entities or more.'),
      run: () => editor.linkSelected(),
    },
    ...classes.filter(({ shape }) => shape !== 'brush').map(placing),
    ...classes.filter(({ shape }) => shape !== 'point').map(making),
  ];
}
