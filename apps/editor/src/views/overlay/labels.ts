import { boxCentre } from '../../geometry/vectors.js';
import type { ViewCamera } from '../camera.js';
import type { Entry } from '../contents/contents.js';
import type { Picker } from '../contents/picker.js';

/** Map units to the pixel. Farther out, names would cover the level. */
const MAX_SCALE = { flat: 1.5, perspective: 2.5 } as const;
/** In each view. Each costs a ray in perspective. */
const MAX_LABELS = 16;
const LINE_HEIGHT = 17;

export interface Label {
  readonly entry: Entry;
  readonly x: number;
  readonly y: number;
}

/**
 * The entities that are near enough to be named, the nearest first.
 * @param namesSelected Names the selected ones wherever they are.
 */
export function nearLabels(view: ViewCamera, picker: Picker, namesSelected: boolean): Label[] {
  const isFlat = view.axis !== undefined;
  const limit = MAX_SCALE[isFlat ? 'flat' : 'perspective'];
  const isFarOut = isFlat && view.zoom > limit;
  const wanted: (Label & { rank: number })[] = [];
  for (const entry of picker.markers) {
    const { look, marker, shape } = entry;
    const isSelected = namesSelected && look === 'selected';
    const isShown = look === 'normal' || look === 'selected';
    // A light's icon says all that its class would.
    if (!isSelected && (!isShown || isFarOut || marker!.label === 'light')) continue;
    const scale = view.unitsPerPixel(marker!.origin);
    if (!isSelected && (scale > limit || view.depthOf(marker!.origin) < 0)) continue;

    const top = boxCentre(shape.box);
    const upward = isFlat ? view.up.indexOf(1) : 2;
    top[upward] = shape.box[upward + 3];
    const [x, y] = view.project(top) ?? [-1, -1];
    if (x < 0 || y < 0 || x > view.width || y > view.height) continue;
    wanted.push({ entry, x, y: y - 13, rank: isSelected ? 0 : scale });
  }
  return wanted.sort((a, b) => a.rank - b.rank).slice(0, MAX_LABELS);
}

/** Those of them that are in sight, as far as they do not overlap. */
export function legibleLabels(
  labels: readonly Label[],
  isSeen: (entry: Entry) => boolean,
  widthOf: (text: string) => number,
): Label[] {
  const placed: (Label & { half: number })[] = [];
  for (const { entry, x, y } of labels) {
    const half = widthOf(entry.marker!.label) / 2;
    const overlaps = (other: (typeof placed)[number]): boolean =>
      Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < LINE_HEIGHT;
    if (!placed.some(overlaps) && isSeen(entry)) placed.push({ entry, x, y, half });
  }
  return placed;
}
