// Points are in map space. Pixels are CSS pixels from the top left of one view.
import type { ReadonlySignal, Signal } from '@preact/signals';
import type { MapPoint } from '@zfx/level';
import type { Box } from '@zfx/level/geometry';
import type { Bounds, Id } from '../model/types.js';

export type Point = Readonly<MapPoint>;

/** A box, in either form. */
export type Extent = Readonly<Box> | Bounds;

/** `top` looks down Z, `front` looks along +Y, and `side` along -X. */
export type ViewId = 'perspective' | 'top' | 'front' | 'side';

export interface Ray {
  readonly origin: Point;
  /** Of length 1. */
  readonly direction: Point;
}

/** In any order of corners. */
export type Rectangle = readonly [x0: number, y0: number, x1: number, y1: number];

export type HitKind = 'brush' | 'patch' | 'polygon' | 'portal' | 'entity';

export interface Hit {
  /** `entity` is one with no shapes: a light, a spawn point, an item. */
  readonly kind: HitKind;
  /** Never a group's or a mesh's: `editor.pick(hit)` and `editor.targetOf` find those. */
  readonly id: Id;
  /** Of a brush: the index in `brush.faces`. */
  readonly face?: number;
  readonly point: MapPoint;
  /** Of the surface there, toward the viewer. */
  readonly normal: Point;
  readonly distance: number;
}

export interface PickOptions {
  /** Only hits that pass count. */
  readonly filter?: (kind: HitKind, id: Id) => boolean;
  /**
   * By default only what can be selected in the editor's mode is hit. With `true`, all that is
   * shown is, as when finding a floor to stand something on.
   */
  readonly anything?: boolean;
}

export interface View {
  readonly id: ViewId;
  /** The map axis that it looks along; undefined for the perspective view. */
  readonly axis: 0 | 1 | 2 | undefined;
  readonly width: number;
  readonly height: number;
  /** An orthographic view's eye is far outside the level, over the middle of the view. */
  readonly eye: Point;
  readonly forward: Point;
  readonly right: Point;
  readonly up: Point;
  ray(x: number, y: number): Ray;
  /** Undefined for a point behind the eye. */
  project(point: Point): [x: number, y: number] | undefined;
  /** For handles of a fixed size on the screen. */
  unitsPerPixel(at: Point): number;
  /**
   * What a click means. In perspective, the nearest surface that is drawn. Without, an outline
   * near the pointer, or else the object under it with the smallest outline.
   */
  pick(x: number, y: number, options?: PickOptions): Hit | undefined;
  /** All under the pointer, one hit for each object, in the order that `pick` prefers them. */
  pickAll(x: number, y: number, options?: PickOptions): Hit[];
  /** The ids of the editable shapes and point entities wholly inside; with `touching`, also of those partly inside. */
  pickRectangle(area: Rectangle, options?: PickOptions & { touching?: boolean }): Id[];
}

export interface OverlayStyle {
  /** A CSS colour; see `COLORS` in `./colors.js`. Default: the selection's. */
  readonly color?: string;
  /** Of lines, in pixels. Default 1.5. */
  readonly width?: number;
  readonly dashed?: boolean;
  /** A CSS colour for the inside of a polygon, a handle or a rectangle. */
  readonly fill?: string;
}

/** Draws over all else in one view, with no depth test. What lies behind the eye is cut off. */
export interface Overlay {
  line(from: Point, to: Point, style?: OverlayStyle): void;
  polyline(points: readonly Point[], style?: OverlayStyle): void;
  polygon(points: readonly Point[], style?: OverlayStyle): void;
  box(box: Extent, style?: OverlayStyle): void;
  /** A box's width, depth and height, written beside its edges. */
  sizes(box: Extent, style?: OverlayStyle): void;
  arrow(from: Point, to: Point, style?: OverlayStyle): void;
  circle(centre: Point, normal: Point, radius: number, style?: OverlayStyle): void;
  /** `size` is in pixels from side to side. Default: a square of 7. */
  handle(at: Point, style?: OverlayStyle & { size?: number; shape?: 'square' | 'round' }): void;
  /** Plain text on a dark plate, centred on the point and then moved by `offset` pixels. */
  label(
    at: Point,
    text: string,
    style?: OverlayStyle & { offset?: readonly [number, number] },
  ): void;
  /** In pixels. */
  rectangle(area: Rectangle, style?: OverlayStyle): void;
  /** Beside the pointer, if that is in this view: a drag's distance, or why it is refused. */
  readout(text: string, style?: OverlayStyle): void;
}

