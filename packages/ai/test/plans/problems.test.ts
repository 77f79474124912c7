import { expect, it } from 'vitest';
import { checkPlan, compilePlan, formatPlanProblem } from '../../src/plans/index.js';
import { character, fixture, vocabulary } from './support.js';

const problemsOf = (text, words = vocabulary) =>
  checkPlan(text, words)
    .problems.filter(({ severity }) => severity === 'error')
    .map(formatPlanProblem);

it.each([
  [
    'at start: become chse',
    'column 19: error: there is no behaviour "chse". Did you mean "chase"?',
  ],
  [
    'at start: becom chase',
    'column 12: error: there is no action "becom chase". Did you mean "become"?',
  ],
  [
    'when sees the enmy: restart',
    'column 7: error: there is no fact or setting "sees enmy". Did you mean "sees the enemy"?',
  ],
  ['when energy is belwo 3: restart', 'Did you mean "below"?'],
  ['when energy: restart', 'this is a number, where a yes or no is needed. Compare it'],
  ['when nearest place is shout: restart', 'this is a sound, where a place is needed'],
  ['when distance to gat > 1: restart', 'there is no place "gat". Did you mean "gate"?'],
  ['when sees enemy, become chase', 'a colon in place of the comma'],
  ['when sees enemy become chase', 'put a colon before it'],
  ['when sees enemy', 'nothing follows'],
  ['wehn sees enemy: restart', 'Did you mean "when"?'],
  ['on hti: note damage', 'there is no message "hti". Did you mean "hit"?'],
  ['on hit: note damge', 'Did you mean "damage"?'],
  ['keep wlaking at 2', 'Did you mean "walking at {speed: number}"?'],
  ['keep say "x"', 'Put it under a line such as "at start"'],
  ['at start: walking at 2', 'Write "keep" before it'],
  ['say "x"', 'Say when it happens'],
  ['at start: say hello', 'Put it in quotes'],
  ['at start: say "hello', 'never ends'],
  ['at start: note 0,5', 'Write a half as 0.5'],
  ['at start: wait 2', 'under "in order"'],
  ['at start: set alarms to 1', 'Declare it first'],
  ['at start: become chase with sped 2', 'Did you mean "speed"?'],
  ['at end: become chase', 'cannot change again'],
  ['setting spot is gate', 'Write "place gate" or "sound gate"'],
  ['in order: keep walking at 1', 'this step never ends'],
])('explains: %s', (line, expected) => {
  expect(problemsOf(`behaviour a\n ${line}\nbehaviour chase\n setting speed is 1`)).toEqual([
    expect.stringContaining(expected),
  ]);
});

it('lists several errors at once, each only where it is', () => {
  const text =
    'setting x is oops\nbehaviour a like b\n  on hit: note x\n  keep flying\nbehaviour b like a';
  let error;
  try {
    compilePlan(text, vocabulary, { file: 'a.plan' });
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toMatchObject({ code: 'plan/unknown-name', file: 'a.plan', line: 1 });
  expect(error.message.match(/^\S+/gm)).toEqual(['a.plan:1:14:', 'a.plan:4:8:', 'a.plan:5:18:']);
});

it('warns of what cannot be meant', () => {
  const text = `setting spare is 1
behaviour a
  at start: become b then say "late"
behaviour b
  at start: become a
behaviour island
  after 1: become shore
  after 2: say "never"
behaviour shore`;
  expect(checkPlan(text, vocabulary).problems.map(({ line, code }) => `${line} ${code}`)).toEqual([
    '1 plan/unused',
    '2 plan/cycle',
    '3 plan/never-runs',
    '6 plan/unreachable',
    '8 plan/never-runs',
    '9 plan/unreachable',
  ]);
});

it('checks a plan with no vocabulary, and says what it had to trust', () => {
  const text = fixture('version-1.plan');
  const { problems, unchecked, vocabularyName } = checkPlan(text);
  expect([problems, vocabularyName]).toEqual([[], 'test']);
  expect(unchecked).toEqual(
    expect.arrayContaining(['action "say"', 'name "energy"', 'message "hit"']),
  );
  const typos = text
    .replace('every reaction', 'every raection')
    .replace('become fire', 'become fier');
  expect(checkPlan(typos).problems.map(({ suggestion }) => suggestion)).toEqual([
    'Did you mean "reaction"?',
    'Did you mean "fire"?',
  ]);
});

it.each(['__proto__', 'constructor', 'toString', 'process'])('finds nothing behind %s', (name) => {
  const lines = [
    `at start: ${name}`,
    `keep ${name}`,
    `on ${name}: restart`,
    `when ${name}: restart`,
  ];
  for (const line of [...lines, `at start: become ${name}`, `at start: send hit to ${name}`])
    expect(problemsOf(`behaviour a\n ${line}`)).toEqual([expect.stringContaining('there is no')]);
  const self = character(`remember ${name} as 2\nbehaviour ${name}\n at start: note ${name}`);
  expect(self.play()).toEqual([2]);
  expect(self.mind.send(name)).toBe(false);
});

it('refuses what is too new, too large, foreign or not a plan', () => {
  const codeOf = (source) => checkPlan(source, vocabulary).problems[0].code;
  const doubling = Array.from({ length: 60 }, (_, i) => `define d${i + 1} as d${i} + d${i}`);
  expect(codeOf('zfx-plan 2\nbehaviour a')).toBe('plan/unsupported-version');
  expect(codeOf('for bots\nbehaviour a')).toBe('plan/wrong-vocabulary');
  expect(codeOf('#'.repeat(300_000))).toBe('plan/too-large');
  expect(codeOf(`define d0 as 1\n${doubling.join('\n')}\nbehaviour a`)).toBe('plan/too-large');
  expect(codeOf('routine a: do a\nbehaviour b')).toBe('plan/unknown-name');
  expect(codeOf(Uint8Array.of(1, 0, 0, 0, 200, 7))).toBe('plan/not-text');
  expect(checkPlan('nonsense\n'.repeat(500), vocabulary).problems).toHaveLength(50);
});

it('gives one fingerprint however the text was saved, and another when it means more', () => {
  const text = fixture('version-1.plan');
  const print = (source) => compilePlan(source, vocabulary).fingerprint;
  expect(checkPlan(text, vocabulary).problems).toEqual([]);
  for (const same of [
    Buffer.from(`\ufeff${text.replaceAll('\n', '  \r\n')}`, 'utf16le'),
    text.replaceAll('  ', '\t').replaceAll('behaviour', '# note\n\nBehavior'),
    text.replaceAll(' ', '\u00a0').replace(/"(.*?)"/g, '“$1”'),
  ])
    expect(print(same)).toBe(print(text));
  expect(print(text.replace('speed is 5', 'speed is 5.5'))).not.toBe(print(text));
});
