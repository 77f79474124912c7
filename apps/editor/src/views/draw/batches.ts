import { createMaterialLookup, isLiquid } from '@zfx/level/geometry';
import { createPoints, type SceneNode } from '@zfx/renderer';
import type { Id } from '../../model/types.js';
import { COLORS } from '../colors.js';
import type { Entry, Look } from '../contents/contents.js';
import type { Cutaway } from '../contents/cutaway.js';
import type { Facet } from '../contents/shape.js';
import { outlineCoats, surfaceCoats, type SurfaceStyle } from './coats.js';
import { LAYER } from './layers.js';
import type { Materials } from './materials.js';
import { normalEdges, packFacets, packPoints } from './pack.js';
import { Parts } from './parts.js';

/** An edit rebuilds one chunk, and a frame draws each: this keeps both near a millisecond. */
export const IDS_PER_CHUNK = 128;
/** Of a face whose image is on its way. */
const CLAY = '#8b8f96';
/** Map units. */
const NORMAL_LENGTH = 12;

export interface BatchOptions {
  readonly vertices: boolean;
  readonly normals: boolean;
}

type Group = SurfaceStyle & { readonly facets: Facet[] };

interface Chunk {
  readonly look: Look;
  readonly entries: Map<Id, Entry>;
  readonly parts: Parts;
  /** What each part was made of. An edit leaves most of them alone. */
  readonly sources: Map<string, readonly unknown[]>;
  textures: Set<string>;
  points?: SceneNode | undefined;
}

function keeps({ sources, parts }: Chunk, name: string, made: readonly unknown[]): boolean {
  const last = sources.get(name);
  sources.set(name, made);
  return (
    last?.length === made.length && last.every((each, i) => each === made[i]) && parts.keep(name)
  );
}

/**
 * Draws entries in chunks of neighbouring ids and one look. The selection has chunks of its own,
 * so a drag rebuilds only what it moves.
 */
export class Batches {
  readonly #parent: SceneNode;
  readonly #materials: Materials;
  readonly #cutaway: Cutaway;
  readonly #hasModel: (entry: Entry) => boolean;
  readonly #materialOf = createMaterialLookup();
  readonly #chunks = new Map<string, Chunk>();
  readonly #stale = new Set<string>();
  #options: BatchOptions = { vertices: false, normals: false };
  #isClay = false;

  constructor(
    parent: SceneNode,
    materials: Materials,
    cutaway: Cutaway,
    hasModel: (entry: Entry) => boolean,
  ) {
    this.#parent = parent;
    this.#materials = materials;
    this.#cutaway = cutaway;
    this.#hasModel = hasModel;
  }

  note(before: Entry | undefined, after: Entry | undefined): void {
    if (before && before.look !== 'hidden') this.#touch(before).entries.delete(before.id);
    if (after && after.look !== 'hidden') this.#touch(after).entries.set(after.id, after);
  }

  /** Rebuilds what has changed, and what wears one of `textures`. */
  sync(options: BatchOptions, textures: ReadonlySet<string>): void {
    const { vertices, normals } = this.#options;
    const isClay = this.#materials.areComing;
    const all =
      options.vertices !== vertices || options.normals !== normals || isClay !== this.#isClay;
    this.#isClay = isClay;
    this.#options = options;
    if (all || textures.size > 0) {
      for (const [key, chunk] of this.#chunks) {
        if (!all && ![...chunk.textures].some((name) => textures.has(name))) continue;
        chunk.sources.clear();
        this.#stale.add(key);
      }
    }
    for (const key of this.#stale) {
      const chunk = this.#chunks.get(key)!;
      chunk.parts.restate(() => {
        this.#addSurfaces(chunk);
        this.#addLines(chunk);
      });
      this.#placePoints(chunk);
      if (chunk.entries.size === 0) this.#chunks.delete(key);
    }
    this.#stale.clear();
  }

