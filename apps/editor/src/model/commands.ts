import type { ReadonlySignal } from '@preact/signals';
import type { Brush, FreePolygon, LevelDocument, MapPoint, Portal, Sector } from '@zfx/level';
import type { PolygonMesh, SurfaceFlags } from '@zfx/level';
import type { Axis, Bounds, FaceRef, Id, SelectHow, SelectionMode } from './types.js';
import type { Store, VertexRef } from './types.js';

// Every edit acts on the selection unless it takes ids, and is one step of the history. One that
// returns false was refused: it changed nothing, and `message` says why. What is made is selected.

/** Choosing is no step of the history, but undo brings back what was chosen. Hiding is a step. */
export interface SelectCommands {
  setMode(mode: SelectionMode): void;
  /** Exactly these, if they are editable. */
  select(ids: Iterable<Id>, how?: SelectHow): void;
  /** What a click on this item takes in the current mode, if anything. */
  targetOf(id: Id): Id | undefined;
  /** A click, by the current mode; `undefined` is a click on nothing. */
  pick(hit: { id: Id; face?: number; point?: MapPoint } | undefined, how?: SelectHow): void;
  selectFaces(faces: Iterable<FaceRef>, how?: SelectHow): void;
  selectVertices(vertices: Iterable<VertexRef>, how?: SelectHow): void;
  /** By the mode, what is wholly inside (or `touching`). A view's depth is ±Infinity. */
  selectInBox(box: Bounds, how?: SelectHow, options?: { touching?: boolean }): void;
  /** By the mode, that whose corners all pass: for a rectangle in perspective. */
  selectWhere(isInside: (point: MapPoint) => boolean, how?: SelectHow): void;
  selectAll(): void;
  selectNone(): void;
  invertSelection(): void;
  /** All in the same entity, mesh or group; of faces, all of their brushes. */
  selectSiblings(): void;
  /** Faces in `face` mode, otherwise objects. */
  selectByTexture(texture: string): void;
  selectByClass(classname: string): void;
  /** Shows, and selects, whatever group or sector they are in: to jump to a problem. */
  reveal(ids: readonly Id[]): void;
  hideSelected(): boolean;
  hideUnselected(): boolean;
  invertHidden(): boolean;
  showAll(): boolean;
  setHidden(ids: readonly Id[], hidden: boolean): boolean;
}

/** These act on the selected vertices, if there are any. `centre` defaults to the selection's. */
export interface TransformCommands {
  move(offset: MapPoint): boolean;
  /** Counter-clockwise as seen from the axis's positive end. Quarter turns are exact. */
  rotate(axis: Axis, degrees: number, centre?: MapPoint): boolean;
  scale(factors: MapPoint, centre?: MapPoint): boolean;
  /** Moves and scales the selection to fill a box. */
  resize(bounds: Bounds): boolean;
  mirror(axis: Axis, centre?: MapPoint): boolean;
  /** Turns polygons, patches and portals to face the other way. */
  flipFaces(): boolean;
  /** Every vertex and origin, to the nearest multiple. Default: of the grid. */
  snapToGrid(size?: number): boolean;
}

export interface ObjectCommands {
  addBrushes(brushes: readonly Brush[], label?: string): boolean;
  /** Flat, of 3 corners or more, concave too. It gets the current texture and the active sector. */
  addPolygon(corners: readonly MapPoint[]): boolean;
  /** Ready-made polygons, loose or as a mesh of that name. */
  addPolygons(polygons: readonly FreePolygon[], meshName?: string): boolean;
  /** An imported model: triangles in engine space. `at` is where the middle of its base goes. */
  placeModel(model: ImportedModel, at: MapPoint): boolean;
  /** Vertices, if any are selected. */
  deleteSelection(): boolean;
  /** Default offset: one grid step along X and Y. */
  duplicate(offset?: MapPoint): boolean;
  /** @param options `take`: also from other meshes. Ask first, if `polygonsInMeshes()` is not 0. */
  groupToMesh(name?: string, options?: { take?: boolean }): boolean;
  polygonsInMeshes(): number;
  /** One mesh, of the faces of the selected brushes, takes their place. */
  brushesToMesh(): boolean;
  mergeMeshes(): boolean;
  setMesh(id: Id, settings: Partial<Pick<PolygonMesh, 'name' | 'smoothing'>>): boolean;
}

