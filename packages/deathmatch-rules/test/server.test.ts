import { createClient } from '@zfx/network';
import { expect, test } from 'vitest';
import { listMatches } from '../src/index.js';
import { at, floor } from './level.js';
import { host, place } from './play.js';

const idle = () => ({ think() {} });
const names = ({ client }) => client.standings.map(({ name }) => name).sort();

test('matches are created, listed and joined, and close when nobody returns', async () => {
  const { server, join, run, dial, timeline } = host({ bots: idle });
  const ann = join('Ann', { create: { title: 'Ours', mode: 'team', fillTo: 3 } });
  const hermit = join('Hermit', { create: { listed: false } });
  run(1.5);
  const bob = join('Bob', { match: ann.client.match });
  const cy = join('Cy');
  run(1);
  expect([names(bob), names(hermit)]).toEqual([['Ann', 'Bob', 'Cy'], ['Hermit']]);
  cy.client.dispose();
  run(0.5);
  const listing = listMatches({ transport: dial(), timeline });
  run(0.5);
  expect(await listing).toMatchObject({
    levels: ['floor'],
    matches: [
      { id: ann.client.match, title: 'Ours', mode: 'team', level: 'floor', players: 2, bots: 1 },
    ],
  });
  hermit.client.dispose();
  timeline.advance(31);
  expect(server.counters()).toMatchObject({ matches: 1, people: 2, bots: 1 });
});

test('each refusal says what happened and what to do', async () => {
  const { server, join, run, dial, timeline } = host({ maxMatches: 1 });
  server.createMatch({ maxPlayers: 1 }, 'solo');
  join('Ann');
  run(0.5);
  const watcher = join('Wes', { match: 'solo', spectate: true });
  const refused = [
    [{ match: 'solo' }, 'full', /all 1 places .* watch it as a spectator/],
    [{ match: 'gone' }, 'no-match', /no match "gone" .* pick one from the list/],
    [{ match: '(server)' }, 'no-match', /no match/],
    [{ create: {} }, 'full', /limit of 1 matches; join one/],
    [{ create: { levels: ['__proto__'] } }, 'no-level', /no level "__proto__"; it has floor/],
    [{ create: { fillTo: 1e9 } }, 'bad-setting', /"fillTo"/],
    [
      { match: 'solo', spectate: true, loadLevel: () => floor([at('item_cell', [0, 0])]) },
      'wrong-level',
      /not the server's; reload/,
    ],
    [
      { match: 'solo', spectate: true, loadLevel: () => Promise.reject(new Error('404')) },
      'load-failed',
      /"floor" could not be loaded \(404\)/,
    ],
  ].map(([options, code, words]) => ({ client: join('X', options).client, code, words }));
  const stale = createClient({ transport: dial(), timeline, protocol: 'coldsnap/0' });
  run(1);
  await new Promise((resolve) => setTimeout(resolve));
  for (const { client, code, words } of refused) {
    expect([client.state, client.error?.code]).toEqual(['closed', `deathmatch/${code}`]);
    expect(client.error.message).toMatch(words);
  }
  expect(stale.error.message).toMatch(/reload the page/);
  run(0.5);
  watcher.client.play();
  run(0.5);
  expect([watcher.client.view.self.status, watcher.notices.at(-1).type]).toEqual([
    'spectating',
    'no-place',
  ]);
});

test('a fault in one match leaves the others running, and a permanent one opens again', () => {
  let isBroken = false;
  const think = () => {
    if (isBroken) throw new Error('a bug');
  };
  const { server, join, run, log } = host({ bots: () => ({ think }) });
  server.createMatch({ fillTo: 2 }, 'sick');
  server.createMatch({}, 'well');
  const [ann, bob] = [join('Ann', { match: 'sick' }), join('Bob', { match: 'well' })];
  run(1);
  isBroken = true;
  const { tick } = bob.match;
  run(1);
  expect([ann.client.state, bob.client.state, bob.match.tick - tick]).toEqual([
    'closed',
    'playing',
    60,
  ]);
  expect(ann.client.error.message).toMatch(/met a fault .* join again/);
  expect(log.filter(({ type }) => type === 'fault')).toMatchObject([
    { match: 'sick', error: { message: 'a bug' } },
  ]);
  run(5);
  expect([...server.matches.keys()]).toEqual(['well', 'sick']);
});

test('bytes that make no sense cost only their sender', () => {
  const { server, duel, run, dial, timeline } = host();
  const [ann] = duel();
  for (const type of [8, 9, 10, 11]) {
    const client = createClient({
      transport: dial(),
      timeline,
      protocol: server.protocol.version,
      credentials: '{}',
    });
    client.send(type, new Uint8Array(900).fill(255));
    run(0.3);
    expect(client.error.code).toBe('network/malformed');
  }
  expect([ann.client.state, server.counters().faults]).toEqual(['playing', 0]);
});

test('one who drops out returns as the same player: after a cut, an outage and a reload', () => {
  const { duel, run, join } = host();
  const [ann, bob] = duel();
  const { id } = ann.client;
  ann.player.score = 7;
  ann.line.cut();
  run(0.02);
  expect(ann.client.state).toBe('reconnecting');
  run(1);
  expect([ann.client.state, ann.client.id, ann.player.state.position[2]]).toEqual([
    'playing',
    id,
    0,
  ]);

  const { open } = ann.line;
  ann.line.open = (listener) => {
    const link = open(listener);
    ann.line.cut();
    return link;
  };
  ann.line.cut();
  run(4);
  expect(bob.client.standing(id)).toMatchObject({ isAway: true, status: 'spectating' });
  ann.line.open = open;
  run(5);
  expect(bob.client.standing(id)).toMatchObject({ isAway: false, status: 'active', score: 7 });

  const reloaded = join('Other', { ticket: ann.client.ticket });
  run(4);
  expect(ann.client.error.message).toMatch(/another page/);
  expect(bob.client.standings).toMatchObject([
    { name: 'Ann', score: 7, status: 'active' },
    { name: 'Bob' },
  ]);
  expect(reloaded.client.view.self.energy).toBe(100);
});

