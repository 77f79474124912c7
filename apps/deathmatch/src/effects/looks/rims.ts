// Light on the models' edges, which keeps them readable in a dark level.
import * as s from '@zfx/render-device/shader';
import type { Expr } from '@zfx/render-device/shader';
import type { Steps } from '@zfx/renderer';
import { square } from './glows.js';

/** The share of its own colour that a model shows with no light at all. */
const AFTERGLOW = 0.04;

const slant = (normal: Expr<'vec3'>, toEye: Expr<'vec3'>): Expr<'f32'> =>
  s.saturate(s.oneMinus(s.dot(normal, toEye)));

/**
 * Baked light comes from all sides and has no highlights, which leaves brass looking like paper. So
 * it is weighted toward the top, and two lamps that keep their places to the eye glint in the surface.
 * Data: the colour of the rim, and how much it is covered in frost.
 */
export const rimmed: Steps['surface'] = (surface, { object, toEye }) => {
  const { color, normal, emissive, metalness } = surface;
  const edge = slant(normal, toEye);
  const rim = object.data.xyz.mul(square(edge).mul(edge));
  const frosted = s.mix(color, s.vec3(0.45, 0.75, 1), object.data.w);
  const glow = frosted.mul(object.data.w.mul(0.3).add(AFTERGLOW));
  const side = s.cross(s.vec3(0, 1, 0), toEye);
  const key = s.dot(normal, s.normalize(toEye.add(s.vec3(0, 1.05, 0)).sub(side.mul(0.55))));
  const fill = s.dot(normal, s.normalize(toEye.add(side.mul(1.5)).add(s.vec3(0, 0.2, 0))));
  const shine = s.mix(s.vec3(0.3, 0.3, 0.3), frosted.add(0.25), s.saturate(metalness.mul(2)));
  const glints = s
    .vec3(1, 0.95, 0.85)
    .mul(s.smoothstep(0.93, 0.985, key).mul(0.6))
    .add(s.vec3(0.1, 0.25, 0.5).mul(s.smoothstep(0.92, 0.98, fill)));
  return {
    color: frosted,
    ambient: surface.ambient.mul(s.smoothstep(-0.1, 0.9, key).mul(0.7).add(0.27)),
    emissive: emissive.add(rim).add(glow).add(shine.mul(glints)),
  };
};

/** Clear in the middle and bright at the edges. Data: light to add, as a team-mate warms it. */
export const glassy: Steps['surface'] = (surface, { object, toEye }) => {
  const edge = square(slant(surface.normal, toEye));
  const facets = surface.color.mul(s.vec3(0.25, 0.8, 1)).mul(edge.mul(2.6).add(0.35));
  return {
    // It shines by itself, or beside a fire it would be pink.
    color: surface.color.mul(s.vec3(0.05, 0.2, 0.3)),
    alpha: s.min(edge.mul(0.6).add(surface.color.x.mul(0.35)).add(0.22), 0.9),
    emissive: surface.emissive.add(facets).add(object.data.xyz),
  };
};
