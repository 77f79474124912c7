import type { SurfaceKind } from '@zfx/level';
import type { LevelTexture } from '@zfx/level/textures';
import { max, oneMinus, smoothstep } from '@zfx/render-device/shader';
import { createPhongMaterial, createTexture } from '@zfx/renderer';
import type { Material, Surface, TexelImage, Texture, TextureOptions } from '@zfx/renderer';
import { dimming } from './lighting.js';
import { createLiquidMaterial } from './liquids.js';
import { createSkyMaterial } from './sky.js';
import { LIVE_LIGHT, type SurfaceLight } from './surface-light.js';

/** In linear light: texels start to glow at the first, and glow fully from the second. */
const GLOW_RANGE = [0.12, 0.35] as const;
/** Lamps have to stand out from walls that the light has brightened. */
const GLOW_STRENGTH = 1.8;

/** Of all glossy surfaces: polished, and short of a mirror. */
const SHININESS = 36;

export type MakeTexture = (image: TexelImage) => Texture;

export interface MaterialSet {
  /** The same material for the same texture and kind. An `opaque` liquid hides what is in it. */
  get(name: string, kind: SurfaceKind, opaque?: boolean): Material;
  dispose(): void;
}

/**
 * @param gain How much the level's light was strengthened.
 * @param brightness Multiplies every texture but the sky's.
 */
export function createMaterialSet(
  images: ReadonlyMap<string, LevelTexture>,
  filter: TextureOptions['filter'],
  gain: number,
  light: SurfaceLight = LIVE_LIGHT,
  brightness = 1,
): MaterialSet {
  const materials = new Map<string, Material>();
  const textures: Texture[] = [];
  const grey = greyTexture();
  // Which texels glow is decided before they are brightened.
  const glowing: typeof glow = brightness === 1 ? glow : (surface) => glowBy(surface, brightness);

  function create(label: string, kind: SurfaceKind, opaque: boolean): Material {
    const image = images.get(label) ?? grey;
    const makeTexture: MakeTexture = (texels) => {
      const texture = createTexture(texels, { label, filter: kind === 'sky' ? 'linear' : filter });
      textures.push(texture);
      return texture;
    };
    if (kind === 'sky') return createSkyMaterial(label, image, makeTexture);
    const map = makeTexture(image);
    const tint = dimming(image, gain) * brightness;
    if (kind !== 'solid' && kind !== 'cutout')
      return createLiquidMaterial(label, kind, map, tint, light, opaque);
    const [normalMap, specularMap, emissiveMap] = [
      image.normalMap,
      image.glossMap,
      image.glowMap,
    ].map((further) => further && makeTexture(further));
    const hasRelief = normalMap !== undefined || specularMap !== undefined;
    return createPhongMaterial({
      label,
      map,
      normalMap,
      specularMap,
      emissiveMap,
      emissiveIntensity: GLOW_STRENGTH,
      shininess: SHININESS,
      color: image.fullbright && !emissiveMap ? undefined : [tint, tint, tint],
      specular: specularMap ? undefined : [0, 0, 0],
      // Other textures use alpha as a mask for effects, and holes in them would show the void.
      alphaTest: kind === 'cutout' ? 0.5 : 0,
      textures: light.textures,
      uniforms: light.uniforms,
      surface: light.over(image.fullbright && !emissiveMap ? glowing : undefined, hasRelief),
    });
  }

  return {
    get(name, kind, opaque = false) {
      const key = `${kind} ${opaque} ${name}`;
      if (!materials.has(key)) materials.set(key, create(name, kind, opaque));
      return materials.get(key)!;
    },
    dispose() {
      for (const material of materials.values()) material.dispose();
      for (const texture of textures.splice(0)) texture.dispose();
      materials.clear();
    },
  };
}

/** An image no longer says which palette entries it used, so its bright texels stand for them. */
function glow(surface: Surface): Partial<Surface> {
  return glowBy(surface, 1);
}

function glowBy({ color }: Surface, brightness: number): Partial<Surface> {
  const share = smoothstep(...GLOW_RANGE, max(color.x, max(color.y, color.z)));
  return {
    color: color.mul(oneMinus(share).mul(brightness)),
    emissive: color.mul(share).mul(GLOW_STRENGTH),
  };
}

function greyTexture(): LevelTexture {
  const data = Uint8Array.of(128, 128, 128, 255);
  return { width: 1, height: 1, data, path: undefined, cutout: false, fullbright: false };
}
