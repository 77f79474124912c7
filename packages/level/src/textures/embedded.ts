import type { Image } from '@zfx/assets';
import { decodeImage } from '@zfx/assets/image';
import { encodePng } from '@zfx/assets/png';
import { ZfxError } from '@zfx/core';
import type { EmbeddedTexture } from '../document.js';
import { levelTexture, type LevelTexture } from './texture.js';

/** Arguments of one call; engines take far more. */
const CHARACTERS_AT_ONCE = 8192;

/** Packs a texture as PNG images, with no loss, to be listed in a document's `textures`. */
export function embedTexture(name: string, texture: LevelTexture): EmbeddedTexture {
  const { fullbright, normalMap, glossMap, glowMap } = texture;
  return {
    name,
    color: pack(texture),
    ...(normalMap && { normal: pack(normalMap) }),
    ...(glossMap && { gloss: pack(glossMap) }),
    ...(glowMap && { glow: pack(glowMap) }),
    ...(fullbright && { fullbright }),
  };
}

/**
 * Decodes one of a document's `textures`. Its `path` is its name.
 * @throws ZfxError if one of its images is damaged.
 */
export async function decodeEmbeddedTexture(embedded: EmbeddedTexture): Promise<LevelTexture> {
  const { name, color, normal, gloss, glow, fullbright } = embedded;
  return {
    ...levelTexture(await unpack(color), name, fullbright),
    ...(normal !== undefined && { normalMap: await unpack(normal) }),
    ...(gloss !== undefined && { glossMap: await unpack(gloss) }),
    ...(glow !== undefined && { glowMap: await unpack(glow) }),
  };
}

function pack(image: Image): string {
  const bytes = encodePng(image);
  let binary = '';
  for (let at = 0; at < bytes.length; at += CHARACTERS_AT_ONCE) {
    const part = bytes.subarray(at, at + CHARACTERS_AT_ONCE);
    binary += Reflect.apply(String.fromCharCode, undefined, part) as string;
  }
  return btoa(binary);
}

async function unpack(text: string): Promise<Image> {
  let binary: string;
  try {
    binary = atob(text);
  } catch (cause) {
    throw new ZfxError('level/bad-texture', 'the image is not base64', { cause });
  }
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const { width, height, data } = await decodeImage(bytes);
  return { width, height, data };
}
