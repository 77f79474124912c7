// Kernels for checking a CBF file. src/container/checks.ts explains them, and holds their scalar twins.

/**
 * XORs each 16 bytes from `to` on with those that lie 145, 183, 211 and 300 vectors before `from`.
 * At `out` it leaves three words on what they were before: the largest of their float exponents, of
 * their words, and of their shorts.
 */
export function fold(to: usize, from: usize, length: usize, out: usize): void {
  const exponentMask = i32x4.splat(0x7f800000);
  let exponents = i32x4.splat(0);
  let words = exponents;
  let shorts = exponents;
  for (let back = from - 4800, end = to + length; to < end; to += 64, back += 64) {
    const a = foldVector(to, back);
    const b = foldVector(to + 16, back + 16);
    const c = foldVector(to + 32, back + 32);
    const d = foldVector(to + 48, back + 48);
    words = i32x4.max_u(words, i32x4.max_u(i32x4.max_u(a, b), i32x4.max_u(c, d)));
    shorts = i16x8.max_u(shorts, i16x8.max_u(i16x8.max_u(a, b), i16x8.max_u(c, d)));
    const ab = i32x4.max_u(v128.and(a, exponentMask), v128.and(b, exponentMask));
    const cd = i32x4.max_u(v128.and(c, exponentMask), v128.and(d, exponentMask));
    exponents = i32x4.max_u(exponents, i32x4.max_u(ab, cd));
  }
  store<u32>(out, largestWordLane(exponents));
  store<u32>(out, largestWordLane(words), 4);
  store<u32>(out, largestShortLane(shorts), 8);
}

/* @inline */
function foldVector(to: usize, back: usize): v128 {
  const vector = v128.load(to);
  const far = v128.xor(v128.load(back), v128.load(back, 1424));
  const near = v128.xor(v128.load(back, 1872), v128.load(back, 2480));
  v128.store(to, v128.xor(vector, v128.xor(far, near)));
  return vector;
}

function largestWordLane(words: v128): u32 {
  words = i32x4.max_u(words, i32x4.shuffle(words, words, 2, 3, 0, 1));
  return max(<u32>i32x4.extract_lane(words, 0), <u32>i32x4.extract_lane(words, 1));
}

function largestShortLane(shorts: v128): u32 {
  shorts = i16x8.max_u(shorts, i32x4.shuffle(shorts, shorts, 2, 3, 0, 1));
  shorts = i16x8.max_u(shorts, i32x4.shuffle(shorts, shorts, 1, 0, 1, 0));
  return max(<u32>i16x8.extract_lane_u(shorts, 0), <u32>i16x8.extract_lane_u(shorts, 1));
}

/** The largest 32-bit word, of the bits in `mask`. */
export function largestWord(at: usize, end: usize, mask: u32): u32 {
  const masks = i32x4.splat(mask);
  let most = i32x4.splat(0);
  for (; at + 64 <= end; at += 64) {
    const a = i32x4.max_u(v128.and(v128.load(at), masks), v128.and(v128.load(at, 16), masks));
    const b = i32x4.max_u(v128.and(v128.load(at, 32), masks), v128.and(v128.load(at, 48), masks));
    most = i32x4.max_u(most, i32x4.max_u(a, b));
  }
  let largest = largestWordLane(most);
  for (; at < end; at += 4) largest = max(largest, load<u32>(at) & mask);
  return largest;
}

export function largestShort(at: usize, end: usize): u32 {
  let most = i32x4.splat(0);
  for (; at + 64 <= end; at += 64) {
    const a = i16x8.max_u(v128.load(at), v128.load(at, 16));
    const b = i16x8.max_u(v128.load(at, 32), v128.load(at, 48));
    most = i16x8.max_u(most, i16x8.max_u(a, b));
  }
  let largest = largestShortLane(most);
  for (; at < end; at += 2) largest = max(largest, <u32>load<u16>(at));
  return largest;
}
