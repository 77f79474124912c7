import { ZfxError } from '@zfx/core';

/** From 0 up to 1, the same in every run. */
export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/** Good packets with bits flipped, cut short or lengthened, and some that are all noise. */
export function* mutations(seeds, count) {
  const random = seeded(count);
  const below = (limit) => Math.floor(random() * limit);
  for (let i = 0; i < count; i++) {
    const bytes = [...seeds[i % seeds.length]];
    const way = below(8);
    if (way === 0) bytes.length = below(bytes.length);
    else if (way === 1) bytes.push(below(256));
    else if (way === 2) for (let at = below(9); at < bytes.length; at++) bytes[at] = below(256);
    else
      for (let flips = 1 + below(3); flips > 0; flips--)
        bytes[below(bytes.length)] ^= 1 << below(8);
    yield Uint8Array.from(bytes);
  }
}

/** 'ok', or the code of the ZfxError that is thrown. Any other error is passed on. */
export function codeOf(work) {
  try {
    work();
    return 'ok';
  } catch (error) {
    if (error instanceof ZfxError) return error.code;
    throw error;
  }
}
