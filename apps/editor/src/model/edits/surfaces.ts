import type { Brush, BrushFace, FreePolygon, Patch, SurfaceFlags } from '@zfx/level';
import { adjustFaceMapping, adjustPatchUvs, adjustPolygonUvs } from '../../geometry/index.js';
import { copyFaceStyle, faceCorners, faceMapping, facePlane } from '../../geometry/index.js';
import { fitFace, planarMapFace, planarMapPatch, planarMapPolygon } from '../../geometry/index.js';
import { resetFaceMapping, setFaceMapping, type FaceMapping } from '../../geometry/index.js';
import type { SurfaceCommands, SurfaceSummary, UvSettings } from '../commands.js';
import { withField } from '../keys.js';
import { toBox } from '../nodes.js';
import { textureCounter } from '../reports/statistics.js';
import { after, type Context } from '../store.js';
import type { FaceRef, Id, Item } from '../types.js';
import { fitPatch, fitPolygon, mapPolygon, PLAIN_UV, polygonUv } from './sheet-uvs.js';
import { finite, named, refuse, some } from './subjects.js';

/** A face whose normal has less than this along an axis is edge-on to it. */
const EDGE_ON = 1e-3;
const NO_FLAGS: SurfaceFlags = { contents: 0, surface: 0, value: 0 };

/** An object, and of a brush the faces that are meant; without them, all. */
type Subject = readonly [item: Item, faces?: ReadonlySet<number>];

/** A kind that is left out stays as it is. */
interface Painter {
  face(face: BrushFace, brush: Brush, at: number): BrushFace;
  polygon?(polygon: FreePolygon): FreePolygon;
  patch?(patch: Patch): Patch;
}

const toMapping = (uv: UvSettings): FaceMapping => ({
  offset: [uv.offsetU, uv.offsetV],
  scale: [uv.scaleU, uv.scaleV],
  rotation: uv.rotation,
});

/** Over `base`. A field that is there but undefined is not given. */
function given<T extends object>(base: T, change: Partial<T>): T {
  const entries = Object.entries(change).filter(([, value]) => value !== undefined);
  finite(...entries.map(([, value]) => value as number));
  return { ...base, ...Object.fromEntries(entries) };
}

