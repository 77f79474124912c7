/** The seed that follows `seed`. A whole number below 2^32, so it can be stored and sent. */
export function nextSeed(seed: number): number {
  return (seed + 0x9e3779b9) >>> 0;
}

/** A number from 0 up to 1. Neighbouring seeds give unrelated ones. */
export function randomOf(seed: number): number {
  let bits = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}
