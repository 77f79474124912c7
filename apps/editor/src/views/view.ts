import type { Id } from '../model/types.js';
import { ViewCamera } from './camera.js';
import type { Picker } from './contents/picker.js';
import type { Hit, PickOptions, Rectangle, View, ViewId } from './types.js';

export const VIEW_IDS: readonly ViewId[] = ['perspective', 'top', 'front', 'side'];

/** A camera that can also tell what it sees. */
export class EditorView extends ViewCamera implements View {
  readonly #picker: Picker;

  constructor(id: ViewId, picker: Picker) {
    super(id);
    this.#picker = picker;
  }

  pick(x: number, y: number, options: PickOptions = {}): Hit | undefined {
    return this.#picker.pick(this, x, y, options, 1)[0];
  }

  pickAll(x: number, y: number, options: PickOptions = {}): Hit[] {
    return this.#picker.pick(this, x, y, options, Infinity);
  }

  pickRectangle(area: Rectangle, options: PickOptions & { touching?: boolean } = {}): Id[] {
    return this.#picker.pickRectangle(this, area, options);
  }
}
