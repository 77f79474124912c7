import { BLACK } from '../color.js';
import type { Geometry } from '../geometry/geometry.js';
import type { GpuGeometry } from '../gpu/gpu-geometry.js';
import { GpuMaterial } from '../gpu/gpu-material.js';
import type { GpuResources } from '../gpu/resources.js';
import { identityOf } from '../identity.js';
import type { MaterialState } from '../materials/material.js';
import { blendOf } from '../materials/slots.js';
import type { ResolvedStyle, ShadeMode, Style } from '../scene/style.js';

/** A geometry and a material, ready to draw. */
export interface Look {
  readonly geometry: GpuGeometry;
  readonly material: GpuMaterial;
}

/** The meshes that one instanced draw can cover. */
export interface Batch extends Look {
  readonly id: number;
  readonly key: string;
  readonly blends: boolean;
  readonly order: number;
  /** What to sort by after `order`, so that like follows like. */
  readonly likeness: readonly number[];
  readonly source: Geometry;
  readonly style: Style;
  readonly translucent: boolean;
  users: number;
  /** How it looks to cameras that have a shade mode. */
  modes?: Map<ShadeMode, Look>;
}

function restyle(
  state: MaterialState,
  style: Style,
  translucent: boolean,
  mode: ShadeMode | undefined,
): MaterialState {
  if (style.map !== undefined) state = { ...state, map: style.map ?? undefined };
  if (style.lit === false) state = { ...state, shading: undefined };
  if (style.specular === false) state = { ...state, specular: BLACK };
  if (translucent && blendOf(state) === 'none') state = { ...state, blend: 'alpha' };
  return mode?.material(state) ?? state;
}

function compareBatches(a: Batch, b: Batch): number {
  let difference = a.order - b.order;
  for (let i = 0; difference === 0 && i < a.likeness.length; i++)
    difference = a.likeness[i] - b.likeness[i];
  return difference;
}

/** Groups a scene's meshes as they change, so that a frame only has to count them. */
export class Batches {
  /** Id 0 is for what is not drawn. */
  readonly byId: (Batch | undefined)[] = [undefined];
  readonly #resources: GpuResources;
  readonly #byKey = new Map<string, Batch>();
  readonly #freeIds: number[] = [];
  #opaque: Batch[] = [];
  #opaqueIds: Uint32Array | undefined;

  constructor(resources: GpuResources) {
    this.#resources = resources;
  }

  /** `style` has a material. */
  acquire(source: Geometry, style: ResolvedStyle, translucent: boolean): Batch {
    const { geometry, material } = this.#acquireLook(source, style, translucent, style.shadeMode);
    const order = Math.max(-128, Math.min(127, Math.round(style.order)));
    const key = `${identityOf(geometry)},${identityOf(material)},${order}`;
    let batch = this.#byKey.get(key);
    if (batch) this.#releaseLook(batch);
    else {
      const id = this.#freeIds.pop() ?? this.byId.length;
      const { blends } = material.program;
      const likeness = [material.program, material, geometry.layout, geometry].map(identityOf);
      batch = {
        geometry,
        material,
        id,
        key,
        blends,
        order,
        likeness,
        source,
        style,
        translucent,
        users: 0,
        modes: undefined,
      };
      this.#byKey.set(key, (this.byId[id] = batch));
      if (!blends) this.#opaque.push(batch);
      this.#opaqueIds = undefined;
    }
    batch.users++;
    return batch;
  }

  release(batch: Batch): void {
    if (--batch.users > 0) return;
    this.#byKey.delete(batch.key);
    this.byId[batch.id] = this.#opaqueIds = undefined;
    this.#freeIds.push(batch.id);
    this.#releaseLook(batch);
    batch.modes?.forEach((look) => this.#releaseLook(look));
  }

  lookUnder(batch: Batch, mode: ShadeMode): Look {
    let look = (batch.modes ??= new Map<ShadeMode, Look>()).get(mode);
    if (!look)
      batch.modes.set(
        mode,
        (look = this.#acquireLook(batch.source, batch.style, batch.translucent, mode)),
      );
    return look;
  }

  /** The opaque batches' ids, in the order that changes the least state. */
  opaqueOrder(): Uint32Array {
    if (!this.#opaqueIds) {
      this.#opaque = this.#opaque.filter((batch) => batch.users > 0).sort(compareBatches);
      this.#opaqueIds = Uint32Array.from(this.#opaque, (batch) => batch.id);
    }
    return this.#opaqueIds;
  }

  #acquireLook(
    source: Geometry,
    style: Style,
    translucent: boolean,
    mode: ShadeMode | undefined,
  ): Look {
    const resources = this.#resources;
    const material = style.material!;
    const map = style.map === null ? 'none' : identityOf(style.map);
    const restyled = translucent || mode || map || style.lit === false || style.specular === false;
    const key = restyled
      ? [material.key, map, style.lit, style.specular, translucent, identityOf(mode)].join()
      : material.key;
    return {
      geometry: resources.acquireGeometry(mode?.geometry(source, material.state) ?? source),
      material: resources.materials.acquire(
        key,
        () =>
          new GpuMaterial(resources, material, (state) => restyle(state, style, translucent, mode)),
      ),
    };
  }

  #releaseLook({ geometry, material }: Look): void {
    this.#resources.geometries.release(geometry);
    this.#resources.materials.release(material);
  }
}
