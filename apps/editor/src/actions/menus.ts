import type { App } from '../ui/app.js';
import type { ViewsPointer } from '../views/types.js';
import { pasteFromMenu } from './clipboard.js';
import { classnameOf, placeableClasses, placeEntity } from './entity.js';
import { needsOf } from './needs.js';
import type { Action } from './registry.js';

export interface Submenu {
  readonly title: string;
  /** Asked for as it opens. */
  readonly entries: () => readonly MenuEntry[];
}

/** A command that exists only in one menu, such as a move to a certain layer. */
export type LocalAction = Omit<Action, 'id' | 'keys'>;

/** An action's id, `-` for a rule, or else a submenu or a local action. */
export type MenuEntry = string | Submenu | LocalAction;

function sub(title: string, entries: () => readonly MenuEntry[]): Submenu {
  return { title, entries };
}

/** Ids between spaces. One that ends in `*` stands for all that start so. */
function ids({ actions }: App, list: string): string[] {
  return list.split(/\s+/).flatMap((word) => {
    if (!word.endsWith('*')) return word;
    return actions.all.map(({ id }) => id).filter((id) => id.startsWith(word.slice(0, -1)));
  });
}

export function menuBar(app: App): Submenu[] {
  const menu = (title: string, ...parts: (string | Submenu)[]): Submenu =>
    sub(title, () =>
      parts.flatMap<MenuEntry>((part) => (typeof part === 'string' ? ids(app, part) : part)),
    );
  return [
    menu(
      'File',
      'file.new file.open file.openFolder file.arena.* file.recover - file.save file.saveAs -',
      'file.export.* - file.import* - prefab.*',
    ),
    menu(
      'Edit',
      'edit.undo edit.redo - edit.cut edit.copy* edit.paste* -',
      'edit.duplicate edit.delete edit.rename - group.*',
      ...destinations(app),
    ),
    menu('Select', 'select.* -', menu('Selection mode', 'mode.*'), '- hide.*'),
    menu('Tools', 'tool.*'),
    menu(
      'Shape',
      'transform.move transform.rotate transform.scale',
      menu('Nudge', 'nudge.*'),
      menu('Turn', 'turn.*'),
      menu('Mirror', 'flip.* - transform.mirror.*'),
      'transform.flipFaces transform.snap transform.round - brush.* - mesh.*',
    ),
    menu('Texture', 'uv.* - toggle.textureLock'),
    menu(
      'Entity',
      classMenu(app, 'Place', 'brush', (name) => `entity.place.${name}`),
      classMenu(app, 'Make', 'point', (name) => `entity.make.${name}`),
      '- entity.door entity.portal entity.custom entity.world - entity.link',
    ),
    menu(
      'Level',
      'play.start play.spawn',
      menu('Bots', 'play.bots.*'),
      '- compile.* - sector.* layer.add - level.settings',
    ),
    menu(
      'View',
      'view.* -',
      menu('Grid', 'grid.coarser grid.finer - grid.size.*'),
      'toggle.grid toggle.snap - toggle.lit toggle.cutaway toggle.wireframe toggle.vertices',
      'toggle.normals toggle.links toggle.labels toggle.inactiveSectors toggle.hiddenIn3d -',
      menu('Panels', 'panel.*'),
    ),
    menu('Help', 'help.*'),
  ];
}

/** The classes that are not of one shape, in a submenu for each first word. */
function classMenu(
  { editor }: App,
  title: string,
  except: 'point' | 'brush',
  entryFor: (classname: string, help: string) => MenuEntry,
): Submenu {
  return sub(title, () => {
    const families = new Map<string, MenuEntry[]>();
    for (const definition of placeableClasses(editor)) {
      if (definition.shape === except) continue;
      const name = classnameOf(definition);
      const [family] = name.split('_');
      families.set(family, [
        ...(families.get(family) ?? []),
        entryFor(name, definition.description),
      ]);
    }
    return [...families].map(([family, all]) => (all.length > 1 ? sub(family, () => all) : all[0]));
  });
}

function destinations({ editor }: App): Submenu[] {
  const lacks = needsOf(editor).objects;
  return [
    sub('Move to layer', () => [
      ...editor.layers.value.map(({ id, name }) => ({
        title: name,
        lacks,
        run: () => editor.moveInto(id),
      })),
      '-',
      'layer.add',
    ]),
    sub('Move to sector', () => [
      ...(editor.document.value.sectors ?? []).map(({ name }) => ({
        title: name,
        lacks,
        run: () => editor.moveToSector(name),
      })),
      { title: 'No sector', lacks, run: () => editor.moveToSector(undefined) },
    ]),
  ];
}

/** What applies to the selection, and to the place that was clicked, if it is in a view. */
export function contextMenu(app: App, pointer?: ViewsPointer): MenuEntry[] {
  const { editor, actions } = app;
  const usable = (list: string): string[] =>
    ids(app, list).filter((id) => id === '-' || !actions.get(id).lacks?.());
  const face = pointer?.hit?.face;
  const texture =
    face === undefined ? undefined : editor.faceOf({ id: pointer!.hit!.id, face })?.texture;
  const place = (title: string, help: string): LocalAction => ({
    title,
    help,
    run: () => placeEntity(editor, title, pointer!.point, pointer!.hit?.normal),
  });
  return [
    ...(pointer ? [classMenu(app, 'Place here', 'brush', place)] : []),
    ...(needsOf(editor).shapes()
      ? []
      : [classMenu(app, 'Make', 'point', (name) => `entity.make.${name}`)]),
    ...usable('entity.door entity.link - edit.cut edit.copy'),
    pointer
      ? { title: 'Paste here', run: () => pasteFromMenu(editor, pointer.point) }
      : 'edit.paste',
    ...usable('edit.duplicate edit.delete edit.rename - group.* prefab.add'),
    ...(editor.selection.value.objects.size > 0 ? destinations(app) : []),
    ...usable('- brush.extrude uv.fit hide.selected hide.others hide.none view.frame -'),
    ...(texture === undefined
      ? []
      : [{ title: `Use texture ${texture}`, run: () => (editor.texture.value = texture) }]),
  ];
}
