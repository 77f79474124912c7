import type { MapRole, ModelMaterial } from '@zfx/assets';
import { createUnlitMaterial, type Material, type MaterialState } from '../materials/material.js';
import { createPhongMaterial } from '../materials/phong.js';
import { createStandardMaterial } from '../materials/standard.js';
import type { Uniforms } from '../materials/steps.js';
import type { Texture } from '../materials/texture.js';
import { placementOf, readFileMaps } from './map-reader.js';
import type { ModelTextures } from './textures.js';

/** Where each map goes. Of two for one place, the first that is there wins. */
const SLOTS = {
  color: 'map',
  emissive: 'emissiveMap',
  specular: 'specularMap',
  normal: 'normalMap',
  height: 'normalMap',
  occlusion: 'occlusionMap',
  metalRoughness: 'metalRoughnessMap',
  light: 'lightMap',
  opacity: 'opacityMap',
  reflection: 'reflectionMap',
} as const satisfies Partial<Record<MapRole, string>>;
const ROLES = /* @__PURE__ */ Object.keys(SLOTS) as (keyof typeof SLOTS)[];
type Slot = (typeof SLOTS)[keyof typeof SLOTS];
const REFLECTION_STRENGTH = 0.5;

/** Filled in place, since spreading one object into another cost more than all else here. */
type Draft = { -readonly [Key in keyof MaterialState]: MaterialState[Key] };

function addMaps(out: Draft, source: ModelMaterial, images: ModelTextures): void {
  const uniforms: Record<string, Uniforms[string]> = {};
  const found: Partial<Record<Slot, Texture>> = {};
  for (const role of ROLES) {
    const map = source.maps[role];
    if (!map) continue;
    const slot = SLOTS[role];
    if (found[slot] || !(found[slot] = images.get(source, role))) continue;
    if (slot !== 'opacityMap' && slot !== 'reflectionMap') out[slot] = found[slot];
    const { strength = 1 } = map;
    if (slot === 'normalMap') out.normalScale = strength;
    if (role === 'occlusion' && strength !== 1) uniforms.occlusionStrength = strength;
    if (role === 'reflection') uniforms.reflectionStrength = map.strength ?? REFLECTION_STRENGTH;
    else if (role !== 'light') Object.assign(uniforms, placementOf(slot, map));
  }
  const { opacityMap, reflectionMap } = found;
  if (!opacityMap && Object.keys(uniforms).length === 0) return;
  out.uniforms = uniforms;
  out.textures = {
    ...(opacityMap && { opacityMap: { data: opacityMap } }),
    ...(reflectionMap && { reflectionMap }),
  };
  out.readSurface = readFileMaps;
}

function alphaTestOf({ alphaMode, alphaCutoff, color }: ModelMaterial): number {
  if (alphaMode === 'blend') return 1 / 255;
  // The renderer's test leaves out the colour's alpha, and a file's cutoff takes it in.
  return alphaMode === 'mask' ? alphaCutoff / Math.max(color[3], 1e-6) : 0;
}

export function materialOf(source: ModelMaterial, images: ModelTextures): Material {
  const { name, shading, color, emissive } = source;
  const isBlended = source.alphaMode === 'blend';
  const options: Draft = {
    label: name || undefined,
    side: source.doubleSided ? 'both' : 'front',
    emissive,
    color: isBlended ? color : color.slice(0, 3),
    blend: isBlended ? 'alpha' : 'none',
    alphaTest: alphaTestOf(source),
  };
  addMaps(options, source, images);
  // Without the map that says where it glows, it would glow all over.
  if (source.maps.emissive && !options.emissiveMap) options.emissive = undefined;
  if (shading === 'unlit') return createUnlitMaterial(options);
  options.specular = source.specular;
  if (shading === 'phong') {
    // A power below 1 would spread a highlight over all that the light reaches.
    options.shininess = Math.max(source.shininess, 1);
    return createPhongMaterial(options);
  }
  options.metalness = source.metalness;
  options.roughness = source.roughness;
  return createStandardMaterial(options);
}
