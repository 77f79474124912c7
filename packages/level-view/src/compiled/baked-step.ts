import {
  attribute,
  branch,
  i32,
  load,
  sampleLevel,
  varying,
  vec2,
  vec2i,
  vec3,
  vec4,
} from '@zfx/render-device/shader';
import type { Expr } from '@zfx/render-device/shader';
import type { PixelInputs } from '@zfx/renderer';
import type { SurfaceStep } from '../surface-light.js';
import { relief } from './relief.js';

/** All of a level's light that its shaders depend on. */
interface Variant {
  /** The most that any face has; 0 without a light map. */
  readonly layerCount: number;
  readonly hasColors: boolean;
  readonly hasAmbient: boolean;
  readonly hasRelief: boolean;
}

const unchanged: SurfaceStep = () => ({});

/** Shaders are cached by their steps, so a level that replaces another compiles none anew. */
const made = /* @__PURE__ */ new WeakMap<SurfaceStep, Record<string, SurfaceStep>>();

/** Adds baked light to what `step` gives. Live lights add to that. */
export function bakedStep(step: SurfaceStep = unchanged, variant: Variant): SurfaceStep {
  if (!made.has(step)) made.set(step, {});
  return (made.get(step)![JSON.stringify(variant)] ??= (plain, inputs) => {
    const surface = { ...plain, ...step(plain, inputs) };
    const reflected = variant.hasRelief ? relief(surface, inputs) : surface.color;
    const emissive = surface.emissive.add(reflected.mul(shine(variant, inputs)));
    // The light map already holds all the light that comes from around.
    return { ...surface, emissive, ambient: variant.layerCount > 0 ? vec3(0) : surface.ambient };
  });
}

function shine(
  { layerCount, hasColors, hasAmbient }: Variant,
  { textures, uniforms }: PixelInputs,
): Expr<'vec3'> {
  const ambient = hasAmbient ? attribute('sectorAmbient', 'vec3') : vec3(0);
  if (layerCount === 0) return ambient;
  const styles = attribute('lightStyles', 'vec4');
  const strengthOf = (layer: number): Expr<'f32'> | number =>
    layer < layerCount ? load(textures.styles, vec2i(i32(styles.at(layer)), 0)).x : 0;
  const scale = uniforms.lightScale as Expr<'f32'>;
  const strengths = varying(vec4(...[0, 1, 2, 3].map(strengthOf)).mul(scale), { flat: true });
  const place = varying(attribute('lightPlace', 'vec3'));
  let sum = vec3(0);
  for (let layer = 0; layer < layerCount; layer++) {
    const uv = place.xy.add(vec2(place.z.mul(layer), 0));
    const strength = strengths.at(layer);
    const light = sampleLevel(textures.lightmap, uv, 0).xyz.mul(strength);
    sum = layer === 0 ? light : sum.add(branch(strength.greaterThan(0), light, 0));
  }
  return (hasColors ? sum.mul(attribute('lightColor', 'vec3')) : sum).add(ambient);
}
