import type { Brush, TextureSize } from '@zfx/level';
import { entityClass } from '@zfx/level';
import { brushFill, createMaterialLookup, isPassable, isVolume } from '@zfx/level/geometry';
import type { Box } from '@zfx/level/geometry';
import { Refusal, setFaceMapping, shapeOf } from '../geometry/index.js';
import { boxCentre, snapPoint, type Point } from '../geometry/vectors.js';
import type { Bounds, Editor, Id } from '../model/index.js';
import type { Overlay, View } from '../views/types.js';

/** Texels. Images this wide are drawn at two texels to the unit, as the game's are. */
const FINE_TEXTURE = 192;

/** What a drag shows while it lasts. */
export interface Feedback {
  readout?: string | undefined;
  refusal?: string | undefined;
  /** Of something new: it is this that turns red, not what was selected before. */
  outline?: Box | undefined;
  draw?: ((overlay: Overlay, view: View) => void) | undefined;
}

export interface SelectedBrush {
  readonly id: Id;
  readonly brush: Brush;
}

/** What all the tools share. */
export class Kit {
  readonly editor: Editor;
  readonly textureSize: (name: string) => TextureSize;
  /** There is some while a drag lasts. */
  feedback: Feedback | undefined;
  readonly #materialOf = createMaterialLookup();
  #solids: { document: object; brushes: Brush[] } | undefined;
  #focus: Point = [0, 0, 0];

  constructor(editor: Editor, textureSize?: (name: string) => TextureSize | undefined) {
    this.editor = editor;
    this.textureSize = (name) => textureSize?.(name) ?? { width: 64, height: 64 };
  }

  /** Map units. With snapping off, drags still give whole numbers. */
  get step(): number {
    const grid = this.editor.grid.peek();
    return this.editor.toggles.peek().snap ? grid : Math.min(1, grid);
  }

  /** Where work was last done: it gives the coordinate that an orthographic view cannot. */
  get focus(): Point {
    const box = this.selectionBox();
    if (box) this.#focus = snapPoint(boxCentre(box), this.step);
    return this.#focus;
  }

  selectionBox(): Box | undefined {
    const bounds = this.editor.selectionBounds.value;
    return bounds && boxOf(bounds);
  }

  selectedBrushes(): SelectedBrush[] {
    return [...this.editor.selected.value].flatMap((id) => {
      const item = this.editor.item(id);
      return item?.kind === 'brush' && shapeOf(item.node) ? { id, brush: item.node } : [];
    });
  }

  /** The brushes that rooms are made of, hidden ones too: no doors, triggers or liquids. */
  solids(): readonly Brush[] {
    const document = this.editor.document.peek();
    if (this.#solids?.document !== document) {
      const brushes = document.entities.flatMap((entity) => {
        const name = entityClass(entity);
        if (isVolume(name) || isPassable(name) || name.startsWith('func_door')) return [];
        return entity.brushes.filter(
          (brush) => brushFill(brush, this.#materialOf) === 'solid' && shapeOf(brush),
        );
      });
      this.#solids = { document, brushes };
    }
    return this.#solids.brushes;
  }

  /** A new brush with each texture at the scale that suits it. */
  dressed(brush: Brush): Brush {
    const faces = brush.faces.map((face) => {
      const size = this.textureSize(face.texture);
      return size.width < FINE_TEXTURE ? face : setFaceMapping(face, { scale: [0.5, 0.5] }, size);
    });
    return { ...brush, faces };
  }

  say(text: string, kind: 'info' | 'refusal' = 'info'): void {
    this.editor.message.value = { kind, text };
  }
}

export function boxOf({ min, max }: Bounds): Box {
  return [...min, ...max];
}

/** What `make` gives, or its refusal. */
export function attempt<Result>(make: () => Result): Result | Refusal {
  try {
    return make();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
