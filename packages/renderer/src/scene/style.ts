import type { Geometry } from '../geometry/geometry.js';
import type { Material, MaterialState } from '../materials/material.js';
import type { Texture } from '../materials/texture.js';
import { ALL_LAYERS } from './layout.js';

/** A way to show meshes, such as wires or points. It is asked once for each geometry and material. */
export interface ShadeMode {
  /** Lets the compiler tell a mode from a mode's name, or from a function that was not called. */
  readonly isShadeMode: true;
  /** @internal Returns the same geometry each time that it is given the same one. */
  geometry(source: Geometry, material: MaterialState): Geometry;
  /** @internal */
  material(source: MaterialState): MaterialState;
}

/** State that a node hands down to all below it. The nearest node that sets a field decides. */
export interface Style {
  /** `false` hides the whole subtree, lights too, whatever those below say. */
  readonly visible?: boolean;
  /** Multiplies down the tree. Below 1, meshes blend. */
  readonly opacity?: number;
  readonly material?: Material;
  /** Replaces the material's colour map; `null` draws without one. */
  readonly map?: Texture | null;
  /** `false` ignores the lights. */
  readonly lit?: boolean;
  /** `false` leaves out highlights and reflections. */
  readonly specular?: boolean;
  readonly shadeMode?: ShadeMode;
  /** Thirty bits. A camera sees what shares one with it. Default 1. */
  readonly layers?: number;
  /** Default `true`. Blended meshes cast none. */
  readonly castShadow?: boolean;
  /** Lower draws first, among opaque meshes and among blended ones. -128 to 127, default 0. */
  readonly order?: number;
}

export type ResolvedStyle = Style &
  Required<Pick<Style, 'visible' | 'opacity' | 'layers' | 'castShadow' | 'order'>>;

export const DEFAULT_STYLE: ResolvedStyle = {
  visible: true,
  opacity: 1,
  layers: 1,
  castShadow: true,
  order: 0,
};

const FIELDS = [
  'visible',
  'opacity',
  'material',
  'map',
  'lit',
  'specular',
  'shadeMode',
  'layers',
  'castShadow',
  'order',
] as const;

/** `base`, with the style fields that `changes` has. One that is `undefined` is taken out. */
export function changeStyle(base: Style, changes: Style): Style {
  const style: Record<string, unknown> = {};
  for (const field of FIELDS) {
    const value = (field in changes ? changes : base)[field];
    if (value !== undefined) style[field] = value;
  }
  return style;
}

export function inheritStyle(parent: ResolvedStyle, own: Style): ResolvedStyle {
  return {
    ...parent,
    ...own,
    visible: parent.visible && own.visible !== false,
    opacity: parent.opacity * (own.opacity ?? 1),
    layers: (own.layers ?? parent.layers) & ALL_LAYERS,
  };
}