export interface ImportedModel {
  readonly name: string;
  readonly parts: readonly {
    readonly texture: string;
    /** Metres, Y up, three to a vertex. */
    readonly positions: ArrayLike<number>;
    readonly uvs?: ArrayLike<number> | undefined;
    /** Counter-clockwise. Without them, each three vertices are a triangle. */
    readonly indices?: ArrayLike<number> | undefined;
  }[];
  /** Degrees. Default 45. */
  readonly smoothing?: number;
}

export interface BrushCommands {
  /** Keeps what is behind the plane (`back`), before it, or both. Points as of a `BrushFace`. */
  clip(points: [MapPoint, MapPoint, MapPoint], keep: 'back' | 'front' | 'both'): boolean;
  /** Cuts the selected brushes out of the editable ones that they touch, and removes them. */
  subtract(): boolean;
  /** Into their convex hull. */
  mergeBrushes(): boolean;
  intersect(): boolean;
  /** Default: the grid's size. */
  hollow(thickness?: number): boolean;
  /** Along their normals. Default: the selected faces. */
  moveFaces(distance: number, faces?: readonly FaceRef[]): boolean;
  /** A new brush on each face. */
  extrude(distance: number, faces?: readonly FaceRef[]): boolean;
}

/** As the face inspector shows it: texels, map units to the texel, and degrees. */
export interface UvSettings {
  readonly offsetU: number;
  readonly offsetV: number;
  readonly scaleU: number;
  readonly scaleV: number;
  readonly rotation: number;
}

/** What the selected surfaces have in common. A value in which they differ is left out. */
export interface SurfaceSummary extends Partial<UvSettings>, Partial<SurfaceFlags> {
  readonly count: number;
  readonly texture?: string;
}

/** These act on the selected faces, or on all surfaces of the selected objects. */
export interface SurfaceCommands {
  readonly surfaces: ReadonlySignal<SurfaceSummary>;
  /** Each texture in use, with its number of surfaces. */
  readonly usedTextures: ReadonlySignal<ReadonlyMap<string, number>>;
  /** It also becomes the current texture, even with nothing selected. */
  applyTexture(texture: string): boolean;
  /** In the selection, or with none in all that can be edited. */
  replaceTexture(from: string, to: string): boolean;
  setUv(settings: Partial<UvSettings>): boolean;
  /** Relative: offsets and rotation are added, scales multiplied. */
  adjustUv(change: Partial<UvSettings>): boolean;
  resetUv(): boolean;
  /** Each surface by itself shows the texture so many times. Default once. */
  fitUv(repeat?: [u: number, v: number]): boolean;
  /** One projection along an axis, across the box of all the surfaces. */
  planarMap(
    axis: Axis,
    options?: { repeat?: [number, number]; offset?: [number, number] },
  ): boolean;
  setSurfaceFlags(flags: Partial<SurfaceFlags>): boolean;
  /** Texture, alignment and flags. Default: onto the selection. */
  copySurface(from: FaceRef, to?: readonly FaceRef[]): boolean;
}

export interface Link {
  readonly from: Id;
  readonly to: Id;
  /** An entity's key; `portal` from a door to a portal that it shuts; `pair` or `view` among portals. */
  readonly key: string;
}

/** Without `ids`, these act on `selectedEntities`. */
export interface EntityCommands {
  readonly links: ReadonlySignal<readonly Link[]>;
  addEntity(classname: string, origin: MapPoint, keys?: Readonly<Record<string, string>>): boolean;
  /** The box that stands for a point entity, about its origin. Rest it on a floor by `min`. */
  entityBox(classname: string): Bounds;
  /** `undefined` removes it. The value is checked against the key's definition. */
  setKey(key: string, value: string | undefined, ids?: readonly Id[]): boolean;
  renameKey(from: string, to: string, ids?: readonly Id[]): boolean;
  /** A bit of `spawnflags`. */
  setFlag(bit: number, on: boolean, ids?: readonly Id[]): boolean;
  /** Names the target if it has no name. Default key: `target`. */
  link(from: Id, to: Id, key?: string): boolean;
  /** From the first selected entity to the second, and so on. */
  linkSelected(): boolean;
  /** Makes one entity of the selected brushes, patches, polygons and meshes. */
  convertToEntity(classname: string, keys?: Readonly<Record<string, string>>): boolean;
  /** Hands the selected shapes back to the world. */
  convertToWorld(): boolean;
  /** Makes a sliding door, or sets the selected one. Default: up by its height, in a second. */
  convertToDoor(options?: Partial<DoorSettings>): boolean;
  doorSettings(id: Id): DoorSettings | undefined;
}

