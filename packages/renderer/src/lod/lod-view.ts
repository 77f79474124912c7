import { boxIndex, RECORD_SIZE } from '../scene/layout.js';
import type { Mesh } from '../scene/mesh.js';
import type { Camera } from '../views/camera.js';

/** How far off, and how large, one mesh after another is to a camera. */
export class LodView {
  /** Metres to the origin of the mesh that was measured last. */
  distance = 0.5;
  /** That mesh's own units that a CSS pixel covers, where its box is nearest. */
  unitsPerPixel = 0.5;
  readonly #eye = new Float64Array(3);
  /** Metres that a CSS pixel covers: this much, and `#pixelPerMetre` for its distance. */
  #pixel = 0.5;
  #pixelPerMetre = 0.5;

  look(camera: Camera): void {
    const { position, projection, viewport, pixelRatio } = camera.viewpoint;
    const pixel = (2 * pixelRatio) / (Math.abs(projection[5]) * viewport[3]);
    this.#eye.set(position);
    this.#pixel = projection[15] === 0 ? 0 : pixel;
    this.#pixelPerMetre = pixel - this.#pixel;
    camera.scene.settle();
  }

  measure({ slot, store }: Mesh): void {
    const eye = this.#eye;
    const records = store.records.array;
    const boxes = store.boxes.array;
    let toOrigin = 0;
    let toBox = 0;
    let scale = 0;
    for (let axis = 0, record = slot * RECORD_SIZE, box = boxIndex(slot); axis < 3; axis++) {
      const at = record + axis;
      toOrigin += (records[record + axis * 4 + 3] - eye[axis]) ** 2;
      const gap = Math.abs(boxes[box + axis * 4] - eye[axis]) - boxes[box + axis * 4 + 12];
      if (gap > 0) toBox += gap * gap;
      scale = Math.max(scale, records[at] ** 2 + records[at + 4] ** 2 + records[at + 8] ** 2);
    }
    this.distance = Math.sqrt(toOrigin);
    this.unitsPerPixel = (this.#pixel + this.#pixelPerMetre * Math.sqrt(toBox)) / Math.sqrt(scale);
  }
}
