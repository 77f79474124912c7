import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createSimdSurveyor, scalarSurvey } from '../src/container/checks.js';
import { CRC_STANDARDS, createCrc } from '../src/crc/index.js';
import { crc32 } from '../src/crc32.js';
import { createRandom } from './fuzz.js';

const DIGITS = Buffer.from('123456789');
/** The published checksums of those digits. */
const CHECKS = {
  'CRC-5/USB': 0x19,
  'CRC-7/MMC': 0x75,
  'CRC-8/SMBUS': 0xf4,
  'CRC-8/MAXIM-DOW': 0xa1,
  'CRC-8/AUTOSAR': 0xdf,
  'CRC-15/CAN': 0x059e,
  'CRC-16/ARC': 0xbb3d,
  'CRC-16/IBM-3740': 0x29b1,
  'CRC-16/IBM-SDLC': 0x906e,
  'CRC-16/KERMIT': 0x2189,
  'CRC-16/MODBUS': 0x4b37,
  'CRC-16/USB': 0xb4c8,
  'CRC-16/XMODEM': 0x31c3,
  'CRC-24/OPENPGP': 0x21cf02,
  'CRC-32': 0xcbf43926,
  'CRC-32C': 0xe3069283,
  'CRC-32/BZIP2': 0xfc891918,
  'CRC-32/CKSUM': 0x765e7680,
  'CRC-32/MPEG-2': 0x0376e6e7,
  'CRC-64/ECMA-182': 0x6c40df5f0b497347n,
  'CRC-64/XZ': 0x995dc9bbdf1939fan,
};

const random = createRandom(3);
const NOISE = Uint8Array.from({ length: 100_000 }, () => random(256));
const zlibCrc = (bytes) => {
  const packed = gzipSync(bytes, { level: 0 });
  return packed.readUInt32LE(packed.length - 8);
};

test.each([
  ...Object.entries(CRC_STANDARDS).map(([name, parameters]) => [name, parameters, CHECKS[name]]),
  ['CRC-3/GSM', { width: 3, polynomial: 3, finalXor: 7 }, 4],
  ['CRC-12/UMTS', { width: 12, polynomial: 0x80f, reflectOut: true }, 0xdaf],
  ['CRC-16/RIELLO', { width: 16, polynomial: 0x1021, initial: 0xb2aa, reflectIn: true }, 0x63d0],
  ['CRC-40/GSM', { width: 40, polynomial: 0x4820009n, finalXor: 0xffffffffffn }, 0xd4164fc646n],
])('%s, whole and in pieces', (_, parameters, check) => {
  const crc = createCrc(parameters);
  expect(crc(DIGITS)).toBe(check);
  expect(crc(DIGITS.subarray(4), crc(DIGITS.subarray(0, 4)))).toBe(check);
});

test.each([
  { width: 0, polynomial: 1 },
  { width: 33, polynomial: 1 },
  { width: 8, polynomial: 0x107 },
  { width: 8, polynomial: 7, initial: -1 },
  { width: 8, polynomial: 7.5 },
])('%j is refused', (parameters) => {
  expect(() => createCrc(parameters)).toThrow(
    expect.objectContaining({ code: 'crc/bad-parameters' }),
  );
});

test('crc32 agrees with zlib at every length and offset, and in pieces', () => {
  for (let length = 0; length < 40; length++) {
    const bytes = NOISE.subarray(length, length * 2);
    expect(crc32(bytes)).toBe(zlibCrc(bytes));
  }
  expect(crc32(NOISE.subarray(777), crc32(NOISE.subarray(0, 777)))).toBe(zlibCrc(NOISE));
});

test.each([
  ['SIMD', createSimdSurveyor()],
  ['scalar', scalarSurvey],
])("CBF's %s checks", (_, survey) => {
  const edges = [0, 4800, 4864, 9600, 24_576 + 4800, 2 * 24_576 + 4800, 99_000];
  for (const length of edges.flatMap((edge) => [edge, edge + 1, edge + 63, edge + 64])) {
    const bytes = NOISE.subarray(0, length);
    expect(survey(bytes, 0, 0), `${length}`).toMatchObject({
      checksum: zlibCrc(bytes),
      isFinite: true,
    });
  }

  for (let run = 0; run < 200; run++) {
    const length = 1 + random(run % 2 ? 200 : 30_000);
    const at = [0, length - 1, random(length)][run % 3];
    const floats = new Float32Array(length + 2).fill(-3e38);
    floats[0] = floats[length + 1] = NaN;
    const isFinite = () => survey(new Uint8Array(floats.buffer), 4, 4 + length * 4).isFinite;
    expect(isFinite()).toBe(true);
    floats[at + 1] = [NaN, Infinity, -Infinity][random(3)];
    expect(isFinite()).toBe(false);

    for (const [Indices, largest] of [
      [Uint16Array, 0xfffe],
      [Uint32Array, 0xfffffffe],
    ]) {
      // Larger values lie on both sides, in a file that does not start its buffer.
      const start = 4 + random(run % 4 ? 20_000 : 1);
      const all = new Indices(start + length + random(20_000)).fill(-1);
      const indices = all.subarray(start, start + length).fill(7);
      indices[at] = largest;
      const { largestOf } = survey(new Uint8Array(all.buffer, 8), 0, 0);
      expect(largestOf(indices)).toBe(largest);
      expect(largestOf(indices.slice())).toBe(largest);
    }
  }
});
