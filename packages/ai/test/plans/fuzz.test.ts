import { expect, it } from 'vitest';
import { checkPlan, createLivePlan } from '../../src/plans/index.js';
import { randomOf } from '../../src/random.js';
import { character, fixture, vocabulary } from './support.js';

const ROUNDS = Number(process.env.ZFX_FUZZ_ROUNDS ?? 120);
const ODD = [
  '"',
  '(',
  ')',
  ':',
  ',',
  '-',
  '\n',
  '\t',
  '1e999',
  '\ud800',
  '__proto__',
  'then',
  'to',
];

it('survives damaged plans: each is refused with a place, or reloads and runs', () => {
  let seed = 0;
  const pick = (count) => Math.floor(randomOf(++seed) * count);
  const original = fixture('version-1.plan');
  const words = [...original.split(/\s+/), ...ODD, ...ODD];
  const live = createLivePlan(original, vocabulary);
  const self = character(live, { profile: 'hard' });
  let taken = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const lines = original.split('\n');
    for (let edits = 1 + pick(2); edits > 0; edits--) {
      const at = pick(lines.length);
      const parts = lines[at].split(' ');
      parts.splice(pick(parts.length), pick(3), ...(pick(3) ? [words[pick(words.length)]] : []));
      const edited = [
        [parts.join(' ')],
        [parts.join(' ')],
        [],
        [lines[pick(lines.length)], lines[at]],
      ];
      lines.splice(at, 1, ...edited[pick(4)]);
    }
    const text = lines.join('\n');
    const isTaken = live.load(text);
    taken += isTaken;
    const alone = checkPlan(text).problems;
    if (isTaken)
      expect(
        alone.filter(({ severity }) => severity === 'error'),
        text,
      ).toEqual([]);
    for (const { line, column, suggestion } of [...live.problems, ...alone]) {
      expect(column, text).toBeLessThanOrEqual(text.split('\n')[line - 1].length + 1);
      expect(suggestion).toMatch(/[.?]$/);
    }
    Object.assign(self, { sees: pick(2) > 0, energy: pick(100), friends: [self.mind] });
    self.mind.send('hit', { damage: pick(30) });
    self.play(0.25);
    expect([self.x, ...self.mind.state].every(Number.isFinite), text).toBe(true);
  }
  expect(taken / ROUNDS).toBeGreaterThan(0.15);
  expect(taken / ROUNDS).toBeLessThan(0.85);
});
