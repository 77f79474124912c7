import { expect, it } from 'vitest';
import { checkPlan, formatPlanProblem } from '../../src/plans/index.js';
import { character, vocabulary } from './support.js';

const told = (text, words = vocabulary) => checkPlan(text, words).problems.map(formatPlanProblem);
const under = (line) =>
  `remember hits as 0\nbehaviour a\n ${line}\n on hit: add 1 to hits then become chase\nbehaviour chase`;

it.each([
  ['if sees the enemy: restart', 'Write "when" here'],
  ['when the guard sees the enemy: restart', 'leave out "guard"'],
  ["when doesn't see the enemy: restart", 'Put "not" before'],
  ['when sees the enemy is true: restart', 'the fact alone'],
  ['when hit: restart', '"on hit"'],
  ['on sees the enemy: restart', '"when sees enemy"'],
  ['when energy below 5: restart', '"energy is below …"'],
  ['when energy != 5: restart', '"is not"'],
  ['when energy is above 5 and below 9: restart', 'Name what is compared again'],
  ['at start: go to chase', '"become chase"'],
  ['at start: chase', '"become chase"'],
  ['at start: become "chase"', 'no quotes'],
  ['at start: become chase.', 'nothing is needed at the end'],
  ["at start: say 'Halt'", 'double quotes'],
  ['at start: say "Halt" and become chase', 'Put "then"'],
  ['at start: say "Halt" if sees the enemy', 'A condition goes first'],
  ['at start: subtract 1 from hits', '"add -1 to hits"'],
  ['at start: hits = 3', '"set hits to 3"'],
  ['at start: set energy to 5', 'belongs to the game'],
  ['walk at 2', '"keep walking at {speed: number}"'],
  ['keep walking at 2 until sees the enemy', '"in order"'],
  ['keep walking at 2 if sees the enemy', '"while"'],
  ['after five seconds: restart', 'in digits'],
  ['after 5 secnds: restart', 'Did you mean "seconds"?'],
  ['after 2 to 4 seconds: restart', '"random 2 to 4 seconds"'],
  ['remember more as 0', 'left edge'],
  // These would all run, and not do what was meant.
  ['after 2-4 seconds: restart', '"random 2 to 4"'],
  ['after -5 seconds: restart', 'not a length of time'],
  ['at start: become chase over 5 metres', 'not a length of time'],
  ['after 1: become a', 'write "restart"'],
])('sets right: %s', (line, advice) => {
  expect(told(under(line))).toEqual([expect.stringContaining(advice)]);
});

it.each([
  ['behaviour: patrol', 'with no colon'],
  ['behaviour phase 2', '"phase2"'],
  ['behaviour look for food', 'The language needs "for"'],
  ['behaviour a\nwhen sees the enemy: restart', 'Indent it'],
  ['{\\rtf1 behaviour a}', 'plain text'],
])('sets right: %s', (text, advice) => {
  expect(told(text)).toEqual([expect.stringContaining(advice)]);
});

it('takes no word of the game’s for a slip', () => {
  const words = vocabulary.action('go to {place}', () => {});
  expect(told(under('at start: go too gate'), words)).toEqual([
    expect.stringContaining('Did you mean "go to {place}"?'),
  ]);
});

it('reads everyday spellings', () => {
  const self = character(`behaviour a
    every second: note 2 mins + 1 hour + 3 secs
    when energy is greater than 5: note 4 m/s + 9-2`);
  expect(self.play(1)).toEqual([11, 3723]);
});
