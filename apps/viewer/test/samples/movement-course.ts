import { expect } from 'vitest';

export default function check({ at, text }) {
  expect(text, 'two seconds into its lap it has jumped the gap').toContain('In the air');
  const [figure, pool, pad] = [at(0.258, 0.39), at(0.53, 0.29), at(0.71, 0.72)];
  expect(figure[2], 'the figure is blue').toBeGreaterThan(figure[0] + 60);
  expect(pool[2], 'so is the pool').toBeGreaterThan(pool[0] + 40);
  expect(pad[1], 'the jump pad is green').toBeGreaterThan(pad[0] + 60);
}
