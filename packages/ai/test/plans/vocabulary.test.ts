import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import * as plans from '../../src/plans/index.js';
import { checkPlan, compilePlan, createVocabulary, readVocabulary } from '../../src/plans/index.js';
import { fixture, vocabulary } from './support.js';

it('compiles every example of the guide against the guide’s vocabulary, with no warning', () => {
  const guide = readFileSync(new URL('../../../../docs/plans.md', import.meta.url), 'utf8');
  const blocks = (kind) =>
    [...guide.matchAll(RegExp(`\`\`\`${kind}\n(.*?)\`\`\``, 'gs'))].map((m) => m[1]);
  const code = blocks('ts')[0]
    .replace('<Guard>', '')
    .replace(/^import.*/, '')
    .replace('export default', 'return');
  const words = new Function('createVocabulary', code)(createVocabulary);
  const shipped = '../../../../tools/cli/src/vocabularies/example-guard.vocabulary.json';
  expect(JSON.parse(readFileSync(new URL(shipped, import.meta.url)))).toEqual(words.toJSON());
  expect(blocks('plan')).toHaveLength(6);
  const readLibrary = () => blocks('plan').find((plan) => plan.startsWith('# guard-duties.plan'));
  for (const plan of blocks('plan')) {
    expect(checkPlan(plan, words, { readLibrary }).problems).toEqual([]);
    expect(checkPlan(plan, undefined, { readLibrary }).problems).toEqual([]);
  }
});

it('reads version 1 of the JSON, which compiles a plan as the game’s own words do', () => {
  const json = fixture('test.vocabulary.json');
  expect(JSON.parse(json)).toEqual(vocabulary.toJSON());
  const print = (words) => compilePlan(fixture('version-1.plan'), words).fingerprint;
  expect(print(readVocabulary(json))).toBe(print(vocabulary));
  expect(() => readVocabulary(json.replace('"version": 1', '"version": 2'))).toThrow(
    expect.objectContaining({
      code: 'plan/unsupported-version',
      message: expect.stringMatching(/update/),
    }),
  );
  expect(() => readVocabulary(json.slice(0, 80), { file: 'a' })).toThrow(/^a: this is not JSON/);
});

it('shares libraries, and refuses phrases that a plan could not say', () => {
  const words = createVocabulary('game').include(vocabulary).include(vocabulary);
  expect(words.toJSON()).toEqual({ ...vocabulary.toJSON(), name: 'game' });
  const idle = () => 0;
  expect(() => words.action('say {words: text}', idle)).toThrow(/twice/);
  expect(() => words.action('go to {plce}', idle)).toThrow(/none of number, flag, text, place/);
  expect(() => words.action('become king', idle)).toThrow(/reword/);
  expect(() => words.fact('hot and cold', 'flag', idle)).toThrow(/reword/);
  expect(() => words.activity('{number} steps', idle)).toThrow(/start with a word/);
});

it('runs the README’s example', () => {
  const readme = readFileSync(new URL('../../README.md', import.meta.url), 'utf8');
  const [, names, code] = /```js\nimport (.*?) from '@zfx\/ai\/plans';(.*?)```/s.exec(readme);
  const said = [];
  new Function(names, 'console', code)(plans, { log: (text) => said.push(text) });
  expect(said).toEqual(['Rex: Woof!', 'Rex: Woof!']);
});
