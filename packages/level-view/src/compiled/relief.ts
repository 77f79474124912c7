import {
  attribute,
  clamp,
  dot,
  floor,
  fract,
  max,
  min,
  mix,
  normalize,
  pow,
  sampleLevel,
  varying,
  vec2,
  vec3,
} from '@zfx/render-device/shader';
import type { Expr } from '@zfx/render-device/shader';
import type { PixelInputs, Surface } from '@zfx/renderer';

/** Metres in front of a face at which the light's direction is read. */
const STAND_OFF = 0.5;
/** The light is taken to come at least this much from the front, so that no face is only grazed. */
const FRONT = 0.45;
/** Even light is taken to come a little from above, so that relief never vanishes. */
const ABOVE = 0.2;
/** The share of the light that comes from all around, and reaches every slope. */
const SCATTERED = 0.15;
/** A light map holds many lights, of which the main one alone makes a highlight. */
const HIGHLIGHT = 0.6;

/**
 * What a surface reflects of its baked light, given where that comes from. Where it is flat and matte
 * that is its colour, so a light map is as bright with relief as without.
 */
export function relief(
  { color, normal, specular, shininess }: Surface,
  inputs: PixelInputs,
): Expr<'vec3'> {
  const { object, toEye } = inputs;
  const stored = attribute('normal', 'vec3');
  const front = normalize(varying(object.normalToWorld(stored)));
  const place = varying(attribute('position', 'vec3').add(stored.mul(STAND_OFF)));
  const local = directionAt(place, inputs).add(vec3(0, ABOVE, 0));
  const axis = (x: number, y: number, z: number): Expr<'vec3'> =>
    varying(normalize(object.directionToWorld(vec3(x, y, z))), { flat: true });
  const direction = axis(1, 0, 0)
    .mul(local.x)
    .add(axis(0, 1, 0).mul(local.y))
    .add(axis(0, 0, 1).mul(local.z));
  const facing = dot(direction, front);
  const toLight = normalize(direction.add(front.mul(max(facing, 0).sub(facing).add(FRONT))));

  const lit = (slope: Expr<'vec3'>): Expr<'f32'> => max(dot(slope, toLight), 0).add(SCATTERED);
  const highlight = pow(max(dot(normal, normalize(toLight.add(toEye))), 1e-6), shininess);
  return color.mul(lit(normal).div(lit(front))).add(specular.mul(highlight.mul(HIGHLIGHT)));
}

function directionAt(place: Expr<'vec3'>, { uniforms, textures }: PixelInputs): Expr<'vec3'> {
  const {
    probeOrigin,
    probeSpacing,
    probeCounts: counts,
    probeLayout: layout,
  } = uniforms as Record<string, Expr<'vec3'>>;
  const grid = clamp(place.sub(probeOrigin).div(probeSpacing), vec3(0), counts.sub(1));
  const read = (level: Expr<'f32'>): Expr<'vec3'> => {
    const row = floor(level.add(0.5).div(layout.x));
    const corner = vec2(level.sub(row.mul(layout.x)).mul(counts.x), row.mul(counts.z));
    const uv = corner.add(vec2(grid.x, grid.z)).add(0.5).div(vec2(layout.y, layout.z));
    return sampleLevel(textures.directions, uv, 0).xyz;
  };
  const below = floor(grid.y);
  const texel = mix(read(below), read(min(below.add(1), counts.y.sub(1))), fract(grid.y));
  return texel.mul(255).sub(128).div(127);
}
