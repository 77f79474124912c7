import { clamp } from '@zfx/core';
import {
  createMaterial,
  srgbToLinear,
  type ImageTable,
  type MapRole,
  type ModelMap,
  type ModelMaterial,
  type Warnings,
} from '../../model/importing.js';
import { separateDisk } from '../paths.js';
import type { Clip, LightWaveObject, Surface, Texture, Triple } from './object-data.js';

/** The colour comes first, as there are only two sets of coordinates to give out. */
const ROLES = new Map<string, MapRole>([
  ['COLR', 'color'],
  ['TRAN', 'opacity'],
  ['NRML', 'normal'],
  ['BUMP', 'height'],
  ['LCOL', 'emissive'],
  ['LUMI', 'emissive'],
  ['SPEC', 'specular'],
  ['DIFF', 'occlusion'],
]);
/** Real copies point straight at their original. */
const MAX_COPIES_OF_COPIES = 8;

/** A surface as a material, with what a mesh must supply for it. */
export interface Look {
  readonly surface: Surface;
  readonly material: ModelMaterial;
  /** How each of at most two sets of texture coordinates is made. */
  readonly mappings: readonly Texture[];
  /** Whether vertex colours stand in for the surface's colour. */
  readonly isPainted: boolean;
}

export interface LookContext {
  readonly object: LightWaveObject;
  /** The keys of all the object's vertex maps. */
  readonly mapKeys: ReadonlySet<string>;
  readonly images: ImageTable;
  readonly warnings: Warnings;
}

export function createLook(surface: Surface, context: LookContext): Look {
  const { maps, mappings } = createMaps(surface, context);
  const isPainted = !maps.color && context.mapKeys.has(surface.colorMap?.key ?? '');
  // An image takes the place of the value under it, where ours multiply.
  const base: Triple = maps.color || isPainted ? [1, 1, 1] : surface.color;
  const shade = (color: Triple, amount: number): Triple => {
    const factor = surface.roughness === undefined ? srgbToLinear(amount) : Math.max(0, amount);
    return [color[0] * factor, color[1] * factor, color[2] * factor];
  };
  const glow = surface.luminousColor ?? (maps.color ? base : surface.color);
  const emissive = maps.emissive
    ? shade(surface.luminousColor ? [1, 1, 1] : glow, surface.luminosity || 1)
    : shade(glow, surface.luminosity);
  if (maps.color && surface.luminosity > 0 && !surface.luminousColor) maps.emissive ??= maps.color;
  const [r, g, b] = surface.color.map((x) => 1 + (x - 1) * clamp(surface.highlightTint));

  const material = createMaterial({
    name: surface.name,
    color: [
      ...shade(base, clamp(surface.diffuse)),
      maps.opacity ? 1 : 1 - clamp(surface.transparency),
    ],
    emissive,
    specular: shade([r, g, b], maps.specular ? 1 : clamp(surface.specular)),
    shininess: surface.shininess,
    doubleSided: surface.isDoubleSided,
    maps,
    ...(surface.roughness !== undefined && {
      shading: 'standard',
      specular: [1, 1, 1],
      roughness: clamp(surface.roughness),
      metalness: clamp(surface.metalness ?? 0),
    }),
  });
  return { surface, material, mappings, isPainted };
}

type Maps = { [Role in MapRole]?: ModelMap };

function createMaps(
  surface: Surface,
  { object, images, warnings }: LookContext,
): { maps: Maps; mappings: Texture[] } {
  const maps: Maps = {};
  const mappings: Texture[] = [];
  const leaveOut = (why: string): void => {
    const message = `a texture of the surface "${surface.name}" is left out: ${why}`;
    warnings.add('lwo/texture-left-out', message, { file: object.file });
  };
  const addImage = (name: string): number => images.add(separateDisk(name), object.file);

  const usable = surface.textures.filter(({ channel, image, projection }) => {
    if (!findClip(object, image).file) leaveOut('it is not a still image');
    else if (!projection || projection === 'front') leaveOut('its projection depends on the view');
    else if (!ROLES.has(channel)) leaveOut(`there is no map for its channel, ${channel}`);
    else return true;
    return false;
  });
  for (const [channel, role] of ROLES) {
    const layers = usable.filter((texture) => texture.channel === channel);
    const texture = layers.findLast(({ covers }) => covers) ?? layers.at(0);
    if (!texture || maps[role]) continue;
    if (texture !== layers.at(-1)) leaveOut('layers are not blended');
    const { file = '', isNegative = false } = findClip(object, texture.image);
    const isInverted = texture.isNegative !== isNegative;
    let uvSet = mappings.findIndex((other) => mappingKey(other) === mappingKey(texture));
    if (role === 'opacity' && !isInverted) {
      leaveOut('its white is see-through; invert both the image and the layer');
    } else if (uvSet < 0 && mappings.length === 2) {
      leaveOut('it needs a third set of texture coordinates');
    } else {
      if (uvSet < 0) uvSet = mappings.push(texture) - 1;
      const [wrapU, wrapV] = texture.wrap;
      const goesAround = texture.projection === 'cylindrical' || texture.projection === 'spherical';
      maps[role] = {
        image: addImage(file),
        ...(uvSet === 1 && { uvSet }),
        // Faces on the seam reach past the image's edge.
        ...(wrapU !== 'repeat' &&
          !(goesAround && wrapU === 'clamp' && texture.repeats[0] >= 1) && { wrapU }),
        ...(wrapV !== 'repeat' && { wrapV }),
        ...(texture.isPixelated && { pixelated: true }),
        ...(role === 'height' && {
          strength: texture.amplitude * surface.bump * (isInverted ? -1 : 1),
        }),
      };
    }
  }
  const reflection = findClip(object, surface.reflectionImage).file;
  if (reflection && surface.reflection > 0) maps.reflection = { image: addImage(reflection) };
  return { maps, mappings };
}

function mappingKey({ projection, uvMap, axis, center, size, rotation, repeats }: Texture): string {
  return JSON.stringify(
    projection === 'uv' ? uvMap : [projection, axis, center, size, rotation, repeats],
  );
}

function findClip({ clips }: LightWaveObject, image: Texture['image']): Clip {
  if (typeof image !== 'number') return { file: image };
  const clip = clips.get(image);
  let original = clip;
  for (let i = 0; i < MAX_COPIES_OF_COPIES && original?.original !== undefined; i++) {
    original = clips.get(original.original);
  }
  return { ...clip, file: original?.file };
}
