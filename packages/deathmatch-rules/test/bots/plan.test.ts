import { readFileSync } from 'node:fs';
import { checkPlan, createLivePlan } from '@zfx/ai/plans';
import { expect, test } from 'vitest';
import { botVocabulary, DEFAULT_BOT_PLAN, loadBots } from '../../src/bots/index.js';
import { hall, scene } from './support.js';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8').replaceAll('\r', '');

test('the built-in plan is the text of its file', async () => {
  const text = read('../../plans/stoker.plan').replace(/[`\\$]/g, '\\$&');
  await expect(
    [
      '// Made from plans/stoker.plan by `vitest run test/bots/plan.test.ts --update`. Edit that file.',
      '',
      '/** The text of the plan that bots follow unless they are given another. */',
      `export const DEFAULT_BOT_PLAN: string = \`${text}\`;\n`,
    ].join('\n'),
  ).toMatchFileSnapshot('../../src/bots/default-plan.ts');
});

test('it and the plan in the manual have no error or warning, and the manual has every word', () => {
  const manual = read('../../../../docs/bots.md');
  for (const text of [DEFAULT_BOT_PLAN, /```plan\n(.*?)```/s.exec(manual)[1]])
    expect(checkPlan(text, botVocabulary()).problems).toEqual([]);
  const { facts, actions, activities, messages } = botVocabulary().toJSON();
  for (const phrase of [...actions, ...Object.keys({ ...facts, ...activities, ...messages })])
    expect(manual).toContain(`\`${phrase.split(' {')[0]}`);
});

test('a running bot takes up an edit, and keeps its plan through a bad one', async () => {
  const plan = createLivePlan(
    DEFAULT_BOT_PLAN.replace(/^ {2}keep firing.*\n/m, ''),
    botVocabulary(),
  );
  const factory = await loadBots({ levels: [hall], plan });
  const { players, put, until } = scene(['hard', null], { factory });
  put(0, [-8, 0, 0]);
  put(1, [0, 0, 0]);
  expect(plan.load('behaviour lost\n  keep flying')).toBe(false);
  expect(until(() => players[0].shots > 0, 3)).toBe(Infinity);
  expect(plan.load(DEFAULT_BOT_PLAN)).toBe(true);
  expect(until(() => players[0].shots > 0, 8)).toBeLessThan(8);
});
