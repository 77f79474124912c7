// Meshes are in map space, under a node that turns and scales them into the engine's.
import { MAP_UNITS_PER_METRE } from '@zfx/level';
import * as s from '@zfx/render-device/shader';
import type { Expr } from '@zfx/render-device/shader';
import { parseColor, type RawShaderBuilder, type StepInputs, type Texture } from '@zfx/renderer';
import { COLORS } from '../colors.js';

/** Pixels between grid lines at which they have faded out, and at which they are whole. */
const GRID_FADE = [5, 16] as const;
/** Metres at which outlines in perspective are half as strong. Far off, they would be a haze. */
const OUTLINE_HALF_DISTANCE = 26;
/** Just before the far plane. */
const BACKDROP_DEPTH = 0.999999;

type Placing = Pick<StepInputs, 'view' | 'object'>;

const colorOf = (text: string): Expr<'vec3'> => s.vec3(...parseColor(text).slice(0, 3));

/**
 * The mesh's `data.w` moves it away from the eye by that share of its distance, which changes its
 * depth alone. That settles which of two things in one plane is seen, at any distance.
 */
function place({ view, object }: Placing): { clip: Expr<'vec4'>; toEye: Expr<'vec3'> } {
  const world = object.pointToWorld(s.attribute('position', 'vec3'));
  const toEye = view.position.sub(world);
  const pushed = world.sub(toEye.mul(object.data.w.mul(s.oneMinus(view.orthographic))));
  return { clip: view.viewProjection.mul(s.vec4(pushed, 1)), toEye };
}

/** Gives each side of a box a brightness of its own. The normal has Z up. */
export function shade(normal: Expr<'vec3'>): Expr<'f32'> {
  return s
    .dot(normal, s.vec3(0.1, -0.05, 0.27))
    .add(normal.x.mul(normal.x).mul(0.14))
    .add(normal.z.mul(normal.z).mul(0.12))
    .add(0.58);
}

/** For each axis, how much of the pixel a line covers. */
function gridLines(point: Expr<'vec3'>, spacing: Expr<'f32'>): Expr<'vec3'> {
  const cells = point.div(spacing);
  const perPixel = s.max(s.fwidth(cells), s.vec3(1e-6));
  const away = s.abs(s.fract(cells.add(0.5)).sub(0.5)).div(perPixel);
  const room = s.vec3(1).div(perPixel).sub(GRID_FADE[0]);
  return s.saturate(s.oneMinus(away)).mul(s.saturate(room.div(GRID_FADE[1] - GRID_FADE[0])));
}

export type SurfaceUniforms = {
  /** Map units between the lines on faces; 0 for none. */
  grid: number;
  /** Multiplies the image. */
  gain: number;
  /** Is added to it. */
  haze: string;
};

/** The mesh's `data.x` is how much of the selection's colour it takes. */
function surface(cutout: boolean): RawShaderBuilder<SurfaceUniforms, { image: Texture }> {
  return (inputs) => {
    const { uniforms, textures, object } = inputs;
    const normal = s.attribute('normal', 'vec3');
    const texel = s.sample(textures.image, s.attribute('uv', 'vec2'));
    const light = s.varying(shade(normal));
    const across = s.varying(s.step(s.abs(normal), s.vec3(0.72)), { flat: true });
    const lines = gridLines(s.attribute('position', 'vec3'), s.max(uniforms.grid, 1e-3)).mul(
      across,
    );
    const line = s.max(lines.x, s.max(lines.y, lines.z)).mul(s.sign(uniforms.grid));
    const plain = texel.xyz.mul(uniforms.gain).add(uniforms.haze).mul(object.color.xyz);
    const tint = colorOf(COLORS.selection).mul(plain.y.mul(1.2).add(0.25));
    const lit = s.mix(plain, tint, object.data.x).mul(light);
    const color = s.mix(lit, s.vec3(0.7), line.mul(0.09));
    return {
      position: place(inputs).clip,
      color: s.vec4(color.mul(object.color.w), object.color.w),
      discard: cutout ? texel.w.lessThan(0.5) : undefined,
    };
  };
}

export const solidSurface = /* @__PURE__ */ surface(false);
export const cutoutSurface = /* @__PURE__ */ surface(true);

/** The mesh's `data.xy` shifts it by CSS pixels, and `data.z` is 1 if it fades with distance. */
export const outline: RawShaderBuilder = (inputs) => {
  const { view, object } = inputs;
  const { clip, toEye } = place(inputs);
  const shift = object.data.xy.mul(view.pixelRatio.mul(clip.w).mul(2)).div(view.viewport.zw);
  const far = s.length(s.varying(toEye)).div(OUTLINE_HALF_DISTANCE).mul(object.data.z);
  const alpha = object.color.w.div(far.mul(far).add(1));
  return {
    position: s.vec4(clip.xy.add(shift), clip.zw),
    color: s.vec4(object.color.xyz.mul(alpha), alpha),
  };
};

export const markStale: RawShaderBuilder = (inputs) => ({
  position: place(inputs).clip,
  color: s.vec4(0),
});

export const eraseStale: RawShaderBuilder = (inputs) => {
  const { clip } = place(inputs);
  return {
    position: s.vec4(clip.xy, clip.w.mul(BACKDROP_DEPTH), clip.w),
    color: inputs.material.color,
  };
};

/** Positions are already on the screen, from -1 to 1. */
export const flatGrid: RawShaderBuilder = () => ({
  position: s.vec4(s.attribute('position', 'vec3').xy, BACKDROP_DEPTH, 1),
  color: s.attribute('color', 'vec4'),
});

/** A plane at height 0 behind all else. Positions are the corners of the screen. */
export const ground: RawShaderBuilder<{ grid: number }> = ({ view, uniforms, material }) => {
  const corner = s.attribute('position', 'vec3').xy;
  const ahead = view.inverseViewProjection.mul(s.vec4(corner, 0.999, 1));
  const toward = s.normalize(s.varying(ahead.xyz.sub(view.position.mul(ahead.w))));
  const slope = s.max(s.abs(toward.y), 1e-4);
  const met = view.position.add(toward.mul(s.abs(view.position.y).div(slope)));
  const point = met.swizzle('xzy').mul(MAP_UNITS_PER_METRE);
  const strength = (factor: number, weight: number): Expr<'f32'> => {
    const spacing = uniforms.grid.mul(factor);
    const lines = gridLines(point, spacing);
    // Both directions fade together, or stripes would be left in the distance.
    const room = s.saturate(spacing.div(s.length(s.fwidth(point).swizzle('xy'))).div(GRID_FADE[1]));
    return s.max(lines.x, lines.y).mul(room.mul(room)).mul(weight);
  };
  const line = s.max(strength(1, 0.02), s.max(strength(4, 0.035), strength(32, 0.055)));
  const axes = s.saturate(s.oneMinus(s.abs(point).div(s.max(s.fwidth(point), s.vec3(1e-6)))));
  const gridded = material.color.xyz.add(s.vec3(0.8, 0.9, 1.1).mul(line));
  const withX = s.mix(gridded, colorOf(COLORS.x), axes.y.mul(0.5));
  const withY = s.mix(withX, colorOf(COLORS.y), axes.x.mul(0.4));
  const isMet = s
    .step(0, toward.y.mul(view.position.y).negate())
    .mul(s.smoothstep(0.01, 0.3, slope));
  return {
    position: s.vec4(corner, BACKDROP_DEPTH, 1),
    color: s.vec4(s.mix(material.color.xyz, withY, isMet), 1),
  };
};