export interface DoorSettings {
  readonly axis: Axis;
  /** Map units, signed. */
  readonly distance: number;
  /** Seconds to open. */
  readonly time: number;
}

export interface SectorCommands {
  /** By name, what each owns: a group, mesh or entity as one if all of it is there. */
  sectorContents(): Map<string, Id[]>;
  /** It becomes the active one. Default name: a new one. */
  addSector(name?: string): boolean;
  /** With all that it owns. */
  removeSector(name: string): boolean;
  /** With all that it owns, as a sector of its own. The copies are selected. */
  duplicateSector(name: string, offset?: MapPoint): boolean;
  renameSector(name: string, to: string): boolean;
  setAmbient(name: string, ambient: Sector['ambient']): boolean;
  setActiveSector(name: string | undefined): void;
  moveToSector(name: string | undefined): boolean;
  /** Selected polygons become portals; selected brush faces get one over them. */
  convertToPortal(): boolean;
  addPortal(corners: readonly MapPoint[]): boolean;
  setPortal(id: Id, settings: Pick<Portal, 'mirror' | 'targets' | 'order'>): boolean;
}

export interface Layer {
  readonly id: Id;
  readonly name: string;
  readonly hidden: boolean;
  readonly locked: boolean;
  /** Left out of the compiled level. */
  readonly omitted: boolean;
}

/** Groups and layers are saved as TrenchBroom saves them. */
export interface GroupCommands {
  /** The default layer first. */
  readonly layers: ReadonlySignal<readonly Layer[]>;
  group(name?: string): boolean;
  /** Groups and meshes. */
  ungroup(): boolean;
  /** A group, layer or mesh; or an entity's `targetname`, with the keys that point to it. */
  rename(id: Id, name: string): boolean;
  enterGroup(id: Id): void;
  leaveGroup(): void;
  /** It becomes the current one. */
  addLayer(name?: string): boolean;
  /** What it holds goes to the default layer. */
  removeLayer(id: Id): boolean;
  setLayer(id: Id, settings: Partial<Omit<Layer, 'id' | 'name'>>): boolean;
  setCurrentLayer(id: Id): void;
  /** Into a layer or a group. */
  moveInto(id: Id): boolean;
}

export interface PasteOptions {
  /** Where the middle of its base goes, snapped. Default: where it was. */
  readonly at?: MapPoint;
  readonly offset?: MapPoint;
}

/** Clipboard and prefab text are both a `.zfxmap`, with that format's version. */
export interface ClipboardCommands {
  /** The selection as a level of its own, as for exporting a model. */
  extract(): LevelDocument | undefined;
  /** `map` is for TrenchBroom, and is refused for what that cannot hold. */
  copy(format?: 'zfxmap' | 'map'): string | undefined;
  cut(): string | undefined;
  /** Ours, a whole `.map`, or the bare brushes and entities that TrenchBroom copies. */
  paste(text: string | Uint8Array, options?: PasteOptions): boolean;
  /** Like `extract`, but with the middle of its base at the origin. */
  prefab(): LevelDocument | undefined;
  insert(document: LevelDocument, options?: PasteOptions): boolean;
}

export interface Statistics {
  readonly vertices: number;
  /** Three to a triangle. */
  readonly indices: number;
  /** Free ones, those of meshes, and the faces of brushes. */
  readonly polygons: number;
  readonly brushes: number;
  readonly patches: number;
  readonly meshes: number;
  readonly sectors: number;
  readonly portals: number;
  readonly lights: number;
  readonly spawnPoints: number;
  /** All but the world, layers, groups, lights and spawn points. */
  readonly entities: number;
  readonly textures: number;
}

export interface Problem {
  readonly code: string;
  readonly severity: 'error' | 'warning';
  readonly message: string;
  /** To jump to, with `reveal`. There may be none. */
  readonly ids: readonly Id[];
  readonly fix?: { readonly label: string; apply(): boolean };
}

/** Worked out when read, and not again during a drag. */
export interface Reports {
  readonly statistics: ReadonlySignal<Statistics>;
  readonly problems: ReadonlySignal<readonly Problem[]>;
}

export interface Editor
  extends
    Store,
    SelectCommands,
    TransformCommands,
    ObjectCommands,
    BrushCommands,
    SurfaceCommands,
    EntityCommands,
    SectorCommands,
    GroupCommands,
    ClipboardCommands,
    Reports {}
