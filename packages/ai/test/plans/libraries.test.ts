import { expect, it } from 'vitest';
import { checkPlan, compilePlan, formatPlanProblem } from '../../src/plans/index.js';
import { character, vocabulary } from './support.js';

const FILES = {
  'basics.plan': 'use guard duties\nsetting pace is 1\nsetting spare is 0\nroutine tell: note pace',
  'guard-duties.plan': `for another
use basics
start as rest
behaviour rest
  at start: say "resting"
behaviour unvisited
template on duty
  at start: do tell
  after 1: become rest`,
  'broken.plan': '\nsetting pace is fsat',
};
const options = { file: 'plans/a.plan', readLibrary: (name) => FILES[name] };
const told = (text, more) =>
  checkPlan(text, vocabulary, { ...options, ...more }).problems.map(formatPlanProblem);

it('H7 shares templates, routines and behaviours, each once, with the plan’s own settings', () => {
  const text = 'use the guard duties\nuse basics\nsetting pace is 3\nbehaviour own like on duty';
  expect(told(text)).toEqual([]);
  const plan = compilePlan(text, vocabulary, options);
  expect(character(plan).play(1)).toEqual([3, 'resting']);
  const readLibrary = (name) => FILES[name].replace('after 1', 'after 2');
  expect(compilePlan(text, vocabulary, { readLibrary }).fingerprint).not.toBe(plan.fingerprint);
});

it('names the file that each mistake is in', () => {
  expect(told('use broken\nbehaviour a: at start: note pce')).toEqual([
    expect.stringMatching(/^plans\/a.plan:2:29: .*"pace"/),
    expect.stringMatching(/^plans\/broken.plan:2:17: /),
  ]);
  expect(told('use basics\nbehaviour a: after 1: become xyz')[0]).not.toContain('on duty');
  expect(told('use basics\nroutine tell: note 1\nbehaviour a')).toEqual([
    expect.stringContaining('already a routine, on line 4 of basics.plan'),
  ]);
});

it('reports a missing library alone, and asks for nothing outside the folder', () => {
  expect(told('use gone\nbehaviour a like on duty')).toEqual([
    expect.stringContaining('1:5: error: there is no library gone.plan'),
  ]);
  const asked = [];
  const readLibrary = (name) => void asked.push(name);
  for (const name of ['../a', '"../a"', 'a/b', '/a', 'c:a', ''])
    expect(told(`use ${name}\nbehaviour a`, { readLibrary })).toHaveLength(1);
  expect(asked).toEqual([]);
  const endless = (name) => `use x${name.slice(0, -5)}`;
  expect(told('use x\nbehaviour a', { readLibrary: endless })[0]).toContain('at most 16');
});

it('checks a library alone, but does not run one', () => {
  const library = 'routine tell: note 1';
  expect(told(library)).toEqual([]);
  expect(() => compilePlan(library, vocabulary)).toThrow('no behaviour');
});
