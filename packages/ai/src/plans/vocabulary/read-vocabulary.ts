import { decodeText, messageOf, ZfxError, type TextSource } from '@zfx/core';
import { refuse } from './entries.js';
import type { Vocabulary } from './types.js';
import { createVocabulary, type Words } from './vocabulary.js';

const MAX_BYTES = 256 * 1024;
const UNSUPPORTED = 'plan/unsupported-version';
/** Each addition copies the list, so a file of many thousands would be slow to refuse. */
const MAX_ENTRIES = 1000;

/** Reads the JSON of a vocabulary, to check plans against. Its facts are 0 and its actions idle. */
export function readVocabulary(
  source: TextSource,
  { file }: { readonly file?: string } = {},
): Vocabulary<unknown> {
  try {
    if ((typeof source === 'string' ? source.length : source.byteLength) > MAX_BYTES)
      refuse('a vocabulary can be at most 256 kB');
    return build(JSON.parse(decodeText(source))) as unknown as Vocabulary<unknown>;
  } catch (cause) {
    const message = (cause instanceof SyntaxError ? 'this is not JSON: ' : '') + messageOf(cause);
    const isUnsupported = cause instanceof ZfxError && cause.code === UNSUPPORTED;
    throw new ZfxError(isUnsupported ? UNSUPPORTED : 'plan/bad-vocabulary', message, {
      file,
      cause,
    });
  }
}

function build(json: unknown): Words {
  const data = new Map(pairs(json, 'the file'));
  if (data.get('format') !== 'zfx-vocabulary') refuse('"format" is not "zfx-vocabulary"');
  if (data.get('version') !== 1)
    throw new ZfxError(UNSUPPORTED, 'this program reads only version 1; update the program');
  const idle = (): number => 0;
  let words = createVocabulary(text(data.get('name'), 'name')) as unknown as Words;
  let count = 0;
  const add = (larger: Words): void => {
    if (++count > MAX_ENTRIES) refuse(`a vocabulary file can have at most ${MAX_ENTRIES} entries`);
    words = larger;
  };
  const table = (key: string): [string, unknown][] => pairs(data.get(key) ?? {}, key);
  const list = (key: string): string[] => texts(data.get(key) ?? [], key);

  for (const [name, members] of table('kinds')) add(words.kind(name, texts(members, name)));
  for (const [phrase, type] of table('facts')) add(words.fact(phrase, text(type, phrase), idle));
  for (const phrase of list('actions')) add(words.action(phrase, idle));
  for (const [phrase, options] of table('activities')) {
    const blends = new Map(pairs(options, phrase)).get('blends') === true;
    add(words.activity(phrase, idle, { blends }));
  }
  for (const name of list('audiences')) add(words.audience(name, () => []));
  for (const name of list('decisions')) add(words.decision(name, idle));
  for (const [name, details] of table('messages')) {
    const types = pairs(details, name).map(([key, type]) => [key, text(type, key)] as const);
    add(words.message(name, Object.fromEntries(types)));
  }
  return words;
}

function text(value: unknown, where: string): string {
  return typeof value === 'string' ? value : refuse(`"${where}" must hold text`);
}

function texts(value: unknown, where: string): string[] {
  if (!Array.isArray(value)) refuse(`"${where}" must be a list`);
  return value.map((item) => text(item, where));
}

function pairs(value: unknown, where: string): [string, unknown][] {
  if (typeof value !== 'object' || !value || Array.isArray(value))
    refuse(`"${where}" must be an object`);
  return Object.entries(value);
}
