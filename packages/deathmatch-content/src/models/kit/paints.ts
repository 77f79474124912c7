import type { ModelMaterial } from '@zfx/assets';
import { scatter, type Point } from './shapes.js';

/** The materials that all the models share. Vertex colours do the rest. */
export type Finish = 'enamel' | 'metal' | 'heat' | 'frost' | 'crystal' | 'ice' | 'stand-in';

export interface Paint {
  readonly finish: Finish;
  /** Faces that meet at more than this many radians have a hard edge. */
  readonly crease: number;
  color(normal: Point, face: number): Point;
}

/** Above white, so that it blooms. */
const GLOW = 2.6;
const SOFT = 0.85;
const FACETED = 0.01;

const FINISHES: Record<Finish, Partial<ModelMaterial>> = {
  enamel: { roughness: 0.32 },
  // Part metal: a level has lamps but no environment, in which true metal would be black.
  metal: { metalness: 0.4, roughness: 0.36 },
  heat: { shading: 'unlit', color: [GLOW, GLOW, GLOW, 1] },
  frost: { shading: 'unlit', color: [GLOW, GLOW, GLOW, 1] },
  crystal: { roughness: 0.2, emissive: [0.01, 0.2, 0.38] },
  ice: { roughness: 0.16, color: [1, 1, 1, 0.4], emissive: [0.01, 0.16, 0.36], alphaMode: 'blend' },
  'stand-in': { shading: 'unlit' },
};

export function materialOf(finish: Finish): ModelMaterial {
  return {
    name: finish,
    shading: 'standard',
    color: [1, 1, 1, 1],
    emissive: [0, 0, 0],
    specular: [1, 1, 1],
    shininess: 30,
    metalness: 0,
    roughness: 1,
    alphaMode: 'opaque',
    alphaCutoff: 0.5,
    doubleSided: false,
    maps: {},
    ...FINISHES[finish],
  };
}

const mix = (a: Point, b: Point, share: number): Point => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
  a[2] + (b[2] - a[2]) * share,
];

/** Undersides are darker, which keeps a form readable in flat ambient light. */
const coat = (finish: Finish, color: Point): Paint => ({
  finish,
  crease: SOFT,
  color: (normal) => mix(color, [0, 0, 0], Math.max(0, 0.2 - 0.3 * normal[1])),
});

const facets = (finish: Finish, dark: Point, light: Point): Paint => ({
  finish,
  crease: FACETED,
  color: (normal, face) => mix(dark, light, (0.5 + 0.3 * scatter(face) + 0.2 * normal[1]) ** 2),
});

/** Brightest where it faces front. */
const lamp = (finish: Finish, rim: Point, core: Point): Paint => ({
  finish,
  crease: SOFT,
  color: (normal) => mix(rim, core, normal[2] ** 8),
});

type PaintName =
  | 'enamel'
  | 'brass'
  | 'iron'
  | 'steel'
  | 'ivory'
  | 'navy'
  | 'soot'
  | 'fire'
  | 'eye'
  | 'coal'
  | 'surge'
  | 'frost'
  | 'crystal'
  | 'ice'
  | 'standIn';

/** A function, so that nothing is made at import. */
export function mixPaints(): Record<PaintName, Paint> {
  return {
    enamel: coat('enamel', [1, 1, 1]),
    brass: coat('metal', [1, 0.52, 0.15]),
    iron: coat('metal', [0.085, 0.1, 0.145]),
    steel: coat('metal', [0.42, 0.48, 0.58]),
    ivory: coat('metal', [0.95, 0.92, 0.82]),
    navy: coat('metal', [0.04, 0.13, 0.36]),
    soot: coat('metal', [0.008, 0.009, 0.014]),
    fire: lamp('heat', [0.55, 0.04, 0.002], [0.95, 0.3, 0.015]),
    eye: lamp('heat', [0.9, 0.25, 0.01], [1, 0.55, 0.08]),
    coal: facets('heat', [0.3, 0.015, 0.001], [1, 0.42, 0.02]),
    surge: facets('heat', [0.25, 0.03, 0.6], [1, 0.6, 1]),
    frost: facets('frost', [0.01, 0.2, 0.45], [0.35, 0.9, 1]),
    crystal: facets('crystal', [0.02, 0.22, 0.6], [0.7, 1, 1]),
    ice: facets('ice', [0, 0.2, 0.6], [0.8, 1, 1]),
    // With no hard edges, so that it has few vertices to pose.
    standIn: { finish: 'stand-in', crease: Math.PI, color: () => [0, 0, 0] },
  };
}
