import { TextureInfo, type Material, type Texture } from '@gltf-transform/core';
import {
  KHRMaterialsEmissiveStrength,
  KHRMaterialsSpecular,
  KHRMaterialsUnlit,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { clamp } from '@zfx/core';
import type { MapRole, ModelMap, ModelMaterial } from '../model/model-data.js';
import { splitBrightness, type Output } from './output.js';
import { Textures } from './textures.js';

const WRAPS = { repeat: 10497, clamp: 33071, mirror: 33648 } as const;
const ALPHA_MODES = { opaque: 'OPAQUE', mask: 'MASK', blend: 'BLEND' } as const;

export interface WrittenMaterial {
  readonly material: Material;
  /** How many sets of texture coordinates a part must have to use it. */
  readonly uvSetCount: number;
}

interface Slot {
  readonly map: ModelMap;
  readonly texture: Texture;
}

export async function writeMaterials(output: Output): Promise<WrittenMaterial[]> {
  const textures = new Textures(output);
  const written: WrittenMaterial[] = [];
  for (const source of output.model.materials) {
    const slots = await fillSlots(source, textures, output);
    const uvSetCount = Math.max(0, ...[...slots.values()].map(({ map }) => (map.uvSet ?? 0) + 1));
    written.push({ material: writeMaterial(source, slots, output), uvSetCount });
  }
  return written;
}

async function fillSlots(
  { name, maps, shading }: ModelMaterial,
  textures: Textures,
  output: Output,
): Promise<Map<MapRole, Slot>> {
  const slots = new Map<MapRole, Slot>();
  const drop = (role: MapRole, reason: string): void =>
    output.warn('dropped-map', `the ${role} map of material "${name}" is left out: ${reason}`);
  const { opacity } = maps;
  const color = maps.color && output.model.images[maps.color.image].bytes ? maps.color : undefined;
  if (opacity && color && placementOf(opacity) !== placementOf(color)) {
    drop('opacity', 'glTF needs it to lie exactly on the colour map');
  } else if (opacity) {
    const texture = await textures.withOpacity(color?.image, opacity.image);
    if (texture) slots.set('color', { map: color ?? opacity, texture });
  }

  const roles: MapRole[] = ['color', 'emissive', 'normal', 'occlusion', 'metalRoughness'];
  if (shading !== 'unlit') roles.push('specular');
  for (const role of roles) {
    const map = maps[role];
    const texture = map && !slots.has(role) && (await textures.plain(map.image));
    if (texture) slots.set(role, { map, texture });
  }
  for (const role of ['height', 'light', 'reflection'] as const) {
    if (maps[role]) drop(role, 'glTF has no place for it');
  }
  return slots;
}

function placementOf({
  uvSet = 0,
  offset = [0, 0],
  rotation = 0,
  scale = [1, 1],
}: ModelMap): string {
  return [uvSet, offset, rotation, scale].join();
}

function writeMaterial(source: ModelMaterial, slots: Map<MapRole, Slot>, output: Output): Material {
  const { document } = output;
  const { shading, color, specular } = source;
  const [emissive, emissiveStrength] = splitBrightness(source.emissive);
  const textureOf = (role: MapRole): Texture | null => slots.get(role)?.texture ?? null;
  const material = document
    .createMaterial(source.name)
    .setExtras({ ...source.extras })
    .setBaseColorFactor([clamp(color[0]), clamp(color[1]), clamp(color[2]), clamp(color[3])])
    .setEmissiveFactor(emissive)
    .setMetallicFactor(shading === 'phong' ? 0 : clamp(source.metalness))
    .setRoughnessFactor(clamp(shading === 'phong' ? phongRoughness(source) : source.roughness))
    .setAlphaMode(ALPHA_MODES[source.alphaMode])
    .setAlphaCutoff(Math.max(source.alphaCutoff, 0))
    .setDoubleSided(source.doubleSided)
    .setBaseColorTexture(textureOf('color'))
    .setEmissiveTexture(textureOf('emissive'))
    .setNormalTexture(textureOf('normal'))
    .setNormalScale(source.maps.normal?.strength ?? 1)
    .setOcclusionTexture(textureOf('occlusion'))
    .setOcclusionStrength(clamp(source.maps.occlusion?.strength ?? 1))
    .setMetallicRoughnessTexture(textureOf('metalRoughness'));
  const describe = (role: MapRole, info: TextureInfo | null): void => {
    const map = slots.get(role)?.map;
    if (map && info) describeMap(map, info, output);
  };
  describe('color', material.getBaseColorTextureInfo());
  describe('emissive', material.getEmissiveTextureInfo());
  describe('normal', material.getNormalTextureInfo());
  describe('occlusion', material.getOcclusionTextureInfo());
  describe('metalRoughness', material.getMetallicRoughnessTextureInfo());

  if (shading === 'unlit') {
    const unlit = document.createExtension(KHRMaterialsUnlit).createUnlit();
    return material.setExtension(unlit.extensionName, unlit);
  }
  if (emissiveStrength > 1) {
    const glow = document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
    material.setExtension(glow.extensionName, glow.setEmissiveStrength(emissiveStrength));
  }
  if (slots.has('specular') || specular.some((value) => value !== 1)) {
    const [r, g, b] = specular.map((value) => Math.max(value, 0));
    const tint = document.createExtension(KHRMaterialsSpecular).createSpecular();
    tint.setSpecularColorFactor([r, g, b]).setSpecularColorTexture(textureOf('specular'));
    describe('specular', tint.getSpecularColorTextureInfo());
    material.setExtension(tint.extensionName, tint);
  }
  return material;
}

/** The roughness whose highlight is as wide as that of a Blinn-Phong exponent. */
function phongRoughness({ specular, shininess }: ModelMaterial): number {
  return specular.some((value) => value > 0) ? (2 / (Math.max(shininess, 0) + 2)) ** 0.25 : 1;
}

function describeMap(map: ModelMap, info: TextureInfo, { document }: Output): void {
  const { uvSet = 0, wrapU = 'repeat', wrapV = 'repeat', offset, rotation, scale } = map;
  info.setTexCoord(uvSet).setWrapS(WRAPS[wrapU]).setWrapT(WRAPS[wrapV]);
  if (map.pixelated) info.setMagFilter(TextureInfo.MagFilter.NEAREST);
  if (!offset && !rotation && !scale) return;
  const transform = document.createExtension(KHRTextureTransform).createTransform();
  if (offset) transform.setOffset([...offset]);
  if (rotation) transform.setRotation(rotation);
  if (scale) transform.setScale([...scale]);
  info.setExtension(transform.extensionName, transform);
}
