import { parseColor, type SceneNode } from '@zfx/renderer';
import { vec3 } from '@zfx/zfx3d';
import { boxCentre } from '../../geometry/vectors.js';
import type { Editor, FaceRef, Id, Item, Link } from '../../model/index.js';
import { COLORS } from '../colors.js';
import type { Contents } from '../contents/contents.js';
import { loopEdges, type Facet } from '../contents/shape.js';
import type { Point } from '../types.js';
import { arrowEdges, toBox } from '../vectors.js';
import { boldCoats, outlineCoats, PUSH } from './coats.js';
import { LAYER, ORDER } from './layers.js';
import type { Materials } from './materials.js';
import { packFacets, packPoints } from './pack.js';
import { Parts } from './parts.js';

/** Map units. */
const LINK_HEAD = 14;
const FACE_OPACITY = 0.22;
const NO_LINKS: readonly Link[] = [];

const areSame = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((value, i) => value === b[i]);

export function facetOf(editor: Editor, contents: Contents, ref: FaceRef): Facet | undefined {
  const face = editor.faceOf(ref);
  return face && contents.entries.get(ref.id)?.shape.facets.find(({ side }) => side?.face === face);
}

/** What lies among the walls without being an object: the selected faces, and links. */
export class Marks {
  /** Those that touch the selection. They move with it, so the overlay draws them. */
  selectedLinks: readonly Link[] = [];
  readonly #editor: Editor;
  readonly #contents: Contents;
  readonly #materials: Materials;
  readonly #faces: Parts;
  readonly #links: Parts;
  readonly #middles = new WeakMap<Item, Point | undefined>();
  readonly #arrows = new WeakMap<Point, WeakMap<Point, number[]>>();
  #drawnArrows: readonly (readonly number[])[] = [];
  #facets: readonly Facet[] = [];
  #linksSeenFor: readonly unknown[] = [];
  #linksDrawnFor: readonly unknown[] = [];
  /** Of the links that were last drawn. Most edits leave them all as they are. */
  #ends: readonly Item[] = [];

  constructor(map: SceneNode, editor: Editor, contents: Contents, materials: Materials) {
    this.#editor = editor;
    this.#contents = contents;
    this.#materials = materials;
    this.#faces = new Parts(map);
    this.#links = new Parts(map);
  }

  sync(): void {
    this.#syncFaces();
    this.#syncLinks();
  }

  /** From the middle of one object to the middle of the other, if both are shown. */
  endsOf({ from, to }: Link): [Point, Point] | undefined {
    const [start, end] = [this.#middleOf(from), this.#middleOf(to)];
    return start && end && vec3.distance(start, end) > 1 ? [start, end] : undefined;
  }

  #middleOf(id: Id): Point | undefined {
    const editor = this.#editor;
    const item = editor.item(id);
    if (!item || editor.hidden.peek().has(id)) return undefined;
    if (!this.#middles.has(item)) {
      const bounds = editor.boundsOf(id);
      this.#middles.set(item, bounds && boxCentre(toBox(bounds)));
    }
    return this.#middles.get(item);
  }

  #arrowOf(link: Link): readonly number[] {
    const ends = this.endsOf(link);
    if (!ends) return [];
    let fromStart = this.#arrows.get(ends[0]);
    if (!fromStart) this.#arrows.set(ends[0], (fromStart = new WeakMap()));
    if (!fromStart.has(ends[1])) fromStart.set(ends[1], arrowEdges(...ends, LINK_HEAD));
    return fromStart.get(ends[1])!;
  }

  #syncFaces(): void {
    const editor = this.#editor;
    const { faces } = editor.selection.peek();
    const facets = faces.flatMap((ref) => facetOf(editor, this.#contents, ref) ?? []);
    if (areSame(facets, this.#facets)) return;
    this.#facets = facets;
    this.#faces.restate(() => {
      this.#faces.set('fill', packFacets(facets), [
        {
          material: this.#materials.outline,
          color: parseColor(COLORS.selection).with(3, FACE_OPACITY),
          layers: LAYER.outline | LAYER.flat,
          order: ORDER.lines,
          data: [0, 0, 0, PUSH.mark],
        },
      ]);
      const positions = packPoints(facets.map((facet) => loopEdges(facet.positions)));
      const coats = boldCoats(this.#materials, COLORS.selection, 0.4);
      this.#faces.set('outline', { positions, topology: 'lines' }, coats);
    });
  }

  #syncLinks(): void {
    const editor = this.#editor;
    const isOn = editor.toggles.peek().links;
    const selected = editor.selected.peek();
    const causes = [isOn, editor.document.peek(), selected, editor.hidden.peek()];
    if (editor.dragging.peek() || areSame(causes, this.#linksSeenFor)) return;
    this.#linksSeenFor = causes;
    const chosen = new Set<Id>(editor.selectedEntities.peek().map(({ id }) => id));
    const links = isOn ? editor.links.peek() : NO_LINKS;
    const touches = ({ from, to }: Link): boolean =>
      selected.has(from) || selected.has(to) || chosen.has(from) || chosen.has(to);
    const selectedLinks = links.filter(touches);
    const state = [links, editor.hidden.peek(), ...selectedLinks];
    const isInPlace = (end: Item): boolean => editor.item(end.id) === end;
    if (areSame(state, this.#linksDrawnFor) && this.#ends.every(isInPlace)) return;
    this.#linksDrawnFor = state;
    this.#ends = links.flatMap(({ from, to }) => [from, to].flatMap((id) => editor.item(id) ?? []));
    this.selectedLinks = selectedLinks;
    const arrows = links
      .filter((link) => !touches(link))
      .map((link) => this.#arrowOf(link))
      .filter((arrow) => arrow.length > 0);
    if (areSame(arrows, this.#drawnArrows)) return;
    this.#drawnArrows = arrows;
    const coats = outlineCoats(this.#materials, 'normal', COLORS.link).map((coat) => ({
      ...coat,
      opacity: 0.25,
    }));
    const data = { positions: packPoints(arrows), topology: 'lines' } as const;
    this.#links.restate(() => this.#links.set('links', data, coats));
  }
}
