import { expect, test } from 'vitest';
import { createMatch, resolveSettings } from '../src/index.js';
import { box, floor } from './level.js';
import { place, start } from './play.js';

test('a team-mate thaws the frozen where they stand, and a rival does not', () => {
  const {
    match,
    players: [ann, bob, cy, dee],
    freeze,
    run,
    of,
  } = start({ teams: [1, 2, 1, 2] });
  freeze(ann, bob);
  place(cy, [1.5, -8]);
  run(5);
  expect(bob.status).toBe('frozen');
  place(dee, [-1.5, -8]);
  run(1.4);
  expect(bob.status).toBe('frozen');
  run(0.2);
  expect(of('thaw')).toMatchObject([{ player: bob.id, other: dee.id }]);
  expect(of('spawn')).toEqual([]);
  expect([dee.rescues, dee.score, match.progress.teamScores]).toEqual([1, 1, [0, 1, 0]]);
});

test('a team that is all frozen costs a bonus once, and returns together', () => {
  const {
    match,
    players: [ann, bob, cy, dee],
    freeze,
    run,
    of,
  } = start({ teams: [1, 2, 1, 2] });
  freeze(ann, bob);
  freeze(cy, dee);
  run(3);
  expect(of('wipe')).toMatchObject([{ amount: 2 }]);
  expect([bob.status, dee.status, match.progress.teamScores[1]]).toEqual(['active', 'active', 4]);
});

test.each([false, true])('friendly fire: %s', (friendlyFire) => {
  const {
    match,
    players: [ann, , cy],
    freeze,
  } = start({ teams: [1, 2, 1], settings: { friendlyFire } });
  place(cy, [8, 0]);
  freeze(ann, cy);
  const expected = friendlyFire ? ['frozen', -1, -1] : ['active', 0, 0];
  expect([cy.status, ann.score, match.progress.teamScores[1]]).toEqual(expected);
});

test('the score limit ends the game, after which nobody moves', () => {
  const {
    match,
    players: [ann, bob],
    freeze,
    run,
  } = start({ settings: { scoreLimit: 1 } });
  freeze(ann, bob);
  expect(match.progress).toMatchObject({ phase: 'ended', winner: ann.id });
  ann.command.forward = 1;
  run(11);
  expect([ann.state.position[2], match.isOver]).toEqual([0, false]);
  run(1);
  expect(match.isOver).toBe(true);
});

test('a tie at the time limit goes to the next freeze, or in the end is a draw', () => {
  const won = start({ settings: { timeLimit: 1 } });
  won.run(2);
  expect(won.match.progress.phase).toBe('overtime');
  won.freeze(won.players[1], won.players[0]);
  expect(won.match.progress).toMatchObject({ phase: 'ended', winner: won.players[1].id });
  const drawn = start({ settings: { timeLimit: 1 } });
  drawn.run(121);
  expect(drawn.match.progress).toMatchObject({ phase: 'ended', winner: -1 });
});

test('alone, one waits, and nothing counts', () => {
  const {
    match,
    players: [ann],
    run,
  } = start({ teams: [0] });
  place(ann, [40, 0]);
  run(2);
  expect([match.progress.phase, ann.status, ann.score]).toEqual(['waiting', 'frozen', 0]);
});

test('bots give up their places to people, keep the teams even, and come back', () => {
  let alive = 0;
  const bots = () => (alive++, { think() {}, dispose: () => alive-- });
  const match = createMatch({
    level: floor(),
    bots,
    settings: { mode: 'team', fillTo: 4, maxPlayers: 4 },
  });
  const sides = () =>
    match.players
      .map(({ team, isBot }) => `${team}${isBot ? 'b' : 'p'}`)
      .sort()
      .join(' ');
  expect(sides()).toBe('1b 1b 2b 2b');
  const people = [match.add({ team: 1 }), match.add({ team: 1 })];
  expect(sides()).toBe('1p 1p 2b 2b');
  people.push(match.add({ team: 1 }), match.add());
  expect([sides(), alive]).toEqual(['1p 1p 2p 2p', 0]);
  expect(() => match.add()).toThrow(/all 4 places are taken/);
  people[0].remove();
  expect([sides(), alive]).toEqual(['1b 1p 2p 2p', 1]);
});

test('a bot is told only of what is in front and in the open, or within earshot', () => {
  const level = floor([], { brushes: [box([256, 100, 0], [400, 116, 128])] });
  const {
    match,
    players: [ann],
    run,
  } = start({ level, teams: [0] });
  let seen, heard;
  const think = (command, view) => {
    command.yaw = 0;
    seen = view.seen.map(({ id }) => id);
    heard ||= view.heard.some(({ type }) => type === 'fire');
  };
  const bot = match.add({ bot: { think } });
  run(3.1);
  place(bot, [10, 0]);
  const notices = (where) => {
    place(ann, where);
    Object.assign(ann.command, { fire: true, pitch: 1.5 });
    run(0.1);
    heard = false;
    run(0.3);
    return [seen.includes(ann.id), heard];
  };
  expect(notices([4, -6])).toEqual([true, true]);
  expect(notices([10, -6])).toEqual([false, true]);
  expect(notices([10, 6])).toEqual([false, true]);
  expect(notices([-20, -25])).toEqual([true, false]);
});

test('the same seed gives the same match', () => {
  const bots = ({ seed }) => ({
    think: (command, { tick }) =>
      Object.assign(command, { forward: 1, fire: true, yaw: seed + tick / 40 }),
  });
  const play = (seed) => {
    const match = createMatch({ level: floor(), bots, seed, settings: { fillTo: 4 } });
    for (let i = 0; i < 400; i++) match.step();
    return match.players.map(({ state }) => state);
  };
  expect(play(1)).toEqual(play(1));
  expect(play(1)).not.toEqual(play(2));
});

test.each([
  [{ mode: 'ctf' }, '"mode" is "ctf"; give deathmatch or team'],
  [{ maxPlayers: 65 }, 'from 1 to 64'],
  [{ timeLimit: NaN }, '"timeLimit" is NaN'],
  [{ fragLimit: 3 }, 'no setting "fragLimit"'],
])('bad settings are named: %o', (settings, words) => {
  expect(() => resolveSettings(settings)).toThrow(words);
});
