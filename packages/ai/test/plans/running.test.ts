import { expect, it } from 'vitest';
import { compilePlan, createMind, createVocabulary } from '../../src/plans/index.js';
import { character, fixture, vocabulary } from './support.js';

const valueOf = (expression, facts = {}) =>
  Object.assign(character(`behaviour a\n at start: note (${expression})`), facts).play()[0];

it.each([
  ['1 + 2 * 3 - -4 / 2', 9],
  ['2 minutes + 500 ms', 120.5],
  ['180 degrees', Math.PI],
  ['1 / 0', 0],
  ['1e15 * 1e15', 1e15],
  ['distance to the old tower - distance to gate', 5],
  ['energy from 120 to 40', 0.25],
  ['very energy from 120 to 40', 0.0625],
  ['somewhat energy from 120 to 40', 0.5],
  ['not energy from 120 to 40 and yes or no', 0.75],
  ['energy is at least 100 and energy is not above 100', 1],
  ['nearest place is gate', 1],
  ['nearest place is not gate', 0],
  ['random 2 to 2 minutes', 120],
])('works out %s', (expression, value) => expect(valueOf(expression)).toBe(value));

it('keeps what is not a number out of the game', () => {
  expect(valueOf('energy', { energy: NaN })).toBe(0);
  expect(valueOf('energy - energy', { energy: Infinity })).toBe(0);
  expect(() => valueOf('nearest place is gate', { place: 'moon' })).toThrow(/"moon".*not a place/);
});

it('runs timers on the exact step, and "when" once for each time that it comes true', () => {
  const self = character(`behaviour a
    after 1 second: say "after"
    every 0.4 seconds: say "beat"
    when sees the enemy: say "seen"
    when sees the enemy for 0.1 seconds: say "sure"`);
  expect(self.play(59 / 60)).toEqual(['beat', 'beat']);
  expect(self.play()).toEqual(['after']);
  self.sees = true;
  expect(self.play(5 / 60)).toEqual(['seen']);
  expect(self.play(3 / 60)).toEqual(['sure']);
  self.sees = false;
  self.play();
  self.sees = true;
  expect(self.play()).toEqual(['seen']);
  expect(self.play(60).filter((said) => said === 'beat')).toHaveLength(150);
});

it('inherits, overrides and passes settings', () => {
  const self = character(`template base
    setting speed is 1
    keep walking at speed
    at start: note speed
    at end: say "bye"
    on hit: say "base"
behaviour slow like base
    after 1 second: become fast
behaviour fast like base
    speed is 3
    keep walking at speed * 2
    on hit: become slow with speed damage`);
  expect(self.play(1)).toEqual([1, 'bye', 3]);
  self.x = 0;
  self.play(1);
  expect(self.x).toBeCloseTo(6);
  self.mind.send('hit', { damage: 7 });
  self.mind.send('hit');
  expect(self.play()).toEqual(['bye', 7, 'base']);
});

it('blends the activities that ask for it, and turns back without a jump', () => {
  const self = character(`behaviour walk
    keep playing "walk"
    keep walking at 1
    when sees the enemy: become run over 1 second
behaviour run
    keep playing "run"
    when not sees the enemy: become walk over 1 second`);
  self.sees = true;
  self.play(16 / 60);
  expect(self.mix).toEqual({ walk: expect.closeTo(0.75), run: expect.closeTo(0.25) });
  expect(self.x).toBe(0);
  self.sees = false;
  self.play();
  expect(self.mind.weightOf('run')).toBeCloseTo(16 / 60);
  self.play(16 / 60);
  expect(self.mix).toEqual({ walk: 1 });
});

it('decides by rules, scores, chances and the game’s own way', () => {
  const self = character(`behaviour a
    on hit
      if damage is above 5 then say "big"
      otherwise if damage is above 2: say "some"
      otherwise: say "none"
      choose best
        score damage - 4: say "high"
        score 4 - damage: say "low"
      choose worst
        score 2: say "two"
        score damage: say "damage"`);
  const answer = (damage) => self.mind.send('hit', { damage }) && self.play().join();
  expect([9, 4, 1].map(answer)).toEqual(['big,high,two', 'some,two', 'none,low,damage']);

  const dice =
    'behaviour a\n every 0\n  choose at random\n   chance 3: note 1\n   chance 0: note 99\n   chance 1: note 0';
  const rolls = character(dice).play(60);
  expect(rolls.reduce((a, b) => a + b) / rolls.length).toBeCloseTo(0.75, 1);
  expect(character(dice).play(60)).toEqual(rolls);
  expect(character(dice, { seed: 1 }).play(60)).not.toEqual(rolls);
});

