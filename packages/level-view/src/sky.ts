import type { LevelTexture } from '@zfx/level/textures';
import {
  abs,
  max,
  mix,
  sample,
  sampleLevel,
  sin,
  smoothstep,
  sqrt,
  vec2,
  vec3,
} from '@zfx/render-device/shader';
import { createUnlitMaterial } from '@zfx/renderer';
import type { Material, PixelInputs, Surface, Texture } from '@zfx/renderer';
import type { MakeTexture } from './materials.js';
import { meanColor } from './mean-color.js';
import { splitSky } from './sky-layers.js';

type Inputs = PixelInputs<{ haze: readonly [0, 0, 0] }, { back: Texture; front: Texture }>;
type DomeInputs = PixelInputs<Record<never, never>, { dome: Texture; glow: Texture }>;

/** Bends the cloud ceiling down to meet the horizon; 0 would make it flat and endless. */
const CURVE = 0.3;
/** Whole images a second. */
const BACK_DRIFT = 0.008;
const FRONT_DRIFT = 0.018;
/** The sine of the height above the horizon at which haze has cleared. */
const HAZE_HEIGHT = 0.3;
const HAZE_BRIGHTNESS = 1.35;

/** How far a dome's glow sways, in whole images, and by what share its bright parts ripple. */
const GLOW_SWAY = 0.006;
const GLOW_RIPPLE = 0.45;
/** Keeps the horizon clear of the image's edge, where it would wrap. */
const DOME_RADIUS = 0.49;

const PLAIN_HORIZON = [0.56, 0.67, 0.8] as const;
const PLAIN_ZENITH = [0.09, 0.22, 0.54] as const;

/** Colours by the direction of view alone, so the faces' own shape and distance do not show. */
export function createSkyMaterial(
  label: string,
  image: LevelTexture,
  makeTexture: MakeTexture,
): Material {
  const shared = { label, fog: false };
  const isStandIn = image.path === undefined;
  if (isStandIn) return createUnlitMaterial({ ...shared, surface: plainSky });
  if (image.glowMap) {
    const textures = { dome: makeTexture(image), glow: makeTexture(image.glowMap) };
    return createUnlitMaterial({ ...shared, textures, surface: domeSky });
  }
  const { back, front } = splitSky(image);
  const [r, g, b] = meanColor(back).map((channel) => channel * HAZE_BRIGHTNESS);
  return createUnlitMaterial({
    ...shared,
    uniforms: { haze: [r, g, b] },
    textures: { back: makeTexture(back), front: makeTexture(front) },
    surface: cloudySky,
  });
}

function plainSky(_: Surface, { toEye }: PixelInputs): Partial<Surface> {
  return { color: mix(vec3(...PLAIN_HORIZON), vec3(...PLAIN_ZENITH), sqrt(abs(toEye.y))) };
}

function cloudySky(_: Surface, { toEye, scene, textures, uniforms }: Inputs): Partial<Surface> {
  const height = abs(toEye.y);
  const place = vec2(toEye.x, toEye.z.negate()).div(height.add(CURVE));
  const back = sample(textures.back, place.mul(0.8).add(scene.time.mul(BACK_DRIFT)));
  const front = sample(textures.front, place.mul(0.6).add(scene.time.mul(FRONT_DRIFT)));
  const clouds = mix(back.xyz, front.xyz, front.w);
  return { color: mix(uniforms.haze, clouds, smoothstep(-0.05, HAZE_HEIGHT, height)) };
}

/** A stereographic map of the upper half of the sky, which the lower half mirrors. */
function domeSky(_: Surface, { toEye, scene, textures }: DomeInputs): Partial<Surface> {
  const place = vec2(toEye.x, toEye.z).mul(-DOME_RADIUS).div(abs(toEye.y).add(1)).add(0.5);
  const across = vec2(place.y, place.x);
  const sway = sin(across.mul(17).add(scene.time.mul(0.35))).mul(GLOW_SWAY);
  const glow = sampleLevel(textures.glow, place.add(sway), 0).xyz;
  const waves = sin(
    place
      .mul(vec2(47, 31))
      .add(sin(across.mul(23)))
      .add(scene.time.mul(0.9)),
  );
  const brightness = smoothstep(0.03, 0.3, max(glow.x, max(glow.y, glow.z)));
  const ripple = waves.x.mul(waves.y).mul(brightness).mul(GLOW_RIPPLE).add(1);
  return { color: sample(textures.dome, place).xyz.add(glow.mul(ripple)) };
}
