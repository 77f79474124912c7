import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createLog, createStringTable } from '../src/index.js';

const FILE = readFileSync(new URL('fixtures/strings-v1.txt', import.meta.url), 'utf8');

function table(options = {}, source = FILE) {
  const strings = createStringTable(options);
  expect(strings.load(source)).toEqual([]);
  return strings;
}

test('falls back from region to language to the fallback, label by label', () => {
  const strings = table({ language: 'de-AT' });
  expect(['play', 'quit', 'prompt'].map((l) => strings.get(l))).toEqual([
    'Spün',
    'Schließen',
    '> ',
  ]);
  expect(strings.languages).toEqual(['en', 'de', 'de-AT', 'pl', 'zh-Hans']);
});

test.each([
  ['de-CH', 'de'],
  ['zh-CN', 'zh-Hans'],
  ['zh-TW', 'en'],
  [['not a tag', 'fr', 'PL-pl', 'de'], 'pl'],
])('%s is served by %s', (wanted, language) => {
  const strings = table();
  strings.setLanguage(wanted);
  expect(strings.language).toBe(language);
});

test("plurals and numbers follow the text's own language", () => {
  const frags = (language, ...counts) =>
    counts.map((count) => table({ language }).get('frags', { count })).join('; ');
  expect(frags('en', 0, 1, 1200)).toBe('No frags; 1 frag; 1,200 frags');
  expect(frags('pl', 1, 22, 5, 1.5)).toBe('1 frag; 22 fragi; 5 fragów; 1,5 fraga');
  expect(frags('de', 1200)).toBe('1.200 Frags');
  expect(frags('zh', 1)).toBe('1 frag');
});

test('values and punctuation stay text', () => {
  expect(table().get('fragged', { killer: '{victim}', victim: '$&' })).toBe('{victim} fragged $&');
  expect(table().get('help')).toBe('"W" or "S"\n{a = b} # 1');
});

test('what is missing shows, and is logged once', () => {
  const codes = [];
  const strings = table({ log: createLog({ sinks: [([entry]) => codes.push(entry.code)] }) });
  for (let i = 0; i < 2; i++) {
    expect(strings.get('constructor')).toBe('constructor');
    expect(strings.get('fragged', { killer: 'A' })).toBe('A fragged {victim}');
  }
  expect(codes).toEqual(['strings/missing-label', 'strings/missing-value']);
  expect([strings.has('play'), strings.has('constructor')]).toEqual([true, false]);
});

test('a later file overrides single labels, in any encoding', () => {
  const strings = table({ language: 'de' }, Buffer.from(FILE.replaceAll('\n', '\r\n'), 'utf16le'));
  strings.load(Buffer.from('play = Zurück\r\n', 'latin1'), { language: 'de' });
  expect([strings.get('play'), strings.get('quit')]).toEqual(['Zurück', 'Schließen']);
});

test('bad lines are reported and the rest load', () => {
  const strings = createStringTable();
  const lines = ['a = 0', '[en]', 'oops', 'a[lots] = 1', 'a = 1', 'a = 2', 'b[one] = 1'];
  const warnings = strings.load([...lines, '[german]', 'a = 3'].join('\n'));
  expect(warnings.map(({ line, code }) => `${line} ${code}`)).toEqual([
    '1 strings/no-language',
    '3 strings/bad-line',
    '4 strings/bad-line',
    '6 strings/duplicate',
    '8 strings/bad-language',
    '7 strings/no-other-form',
  ]);
  expect(strings.get('a')).toBe('2');
  expect(() => strings.load('zfx-strings 2', { file: 'x.txt' })).toThrow(/^x.txt:1: version "2"/);
});

test('a file with no texts says so', () => {
  for (const source of [new Uint8Array(), 'zfx-strings 1\n[en]\n']) {
    expect(createStringTable().load(source)).toMatchObject([{ code: 'strings/empty' }]);
  }
});

test('a no-break space is kept inside a text, and is a space around it', () => {
  const strings = createStringTable({ language: 'fr' });
  expect(strings.load('[fr]\nready\u00a0=\u00a0Prêt\u00a0?')).toEqual([]);
  expect(strings.get('ready')).toBe('Prêt\u00a0?');
});