test('the end screen, then the next level with fresh scores', () => {
  const levels = {
    first: floor([at('info_intermission', [3, 4], { mangle: '30 90 0' })]),
    second: floor([at('item_cell', [0, 0])]),
  };
  const { duel, run, log } = host({ levels, defaults: { scoreLimit: 1 } });
  const [ann, bob] = duel();
  const states = [];
  bob.client.on('state', (state) => states.push(state));
  ann.player.score = 1;
  run(1);
  const { view } = bob.client;
  expect(view.progress).toMatchObject({ phase: 'ended', winner: ann.client.id });
  expect([
    view.eye.position[0],
    view.eyeOf,
    Math.round(view.secondsLeft),
    bob.client.nextLevelName,
  ]).toEqual([3, -1, 11, 'second']);
  expect(log.find(({ type }) => type === 'end').standings[0]).toMatchObject({
    name: 'Ann',
    score: 1,
  });
  run(12);
  expect([states, bob.client.levelName, bob.client.view.arena.pickups.length]).toEqual([
    ['loading', 'playing'],
    'second',
    1,
  ]);
  expect(bob.client.standings.map(({ score }) => score)).toEqual([0, 0]);
  expect(
    bob
      .of('phase')
      .map(({ text }) => text)
      .slice(-3),
  ).toEqual(['playing', 'ended', 'countdown']);
});

test('the next game takes an arena that is already built, as it was at the start', () => {
  const { server, duel, run } = host({ levels: { level: floor([at('item_plate', [0, -10])]) } });
  const [ann, bob] = duel();
  const { arena } = ann.match;
  const [plate] = arena.pickups;
  expect(arena.waitFor(plate)).toBeGreaterThan(0);
  server.matches.get(ann.client.match).changeLevel();
  expect(ann.match.arena).toBe(arena);
  expect([arena.world.state.tick, arena.waitFor(plate)]).toEqual([0, 0]);
  expect(server.createMatch().current.arena).not.toBe(arena);
  run(1);
  place(bob.player, [0, -10]);
  run(0.5);
  expect(bob.client.view.self.plates).toBe(50);
});

test('names are unique and plain; chat stays text, keeps to a team and is paced', () => {
  const { join, run } = host({ defaults: { mode: 'team' } });
  const [ann, twin, blank] = ['<b>Ann</b>', '<B>ann</b>\u202e', '\u200b'].map((name) => join(name));
  run(1);
  expect(names(ann)).toEqual(['<B>ann</b> 2', '<b>Ann</b>', 'Stoker']);
  blank.client.rename('😀'.repeat(50));
  ann.client.say('<img src=x>\nhi');
  ann.client.say('go left', { team: true });
  run(0.5);
  expect(twin.chat).toEqual([
    { player: ann.client.id, name: '<b>Ann</b>', text: '<img src=x> hi', isTeam: false },
  ]);
  expect(blank.chat.map(({ text }) => text)).toEqual(['<img src=x> hi', 'go left']);
  expect(names(ann)).toContain('😀'.repeat(20));
  for (let i = 0; i < 20; i++) twin.client.say('spam');
  run(0.5);
  expect(ann.chat.filter(({ text }) => text === 'spam')).toHaveLength(5);
  expect(twin.notices.at(-1).type).toBe('chat-too-fast');
});

test('spectating is no way out of the ice', () => {
  const { duel, run } = host();
  const [ann] = duel();
  place(ann.player, [40, 0]);
  run(1.2);
  ann.client.spectate();
  ann.client.play();
  run(2.5);
  expect(ann.player.status).toBe('spectating');
  run(1);
  expect([ann.client.view.self.status, ann.player.score]).toEqual(['active', -1]);
});

test('a change of team is no way to spy', () => {
  const { duel, run } = host({ bots: idle, defaults: { mode: 'team', fillTo: 4 } });
  const [ann, bob] = duel();
  const place = [...ann.player.state.position];
  ann.client.play(3 - ann.player.team);
  run(0.3);
  ann.client.follow(bob.client.id);
  ann.input.forward = 1;
  run(2);
  expect(ann.player.status).toBe('spectating');
  expect([[...ann.player.state.position], [...ann.client.view.self.position]]).toEqual([
    place,
    place,
  ]);
  expect([ann.player.viewpoint.id, ann.client.view.eyeOf]).toEqual([ann.client.id, -1]);
  run(1.2);
  expect(ann.client.view.self.status).toBe('active');
});

test('draining lets the game finish, and nobody in', async () => {
  const { server, duel, run, join } = host({ defaults: { timeLimit: 3 } });
  const [ann] = duel();
  ann.player.score = 1;
  const drained = server.drain(600);
  const late = join('Late');
  run(2);
  expect([late.client.error.code, ann.client.state]).toEqual(['network/draining', 'playing']);
  expect(ann.notices.at(-1)).toMatchObject({ type: 'draining', value: '600' });
  run(13);
  await drained;
  expect(ann.client.error.message).toMatch(/shutting down/);
});
