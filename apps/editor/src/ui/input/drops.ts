import { placeEntity } from '../../actions/entity.js';
import type { ViewsPointer } from '../../views/types.js';
import type { App } from '../app.js';
import { isEditing } from './keyboard.js';

type Cargo = 'texture' | 'entity' | 'prefab';

const typeOf = (cargo: Cargo): string => `application/x-zfx-${cargo}`;

/** Props that let an element be dragged into a view. */
export function draggable(
  cargo: Cargo,
  name: string,
): { draggable: true; onDragStart: (event: DragEvent) => void } {
  return {
    draggable: true,
    onDragStart: ({ dataTransfer }) => dataTransfer?.setData(typeOf(cargo), name),
  };
}

/** Takes files anywhere on the page, and the panels' textures, entities and prefabs in the views. */
export function listenToDrops(app: App): void {
  const { editor, views, files, prefabs, textures, shell } = app;
  const unload: Record<Cargo, (name: string, pointer: ViewsPointer) => unknown> = {
    texture(name, { hit }) {
      if (!hit) return;
      if (hit.face === undefined) editor.pick({ id: hit.id });
      else editor.selectFaces([{ id: hit.id, face: hit.face }]);
      editor.applyTexture(name);
    },
    entity: (name, { point, hit }) => placeEntity(editor, name, point, hit?.normal),
    prefab: (name, { point }) => files.placePrefab(prefabs.find(name)?.text ?? '', point),
  };
  const cargoOf = ({ dataTransfer }: DragEvent): Cargo | undefined =>
    (Object.keys(unload) as Cargo[]).find((cargo) => dataTransfer?.types.includes(typeOf(cargo)));
  // A dragged thumbnail may come with a file of its own.
  const hasFiles = (event: DragEvent): boolean =>
    !cargoOf(event) && (event.dataTransfer?.types.includes('Files') ?? false);
  const cover = (isShown: boolean): void =>
    void document.body.classList.toggle('dropping', isShown);

  addEventListener('dragover', (event) => {
    if (hasFiles(event)) cover(isEditing(app));
    else if (!cargoOf(event) || !views.pointerAt(event.clientX, event.clientY)) return;
    event.preventDefault();
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? cover(false));
  addEventListener('drop', (event) => {
    cover(false);
    const cargo = cargoOf(event);
    if (!cargo && !hasFiles(event)) return;
    // Or the browser would leave the page to show the file.
    event.preventDefault();
    if (!isEditing(app)) return;
    const transfer = event.dataTransfer!;
    const pointer = views.pointerAt(event.clientX, event.clientY);
    if (cargo) {
      if (pointer) unload[cargo](transfer.getData(typeOf(cargo)), pointer);
      return;
    }
    const [entries, level] = [textures.entries.value, editor.document.value];
    shell.dropPoint = pointer?.point;
    void files.drop(transfer).then(() => {
      shell.dropPoint = undefined;
      const addedOnlyTextures =
        textures.entries.value !== entries && editor.document.value === level;
      if (addedOnlyTextures) shell.show({ lower: 'textures' });
    });
  });
}
