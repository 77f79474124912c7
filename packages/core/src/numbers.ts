const FNV_BASIS = 0x811c9dc5;
const FNV_PRIME = 0x01000193;
const TURN = 2 * Math.PI;

/** NaN stays NaN. */
export function clamp(value: number, least = 0, most = 1): number {
  return Math.min(Math.max(value, least), most);
}

/** The same angle, within half a turn of 0. Radians. */
export function wrapAngle(angle: number): number {
  return angle - TURN * Math.round(angle / TURN);
}

/** From a colour's channel as a screen shows it, 0 to 1, to linear light. */
export function srgbToLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

/**
 * FNV-1a in 32 bits, over bytes or a text's code units. It catches mistakes, not forgeries.
 * @param hash An earlier result, to go on from.
 */
export function fnv1a(data: string | Uint8Array, hash: number = FNV_BASIS): number {
  if (typeof data === 'string') {
    for (let i = 0; i < data.length; i++) hash = Math.imul(hash ^ data.charCodeAt(i), FNV_PRIME);
  } else {
    for (let i = 0; i < data.length; i++) hash = Math.imul(hash ^ data[i], FNV_PRIME);
  }
  return hash >>> 0;
}

/**
 * Gives numbers from 0 up to 1, the same in every engine for one whole `seed`: a Weyl sequence
 * through MurmurHash3's finaliser. It is not for secrets.
 */
export function createRandom(seed: number): () => number {
  let state = seed | 0;
  return () => {
    let bits = (state = (state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}
