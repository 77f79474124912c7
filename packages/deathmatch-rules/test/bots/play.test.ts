import { compilePlan } from '@zfx/ai/plans';
import { expect, test } from 'vitest';
import { botVocabulary, loadBots } from '../../src/bots/index.js';
import { EAST, hall, scene } from './support.js';

const withPlan = (lines) => {
  const text = `behaviour only\n${lines.map((line) => `  ${line}\n`).join('')}`;
  return loadBots({ levels: [hall], plan: compilePlan(text, botVocabulary()) });
};
const sentry = (lead) =>
  withPlan([`keep aiming with wobble 0 and lead ${lead}`, 'keep firing while sees a rival']);

test('a better bot reacts sooner, and none reacts at once', () => {
  const [easy, normal, hard] = ['easy', 'normal', 'hard'].map((skill) => {
    const { players, put, until } = scene([skill, null]);
    put(0, [-8, 0, 0]);
    put(1, [2, 0, 0]);
    // It is held to its view, as it would else turn to its errand.
    const hold = () => void (players[0].command.yaw = EAST);
    return until(() => hold() ?? players[0].shots > 0, 3);
  });
  expect(hard).toBeGreaterThan(0.19);
  expect(normal).toBeGreaterThan(hard);
  expect(easy).toBeGreaterThan(Math.max(normal, 0.55));
  expect(easy).toBeLessThan(2);
});

test('it knows nothing of one who is silent behind a wall or its back, until that one fires', async () => {
  const factory = await sentry(1);
  for (const hideout of [
    [-19, 0, 0],
    [-14, 0, 4],
  ]) {
    const { players, brains, put, until } = scene(['hard', null], { factory });
    put(0, [-10, 0, 0]);
    put(1, hideout, 0);
    expect(until(() => brains[0].awareness.rival, 2)).toBe(Infinity);
    players[1].command.fire = true;
    expect(until(() => brains[0].awareness.rival, 1)).toBeLessThan(0.2);
    const firesBack = until(() => players[0].shots > 0, 2) < Infinity;
    expect(firesBack).toBe(hideout[0] > -16);
  }
});

test('it turns no faster than its plan says', async () => {
  const factory = await withPlan(['keep turning at 90 degrees']);
  const { players, put, until } = scene(['hard', null], { factory });
  put(0, [0, 0, 0]);
  put(1, [-5, 0, 0], 0);
  players[1].command.fire = true;
  const seconds = until(() => Math.abs(players[0].state.yaw - Math.PI / 2) < 0.1, 4);
  expect(seconds).toBeGreaterThan(1.9);
  expect(seconds).toBeLessThan(2.5);
});

test('it hits a runner only by leading its bolts', async () => {
  const hits = [];
  for (const lead of [0, 1]) {
    const { players, put, until } = scene(['hard', null], { factory: await sentry(lead) });
    put(0, [-12, 0, 0]);
    put(1, [3, 0, 9], 0);
    players[1].command.forward = 1;
    until(() => false, 1.7);
    hits.push(players[0].hits);
  }
  expect(hits[0]).toBe(0);
  expect(hits[1]).toBeGreaterThanOrEqual(3);
});

test('it sidesteps a bolt that it sees coming', async () => {
  for (const [line, energy] of [
    ['on bolt coming: sidestep', 100],
    ['on blocked: hop', 80],
  ]) {
    const { players, put, until } = scene(['hard', null], { factory: await withPlan([line]) });
    put(0, [-14, 0, 6]);
    put(1, [4, 0, 6], -EAST);
    until(() => false, 0.3);
    players[1].command.fire = true;
    until(() => players[1].shots > 0, 1);
    players[1].command.fire = false;
    until(() => false, 1);
    expect(players[0].state.energy).toBe(energy);
  }
});

test('when low it goes round the lava to an ember', () => {
  const { players, put, until } = scene(['normal', null]);
  const { state } = players[0];
  put(0, [4, 0, 0]);
  put(1, [-19, 0, 0]);
  state.energy = 10;
  expect(until(() => state.energy !== 10, 5)).toBeLessThan(4);
  expect(state.energy).toBe(35);
});

test('it retreats when low, and uses the beam from afar', () => {
  const { players, brains, put, until } = scene(['hard', null]);
  put(0, [0, 0, 7], -EAST);
  put(1, [-14, 0, 7]);
  Object.assign(players[0].state, { energy: 20, hasBeam: true, cells: 1 });
  expect(until(() => brains[0].behaviour('legs') === 'retreating', 2)).toBeLessThan(2);
  expect(until(() => players[0].state.cells === 0, 2)).toBeLessThan(2);
});

test('it thaws a team-mate, and does not fire at one', () => {
  const { match, players, put, until } = scene(['normal', null, null, null], {
    teams: [1, 2, 1, 2],
  });
  put(0, [-12, 0, 0]);
  put(1, [-19, 0, 3]);
  put(3, [-19, 0, -3]);
  put(2, [14, 0, 0]);
  Object.assign(players[2].state, { status: 'frozen', thawAt: match.tick + 1200 });
  expect(until(() => players[2].status === 'active', 8)).toBeLessThan(8);
  until(() => false, 1);
  expect(players[0]).toMatchObject({ rescues: 1, shots: 0 });
});

test('hard beats easy, and neither walks into lava', () => {
  const { match, players, until } = scene(['easy', 'hard']);
  let burns = 0;
  match.onEvent(({ cause, type }) => void (burns += Number(type === 'hit' && cause === 'lava')));
  until(() => false, 40);
  expect(players[1].freezes).toBeGreaterThan(2 * players[0].freezes + 2);
  expect(burns).toBe(0);
});