it('follows a script, and gives each step a turn before asking if it is over', () => {
  const self = character(`behaviour a
    in order
      say "go"
      keep walking at 60 until energy is 100
      say "there"
      wait 1 second
      repeat`);
  expect(self.play(2 / 60)).toEqual(['go', 'there']);
  expect(self.x).toBe(1);
  expect(self.play(59 / 60)).toEqual([]);
  expect(self.play()).toEqual(['go']);
});

it('gives each profile its own reaction time, on a track of its own', () => {
  const steps = ['easy', 'normal', 'hard'].map((profile) => {
    const self = Object.assign(character(fixture('version-1.plan'), { profile }), { sees: true });
    let count = 0;
    for (; self.mind.behaviour('weapon') !== 'fire'; count++) self.play();
    expect(self.mind.behaviour('legs')).toBe('charge');
    return count;
  });
  expect(steps).toEqual([60, 30, 6]);
});

it('sends to a character with another plan and vocabulary, by names', () => {
  const heard = [];
  const words = createVocabulary('director')
    .kind('place', ['Old Tower', 'gate'])
    .action('show {place} at {number}', (_, ...values) => heard.push(values.slice(0, 2)));
  const plan = 'message rally with urgency, place\nbehaviour a\n on rally: show place at urgency';
  const director = createMind(compilePlan(plan, words), {});
  Object.assign(character(fixture('version-1.plan')), { sees: true, friends: [director] }).play(1);
  director.step(0);
  expect(heard).toEqual([['gate', 2]]);
});

it('replays exactly from a copied state', () => {
  const plan = compilePlan(fixture('version-1.plan'), vocabulary);
  const [first, second] = [character(plan, { seed: 5 }), character(plan)];
  first.sees = second.sees = true;
  first.play(1.3);
  second.mind.state.set(first.mind.state);
  expect(second.play(20)).toEqual(first.play(20));
  expect(second.mind.state).toEqual(first.mind.state);
});

it('lets a client follow by indices, and refuses those of another plan', () => {
  const server = character(fixture('version-1.plan'));
  const client = character(fixture('version-1.plan'), { follows: true });
  expect(client.mind.fingerprint).toBe(server.mind.fingerprint);
  client.play();
  Object.assign(server, { energy: 10, sees: true }).play(1);
  client.sees = true;
  client.mind.setIndices(server.mind.getIndices(new Uint8Array(4)));
  expect(client.play(0.1)).toEqual([]);
  expect(client.mix).toEqual({ walk: expect.closeTo(0.6), run: expect.closeTo(0.4) });
  expect(client.mind.behaviour('weapon')).toBe('fire');
  for (const bad of [
    [9, 0, 0, 0],
    [0, 7, 0, 0],
    [0, 0],
    [0.5, 0, 0, 0],
  ])
    expect(() => client.mind.setIndices(bad)).toThrow(/another plan/);
});

it('bounds a cycle of changes and a storm of messages, and warns once', () => {
  const cycle = character(
    'behaviour a\n at start: note 1 then become b\nbehaviour b\n at start: become a',
  );
  expect(cycle.play(1)).toHaveLength(5);
  expect(cycle.warnings).toEqual(['plan/too-many-changes']);

  const storm = character('behaviour a\n on hit: note 1 then send hit then send hit');
  storm.mind.send('hit');
  expect(storm.play()).toHaveLength(64);
  expect(storm.play()).toEqual([]);
  expect(storm.warnings).toEqual(['plan/message-storm']);
  expect(Array.from({ length: 40 }, () => storm.mind.send('hit')).filter(Boolean)).toHaveLength(32);
});

it('names the game’s own mistakes, and goes on after them', () => {
  const self = character('behaviour a\n on hit: call back\nbehaviour b\n at start: say "b"');
  expect(() => self.mind.become('c')).toThrow('there is no behaviour "c"');
  expect(() => self.mind.send('hit', { side: 'moon' })).toThrow(/not a place/);
  expect(() => self.mind.step(NaN)).toThrow(/cannot last/);
  self.callBack = () => self.mind.step(1);
  self.mind.send('hit');
  expect(() => self.play()).toThrow(/its own mind/);
  self.mind.become('b');
  expect(self.play()).toEqual(['b']);
});
