// Light on the models' edges, which keeps them readable in a dark level.
import * as s from '@zfx/render-device/shader';
import type { Expr } from '@zfx/render-device/shader';
import type { Steps } from '@zfx/renderer';
import { square } from './glows.js';

/** The share of its own colour that a model shows with no light at all. */
const AFTERGLOW = 0.07;

const slant = (normal: Expr<'vec3'>, toEye: Expr<'vec3'>): Expr<'f32'> =>
  s.saturate(s.oneMinus(s.dot(normal, toEye)));

/** Data: the colour of the rim, and how much it is covered in frost. */
export const rimmed: Steps['surface'] = ({ color, normal, emissive }, { object, toEye }) => {
  const edge = slant(normal, toEye);
  const rim = object.data.xyz.mul(square(edge).mul(edge));
  const frosted = s.mix(color, s.vec3(0.45, 0.75, 1), object.data.w);
  const glow = frosted.mul(object.data.w.mul(0.3).add(AFTERGLOW));
  return { color: frosted, emissive: emissive.add(rim).add(glow) };
};

/** Clear in the middle and bright at the edges. Data: light to add, as a team-mate warms it. */
export const glassy: Steps['surface'] = (surface, { object, toEye }) => {
  const edge = square(slant(surface.normal, toEye));
  const facets = surface.color.mul(edge.mul(1.5).add(0.25));
  return {
    alpha: s.min(edge.mul(0.5).add(0.3), 0.9),
    emissive: surface.emissive.add(facets).add(object.data.xyz),
  };
};
