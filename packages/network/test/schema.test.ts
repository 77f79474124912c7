import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { build } from 'vite';
import { describe, expect, it } from 'vitest';
import { defineMessage, field, fingerprintOf } from '../src/index.js';
import { codeOf, mutations } from './replication/fuzz.js';

const everything = defineMessage('everything', {
  on: field.bool(),
  small: field.int(-3, 9),
  large: field.uint(32),
  metres: field.fixed(-100, 100, 1 / 64),
  single: field.float32(),
  double: field.float64(),
  team: field.oneOf(['red', 'blue', 7]),
  text: field.string(12),
  raw: field.bytes(9),
  pairs: field.list(field.struct({ key: field.uint(3), note: field.optional(field.string(2)) }), 5),
  triple: field.array(field.int(0, 4), 3),
});
const finite = { noNaN: true, noDefaultInfinity: true };
const values = fc.record(
  {
    on: fc.boolean(),
    small: fc.integer({ min: -3, max: 9 }),
    large: fc.integer({ min: 0, max: 2 ** 32 - 1 }),
    metres: fc.integer({ min: -6400, max: 6400 }).map((steps) => steps / 64),
    single: fc.float(finite).map((value) => value || 0),
    double: fc.double(finite),
    team: fc.constantFrom('red', 'blue', 7),
    text: fc.string({ unit: 'binary', maxLength: 6 }),
    raw: fc.uint8Array({ maxLength: 9 }),
    pairs: fc.array(
      fc.record(
        { key: fc.nat(7), note: fc.option(fc.string({ maxLength: 2 }), { nil: undefined }) },
        { noNullPrototype: true },
      ),
      { maxLength: 5 },
    ),
    triple: fc.tuple(fc.nat(4), fc.nat(4), fc.nat(4)),
  },
  { noNullPrototype: true },
);
const through = (one, value) => {
  const message = defineMessage('one', { one });
  return message.decode(message.encode({ one: value })).one;
};

