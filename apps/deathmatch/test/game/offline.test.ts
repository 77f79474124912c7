import { buildNavMesh, storeNavMesh } from '@zfx/ai/navigation';
import { createMatchClient, RULES } from '@zfx/deathmatch-rules';
import { compileLevel } from '@zfx/level-compiler';
import { createVirtualTimeline } from '@zfx/network';
import { expect, onTestFinished, test } from 'vitest';
import { Host } from '../../src/offline/host.js';
import { OFFLINE_MATCH } from '../../src/offline/messages.js';
import { OfflineMatch } from '../../src/offline/offline-match.js';
import { twoRooms } from './two-rooms.js';

const compile = async (document = twoRooms()) => (await compileLevel(document)).level;

/** Both ends of a real channel, in virtual time. */
function start(opening, { load, survey = async () => {} } = {}) {
  const time = createVirtualTimeline();
  const { port1, port2 } = new MessageChannel();
  new Host(port2, { survey, timeline: time });
  const errors = [];
  const listener = { load, onWarning() {}, onError: (error) => errors.push(error) };
  const match = new OfflineMatch(port1, opening, listener, time);
  onTestFinished(() => match.dispose());
  let client;
  void match.opened.then(() => {
    const { transport, timeline } = match;
    const loadLevel = (name) => (name === opening.request.levels[0] ? opening.level : load(name));
    client = createMatchClient({ transport, timeline, match: OFFLINE_MATCH, loadLevel });
  });
  /** Runs so many seconds, or until `isDone`. */
  async function run(seconds, isDone = () => false) {
    for (let i = 0; i < seconds * 20 && !isDone(client); i++) {
      await new Promise(setImmediate);
      time.advance(1 / 20);
      client?.update();
    }
    return client;
  }
  return { match, run, errors };
}

const isPlaying = (client) => client?.state === 'playing';

test('the player begins at the start, and a long pause costs neither time nor the connection', async () => {
  const request = { levels: ['rooms'] };
  const { match, run } = start({ request, level: await compile(), start: [1, 0.01, 3] });
  const { view } = await run(600, isPlaying);
  expect(view.self.position[0]).toBeCloseTo(1, 1);
  await run(2);
  const { tick } = view;
  match.setPaused(true);
  await run(90);
  match.setPaused(false);
  const client = await run(1);
  expect([client.state, client.view]).toEqual(['playing', view]);
  expect(Math.abs(view.tick - tick - RULES.tickRate)).toBeLessThan(10);
});

test('bots stand in their places until the level has been surveyed, after the first frame', async () => {
  const [level, surveyed] = [await compile(), await compile()];
  storeNavMesh(surveyed, await buildNavMesh(surveyed));
  let finish;
  const survey = (copy) =>
    new Promise((resolve) => (finish = () => resolve(void (copy.chunks = surveyed.chunks))));
  const { run, match } = start({ request: { levels: ['rooms'], fillTo: 2 }, level }, { survey });
  const isHit = (client) => client?.view?.self.energy < RULES.energy.full;
  const client = await run(20, isHit);
  expect([client.standings.length, isHit(client)]).toEqual([2, false]);
  expect(finish).toBeUndefined();
  match.tellShown();
  await expect.poll(() => finish).toBeDefined();
  finish();
  expect(isHit(await run(120, isHit))).toBe(true);
});

test('the next level is fetched at the end screen, which waits for it', async () => {
  const other = twoRooms();
  other.entities.pop();
  const [level, next] = [await compile(), await compile(other)];
  for (const each of [level, next]) storeNavMesh(each, await buildNavMesh(each));
  let arrive;
  const download = new Promise((resolve) => (arrive = () => resolve(next)));
  const asked = [];
  const request = { levels: ['first', 'second'], fillTo: 2, scoreLimit: 1 };
  const { run, errors } = start(
    { request, level },
    { load: (name) => asked.push(name) && download },
  );
  expect((await run(600, isPlaying)).nextLevelName).toBe('second');
  expect(asked).toEqual([]);
  await run(300, () => asked.length > 0);
  expect((await run(RULES.endTime + 2)).levelName).toBe('first');
  arrive();
  const client = await run(60, (it) => it.levelName === 'second' && isPlaying(it));
  expect([client.view.arena.level, errors]).toEqual([next, []]);
});

test('a level without spawn points says so', async () => {
  const level = twoRooms();
  level.entities.length = 2;
  const { run, errors } = start({ request: { levels: ['bare'] }, level });
  await run(600, () => errors.length > 0);
  expect(errors).toMatchObject([{ code: 'deathmatch/no-spawn-points' }]);
});