export function surfaceCommands(context: Context): SurfaceCommands {
  const { workspace, index, store, sizeOf } = context;

  function subjectsOf(faces: readonly FaceRef[], objects: Iterable<Id> = []): Subject[] {
    const byBrush = new Map<Id, Set<number>>();
    for (const { id, face } of faces) byBrush.set(id, (byBrush.get(id) ?? new Set()).add(face));
    return [...index.itemsOf(byBrush.keys()), ...index.leavesOf(objects)]
      .filter(({ kind }) => kind !== 'entity' && kind !== 'portal')
      .map((item) => [item, byBrush.get(item.id)]);
  }
  const selected = ({ faces, objects } = workspace.state.selection): Subject[] =>
    subjectsOf(faces, objects);

  const paint = (label: string, make: () => Painter, subjects = selected()): boolean =>
    workspace.edit(label, (draft) => {
      some(subjects, 'Select faces, brushes or polygons first.');
      const painter = make();
      for (const [{ id, kind, node }, only] of subjects) {
        if (kind === 'polygon') draft.set(id, painter.polygon?.(node) ?? node);
        if (kind === 'patch') draft.set(id, painter.patch?.(node) ?? node);
        if (kind !== 'brush') continue;
        const faces = node.faces.map((face, i) =>
          (only?.has(i) ?? true) ? painter.face(face, node, i) : face,
        );
        if (faces.some((face, i) => face !== node.faces[i])) draft.set(id, { ...node, faces });
      }
    });

  function retexture(to: string, from?: string): Painter {
    const texture = named(to);
    const change = <T extends { texture: string }>(surface: T): T =>
      from === undefined || surface.texture.toLowerCase() === from.toLowerCase()
        ? withField(surface, 'texture', texture)
        : surface;
    return { face: change, polygon: change, patch: change };
  }

  function faceUv(face: BrushFace): UvSettings {
    const { offset, scale, rotation } = faceMapping(face, sizeOf(face.texture));
    return { offsetU: offset[0], offsetV: offset[1], scaleU: scale[0], scaleV: scale[1], rotation };
  }

  function summarize(subjects: readonly Subject[]): SurfaceSummary {
    const common = new Map<string, unknown>();
    let count = 0;
    const note = (texture: string, ...parts: object[]): void => {
      count++;
      for (const part of [{ texture }, ...parts]) {
        for (const [key, value] of Object.entries(part)) {
          common.set(key, !common.has(key) || common.get(key) === value ? value : undefined);
        }
      }
    };
    // Once the surfaces differ in all of the mapping, the rest need not be looked at.
    const isMixed = (): boolean =>
      common.has('rotation') && Object.keys(PLAIN_UV).every((key) => common.get(key) === undefined);
    for (const [{ kind, node }, only] of subjects) {
      if (kind === 'polygon') {
        note(node.texture, isMixed() ? {} : polygonUv(node, sizeOf(node.texture)));
      } else if (kind === 'patch') note(node.texture, node.flags);
      else if (kind === 'brush') {
        for (const face of node.faces.filter((_, i) => only?.has(i) ?? true)) {
          note(face.texture, face.flags ?? NO_FLAGS, isMixed() ? {} : faceUv(face));
        }
      }
    }
    return { count, ...Object.fromEntries([...common].filter(([, value]) => value !== undefined)) };
  }

  const countTextures = textureCounter();
  return {
    surfaces: after(workspace.settled, () => summarize(selected(store.selection.value))),
    usedTextures: after(workspace.settled, () => countTextures(index.document)),
    applyTexture(texture) {
      if (texture.trim()) store.texture.value = texture.trim();
      return selected().length === 0 || paint('Apply a texture', () => retexture(texture));
    },
    replaceTexture(from, to) {
      const everything = (): Subject[] =>
        subjectsOf([], index.outline.layers).filter(([{ id }]) => workspace.isEditable(id));
      const subjects = selected().length > 0 ? selected() : everything();
      return paint('Replace a texture', () => retexture(to, from), subjects);
    },
    setUv: (settings) =>
      paint('Align a texture', () => {
        if (selected().every(([{ kind }]) => kind === 'patch')) {
          refuse("A patch's texture can only be shifted, fitted or mapped along an axis.");
        }
        return {
          face: (face) =>
            setFaceMapping(face, toMapping(given(faceUv(face), settings)), sizeOf(face.texture)),
          polygon(polygon) {
            const size = sizeOf(polygon.texture);
            return mapPolygon(polygon, given(polygonUv(polygon, size), settings), size);
          },
        };
      }),
    adjustUv: (change) =>
      paint('Align a texture', () => {
        const uv = given(PLAIN_UV, change);
        if (uv.scaleU === 0 || uv.scaleV === 0) refuse('A texture cannot be scaled by zero.');
        const inImages = (texture: string): Parameters<typeof adjustPatchUvs>[1] => ({
          offset: [uv.offsetU / sizeOf(texture).width, uv.offsetV / sizeOf(texture).height],
          repeat: [1 / uv.scaleU, 1 / uv.scaleV],
          rotation: uv.rotation,
        });
        return {
          face: (face) => adjustFaceMapping(face, toMapping(uv), sizeOf(face.texture)),
          polygon: (polygon) => adjustPolygonUvs(polygon, inImages(polygon.texture)),
          patch: (patch) => adjustPatchUvs(patch, inImages(patch.texture)),
        };
      }),
    resetUv: () =>
      paint('Reset a texture', () => ({
        face: (face) => resetFaceMapping(face),
        polygon: (polygon) => mapPolygon(polygon, PLAIN_UV, sizeOf(polygon.texture)),
        patch: (patch) => fitPatch(patch, [1, 1]),
      })),
    fitUv: (repeat = [1, 1]) =>
      paint('Fit a texture', () => {
        finite(...repeat);
        return {
          face: (face, brush, i) =>
            faceCorners(brush, i).length ? fitFace(brush, i, sizeOf(face.texture), repeat) : face,
          polygon: (polygon) => fitPolygon(polygon, repeat, sizeOf(polygon.texture)),
          patch: (patch) => fitPatch(patch, repeat),
        };
      }),
    planarMap: (axis, { repeat = [1, 1] as const, offset = [0, 0] as const } = {}) =>
      paint('Map a texture', () => {
        finite(...repeat, ...offset);
        const bounds = toBox(store.selectionBounds.peek() ?? refuse('Nothing is selected.'));
        const map = { axis, bounds, repeat, offset };
        const areChosen = workspace.state.selection.faces.length > 0;
        return {
          face(face, brush, i) {
            // Of a whole brush, only the faces that look along the axis are meant.
            if (faceCorners(brush, i).length === 0) return face;
            const { x, y, z } = facePlane(face);
            if (!areChosen && Math.abs([x, y, z][axis]) < EDGE_ON) return face;
            return planarMapFace(face, map, sizeOf(face.texture));
          },
          polygon: (polygon) => planarMapPolygon(polygon, map),
          patch: (patch) => planarMapPatch(patch, map),
        };
      }),
    setSurfaceFlags: (change) =>
      paint('Set surface flags', () => {
        const set = <T extends { flags?: SurfaceFlags }>(surface: T): T => {
          const flags = given(surface.flags ?? NO_FLAGS, change);
          if (!Number.isInteger(flags.contents) || !Number.isInteger(flags.surface)) {
            refuse('Flags are whole numbers.');
          }
          return { ...surface, flags };
        };
        return { face: set, patch: set };
      }),
    copySurface: (from, to) =>
      paint(
        'Copy a surface',
        () => {
          const source = store.faceOf(from) ?? refuse('That face is no longer there.');
          return { ...retexture(source.texture), face: (face) => copyFaceStyle(source, face) };
        },
        to && subjectsOf(to),
      ),
  };
}