describe('messages', () => {
  it('come back as they went, into a new object or a used one, within maxBytes', () => {
    const used = everything.create();
    for (const value of fc.sample(values, { seed: 1, numRuns: 200 })) {
      const bytes = everything.encode(value);
      expect(bytes.length).toBeLessThanOrEqual(everything.maxBytes);
      expect(everything.decode(bytes)).toEqual(value);
      expect(everything.decode(bytes, used)).toEqual(value);
    }
  });

  it('are packed by the bit, lowest first', () => {
    const message = defineMessage('m', { a: field.bool(), b: field.int(10, 17), c: field.uint(5) });
    expect([...message.encode({ a: true, b: 12, c: 31 })]).toEqual([0b1111_010_1, 1]);
  });

  it('round, clamp and wrap, and keep zero exact', () => {
    expect(through(field.fixed(-1, 1, 0.25), 0.4)).toBe(0.5);
    expect(through(field.fixed(-1, 1, 0.25), 1e300)).toBe(1);
    expect(through(field.fixed(-0.7, 0.3, 0.1), 0)).toBe(0);
    expect(through(field.fixed(-0.7, 0.3, 0.1), 5)).toBeCloseTo(0.3, 12);
    expect(through(field.angle(12), 2.5 * Math.PI)).toBe(Math.PI / 2);
    expect(through(field.angle(12), Math.PI)).toBe(-Math.PI);
    expect(through(field.float32(), 1e300)).toBeLessThan(Infinity);
    expect(through(field.string(4), '\ufeff<b>')).toBe('\ufeff<b>');
  });

  it('carry a large payload, and copy it out of a Buffer', () => {
    const message = defineMessage('chunk', { on: field.bool(), data: field.bytes(70000) });
    const data = Uint8Array.from({ length: 70000 }, (_, i) => i * 7);
    const bytes = Buffer.from(message.encode({ on: true, data }));
    const decoded = message.decode(bytes);
    bytes.fill(0);
    expect(Buffer.compare(decoded.data, data)).toBe(0);
  });

  it.each([
    [{ small: 10 }, 'everything: small: 10 is not a whole number from -3 to 9'],
    [{ small: 0.5 }, 'small: 0.5 is not'],
    [{ metres: NaN }, 'metres: NaN is not a finite number'],
    [{ on: undefined }, 'on: undefined is not true or false'],
    [{ team: 'green' }, 'team: "green" is not one of'],
    [{ text: 'x'.repeat(13) }, 'at most 12 characters'],
    [{ raw: new Uint8Array(10) }, 'raw: 10 is not'],
    [{ pairs: [{ key: 8 }] }, 'pairs: key: 8 is not'],
    [{ triple: [1] }, 'an array of 3'],
  ])('refuse to write %o', (wrong, words) => {
    expect(() => everything.encode({ ...everything.create(), ...wrong })).toThrow(words);
  });

  it.each([
    ['out of range', field.int(0, 4), [5]],
    ['out of range', field.float32(), [0, 0, 0xc0, 0x7f]],
    ['not finite', field.float64(), [0, 0, 0, 0, 0, 0, 0xf0, 0x7f]],
    ['not UTF-8', field.string(1), [0xfd, 3]],
    ['ends too soon', field.list(field.bool(), 2 ** 24), [0xff, 0xff, 0xff, 0]],
    ['follows the end', field.bool(), [1, 0]],
    ['follows the end', field.bool(), [3]],
  ])('refuse to read what is %s', (words, one, bytes) => {
    expect(() => defineMessage('m', { one }).decode(Uint8Array.from(bytes))).toThrow(words);
  });

  it('read damaged bytes as a valid message or not at all', () => {
    const seeds = fc.sample(values, { seed: 2, numRuns: 20 }).map(everything.encode);
    const codes = new Set();
    for (const bytes of mutations(seeds, 1500)) {
      codes.add(codeOf(() => everything.encode(everything.decode(bytes))));
    }
    expect(codes).toEqual(new Set(['ok', 'network/malformed']));
  });

  it('have a fingerprint that tells any difference', () => {
    const [a, b] = [field.uint(8), field.bool()];
    const variants = [
      { a, b },
      { b, a },
      { a, c: b },
      { a: field.uint(7), b },
      { a: field.int(1, 256), b },
      { a: field.fixed(0, 255, 1), b },
      { a, b: field.uint(1) },
      { a, b: field.oneOf(['x', 'y']) },
      { a, b: field.oneOf(['y', 'x']) },
    ].map((fields) => defineMessage('m', fields));
    expect(new Set(variants.map((message) => message.fingerprint)).size).toBe(variants.length);
    expect(defineMessage('m', { a, b }).fingerprint).toBe(variants[0].fingerprint);
    expect(fingerprintOf(...variants)).not.toBe(fingerprintOf(...variants.slice(1)));
  });

  it.each([
    () => field.int(3, 2),
    () => field.uint(33),
    () => field.fixed(0, 1, 0),
    () => field.fixed(0, 1e9, 1e-3),
    () => field.fixed(NaN, 1, 1),
    () => field.oneOf([]),
    () => defineMessage('m', { forgotten: field.bool }),
  ])('refuse the schema %s', (make) => expect(codeOf(make)).toBe('network/bad-schema'));

  it('work, as replication does, where making code from text is forbidden', async () => {
    const entry = fileURLToPath(new URL('fixtures/without-eval.js', import.meta.url));
    const [{ output }] = await build({
      configFile: false,
      logLevel: 'error',
      resolve: { conditions: ['zfx-source'] },
      build: { write: false, minify: false, lib: { entry, formats: ['es'] } },
    });
    const flags = ['--disallow-code-generation-from-strings', '--input-type=module'];
    const input = output[0].code;
    expect(execFileSync(process.execPath, flags, { input, encoding: 'utf8' })).toBe('300\n');
  });
});