  #touch({ id, look }: Entry): Chunk {
    const key = `${look} ${Math.floor(id / IDS_PER_CHUNK)}`;
    let chunk = this.#chunks.get(key);
    if (!chunk) {
      chunk = {
        look,
        entries: new Map(),
        parts: new Parts(this.#parent),
        sources: new Map(),
        textures: new Set(),
      };
      this.#chunks.set(key, chunk);
    }
    this.#stale.add(key);
    return chunk;
  }

  #addSurfaces(chunk: Chunk): void {
    // By texture or paint, then by whether it is translucent and whether it is cut.
    const textured = new Map<string, (Group | undefined)[]>();
    const painted = new Map<string, (Group | undefined)[]>();
    for (const entry of chunk.entries.values()) {
      if (entry.marker && this.#hasModel(entry)) continue;
      const cuts = this.#cutaway.cutsOf(entry.id);
      const { facets } = entry.shape;
      for (let index = 0; index < facets.length; index++) {
        const facet = facets[index];
        const { texture, kind } = this.#materialOf(facet);
        const isTranslucent = !facet.paint && (entry.isVolume || !kind || isLiquid(kind));
        const paint = facet.paint ?? (this.#isClay ? CLAY : undefined);
        const isCut = cuts?.[index] ?? false;
        const groups = paint ? painted : textured;
        let variants = groups.get(paint ?? texture);
        if (!variants)
          groups.set(paint ?? texture, (variants = [undefined, undefined, undefined, undefined]));
        const variant = (isTranslucent ? 2 : 0) + (isCut ? 1 : 0);
        variants[variant] ??= {
          texture: paint ? '' : texture,
          paint,
          isTranslucent,
          isCut,
          facets: [],
        };
        variants[variant].facets.push(facet);
      }
    }
    chunk.textures = new Set(textured.keys());
    for (const [name, variants] of [...textured, ...painted]) {
      variants.forEach((style, variant) => {
        if (!style) return;
        const { facets, paint, texture } = style;
        const key = `${variant}${paint ? 'p' : 't'}${name}`;
        if (keeps(chunk, key, facets)) return;
        const data = packFacets(facets, paint ? undefined : this.#materials.size(texture));
        const coats = surfaceCoats(this.#materials, chunk.look, style);
        chunk.parts.set(key, data, coats);
      });
    }
  }

  #addLines(chunk: Chunk): void {
    const { entries, look, parts } = chunk;
    const byColor = new Map<string, (readonly number[])[]>();
    const normals: number[][] = [];
    for (const { kind, color, shape, marker } of entries.values()) {
      const key = look === 'normal' ? color : COLORS.brush;
      if (!byColor.has(key)) byColor.set(key, []);
      byColor.get(key)!.push(shape.edges);
      // Those of every wall would be a thicket.
      if (this.#options.normals && !marker && (look === 'selected' || kind !== 'brush')) {
        for (const facet of shape.facets) normals.push(normalEdges(facet, NORMAL_LENGTH));
      }
    }
    const add = (name: string, lists: (readonly number[])[], as: Look, color: string): void =>
      parts.set(
        name,
        { positions: packPoints(lists), topology: 'lines' },
        outlineCoats(this.#materials, as, color),
      );
    for (const [color, lists] of byColor)
      if (!keeps(chunk, color, lists)) add(color, lists, look, color);
    if (look !== 'ghost' && normals.length > 0) add('normals', normals, 'normal', COLORS.link);
  }

  #placePoints(chunk: Chunk): void {
    chunk.points?.dispose();
    chunk.points = undefined;
    if (!this.#options.vertices || (chunk.look !== 'normal' && chunk.look !== 'selected')) return;
    const shapes = [...chunk.entries.values()].filter(({ marker }) => !marker);
    const positions = packPoints(
      shapes.flatMap(({ shape }) => shape.facets.map((facet) => facet.positions)),
    );
    if (positions.length === 0) return;
    chunk.points = createPoints(this.#parent, {
      positions,
      shape: 'square',
      color: chunk.look === 'selected' ? COLORS.handle : COLORS.z,
      layers: LAYER.outline | LAYER.flat,
    });
  }
}
