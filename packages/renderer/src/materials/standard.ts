import {
  clamp,
  dot,
  exp2,
  f32,
  max,
  min,
  mix,
  normalize,
  oneMinus,
  pow,
  reflect,
  saturate,
  sqrt,
  vec2,
  vec3,
  vec4,
} from '@zfx/render-device/shader';
import type { Expr } from '@zfx/render-device/shader';
import type { ShadingModel } from '../lights/lighting.js';
import { Material } from './material.js';
import type { StandardOptions } from './options.js';
import type { Textures, Uniforms } from './steps.js';

/** What a non-metal reflects head on. */
const DIELECTRIC_REFLECTANCE = 0.04;
/** Any smoother, and a point light's highlight falls between pixels. */
const MIN_ROUGHNESS = 0.045;

/** Karis's fit of the specular lobe's integral: a scale and a bias for the head-on reflectance. */
function environmentResponse(roughness: Expr<'f32'>, facing: Expr<'f32'>): Expr<'vec2'> {
  const fit = vec4(-1, -0.0275, -0.572, 0.022)
    .mul(roughness)
    .add(vec4(1, 0.0425, 1.04, -0.04));
  const edge = min(fit.x.mul(fit.x), exp2(facing.mul(-9.28)))
    .mul(fit.x)
    .add(fit.y);
  return vec2(-1.04, 1.04).mul(edge).add(fit.zw);
}

/** The glTF model: Lambert under a GGX lobe, with height-correlated Smith masking. */
const metallicRoughness: ShadingModel = (
  { color, normal, specular, metalness, ...surface },
  toEye,
) => {
  const roughness = clamp(surface.roughness, MIN_ROUGHNESS, 1);
  const alphaSquared = pow(roughness, 4);
  const diffuse = color.mul(oneMinus(metalness));
  const headOn = mix(vec3(DIELECTRIC_REFLECTANCE), color, metalness);
  const facing = clamp(dot(normal, toEye), 1e-4, 1);
  const masking = (cosine: Expr<'f32'>): Expr<'f32'> =>
    sqrt(mix(cosine.mul(cosine), 1, alphaSquared));
  const eyeMasking = masking(facing);
  return {
    direct(toLight) {
      const halfway = normalize(toLight.add(toEye));
      const incidence = saturate(dot(normal, toLight));
      const alignment = saturate(dot(normal, halfway));
      const spread = mix(f32(1), alphaSquared, alignment.mul(alignment));
      const visibility = incidence.mul(eyeMasking).add(facing.mul(masking(incidence)));
      // Light is measured so that white matte shows it as it is, which cancels the 1 / pi of both terms.
      const lobe = alphaSquared.mul(0.5).div(max(spread.mul(spread).mul(visibility), 1e-12));
      const fresnel = mix(headOn, 1, pow(clamp(oneMinus(dot(toEye, halfway)), 1e-4, 1), 5)).mul(
        specular,
      );
      return mix(diffuse, lobe, fresnel).mul(incidence);
    },
    ambient(light) {
      const response = environmentResponse(roughness, facing);
      const reflected = headOn.mul(response.x).add(response.y).mul(specular);
      const mirror = light.reflection(reflect(toEye.negate(), normal), roughness);
      return mix(diffuse.mul(light.irradiance(normal)), mirror, reflected);
    },
  };
};

/** The metallic-roughness material of glTF. */
export function createStandardMaterial<const U extends Uniforms, const T extends Textures>(
  options: StandardOptions<U, T> = {},
): Material<StandardOptions<U, T>> {
  // Adding to a spread gives each object a shape of its own, which makes every later read slow.
  return new Material(Object.assign({}, options, { shading: metallicRoughness }));
}