export interface ToolPointer {
  readonly view: View;
  readonly x: number;
  readonly y: number;
  readonly ray: Ray;
  readonly shift: boolean;
  /** Control, or Command. */
  readonly ctrl: boolean;
  readonly alt: boolean;
}

/** What follows the left button from the moment that it has moved a few pixels. */
export interface ToolDrag {
  /** At most once a frame, and again when a modifier key changes. Always in the view that it began in. */
  move(pointer: ToolPointer): void;
  end(pointer: ToolPointer): void;
  /** Escape, a right click, a change of tool, or the loss of the pointer. */
  cancel(): void;
}

/**
 * The left button is the tool's; the others and the wheel move the camera. A press ends as either
 * a `click` or a `drag`. The overlay is drawn anew after every call, and whenever a signal that
 * `draw` read has changed.
 */
export interface Tool {
  /** The pointer has moved with no button down; undefined when it has left the views. */
  hover?(pointer: ToolPointer | undefined): void;
  click?(pointer: ToolPointer): void;
  /** Follows the second `click` of a pair. */
  doubleClick?(pointer: ToolPointer): void;
  /** Is given where the button went down. Gives nothing if there is nothing to drag. */
  drag?(start: ToolPointer): ToolDrag | undefined;
  /** A right click that did not move the camera. With `true`, no menu is opened. */
  rightClick?(pointer: ToolPointer): boolean;
  /** With `true`, the camera ignores it. `steps` is above 0 away from the user. */
  wheel?(pointer: ToolPointer, steps: number): boolean;
  /** A key outside any text field, before the shortcuts. With `true`, they do not get it. */
  key?(event: KeyboardEvent, view: View): boolean;
  /** Once for each view that is shown. */
  draw?(overlay: Overlay, view: View): void;
  /** A CSS cursor, asked for after each event. */
  cursor?(): string | undefined;
  /** Whether the object under the pointer is outlined. Default `false`. */
  readonly highlightsHover?: boolean;
  /** Another tool has been chosen. */
  deactivate?(): void;
}

export interface ViewsPointer {
  readonly view: View;
  /** On the surface under it, if there is one; else on the view's own plane. */
  readonly point: Point;
  readonly hit: Hit | undefined;
}

/**
 * From `await createViews({ container, editor, textures, compiler, tool, backend?, onMenu? })`.
 * It fills `container` with its canvas, the splits and each view's title. `tool` is a signal of
 * the active `Tool`. `onMenu({ clientX, clientY, pointer })` hears of a right click that no tool took.
 *
 * Its own keys, by position: W, A, S, D, Q and E fly while the right button is held.
 */
export interface Views {
  readonly all: Readonly<Record<ViewId, View>>;
  /** The one that the pointer was last in. Nudges and turns go by its axes. */
  readonly active: ReadonlySignal<View>;
  /** The one that fills the container, if any. */
  readonly maximized: Signal<ViewId | undefined>;
  /** For a status bar. */
  readonly pointer: ReadonlySignal<ViewsPointer | undefined>;
  /** While the camera is being flown or a tool drags, shortcuts should keep still. */
  readonly busy: ReadonlySignal<boolean>;
  /** While it is `true`, nothing is drawn and no key is taken. */
  readonly paused: Signal<boolean>;
  readonly backend: 'webgl2' | 'webgpu';
  /** Brings a box into every view: by default the selection's, or with none the level's. */
  frame(box?: Extent): void;
  frameAll(): void;
  /** Of the perspective view. */
  viewpoint(): { position: MapPoint; forward: MapPoint };
  setViewpoint(position: Point, forward: Point): void;
  /** A point on the grid for something new: under the pointer, or else in the middle of the active view. */
  placement(): MapPoint;
  /** For a drop: what lies at a place in the window. */
  pointerAt(clientX: number, clientY: number): ViewsPointer | undefined;
  /** Resolves once all changes so far have been drawn. */
  drawn(): Promise<void>;
  /** The same, with the models and the baked light that are still being made ready. */
  settled(): Promise<void>;
  dispose(): void;
}
