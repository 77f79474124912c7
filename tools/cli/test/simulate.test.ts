import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CUBE, folderWith, mapText, zfx } from './helpers.js';

const PLAN = new URL('../../../packages/deathmatch-rules/plans/stoker.plan', import.meta.url);

test('it plays an arena by its name', async () => {
  const args = 'simulate orrery --bots 4 --seconds 6 --seed 3 --json'.split(' ');
  const { status, stdout } = await zfx(args, folderWith({}));
  const report = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(report).toMatchObject({ seconds: 6, stuckBots: 0, leftWorld: 0, warnings: [] });
  expect(report.freezes).toBe(report.players.reduce((sum, it) => sum + it.timesFrozen, 0));
  expect(report.players).toHaveLength(4);
  expect(report.pickups).toBeGreaterThan(0);
  expect(report.tickMsP99).toBeGreaterThan(0);
});

test('it plays a map by a plan, and says where a bot was stuck', async () => {
  const spawn = '{\n"classname" "info_player_deathmatch"\n"origin" "32 40 88"\n}\n';
  const root = folderWith({
    'pillar.map': mapText({ brushes: CUBE }) + spawn,
    'idle.plan': 'behaviour idle\n  keep firing\n',
  });
  const { stdout } = await zfx(
    'simulate pillar.map --bots 1 --seconds 11 --plan idle.plan'.split(' '),
    root,
  );
  expect(stdout).toMatch(/stuck bots +1 /);
  expect(stdout).toContain('was stuck at (32 40 64)');
});

test.for([
  ['bare.map', /no spawn points/],
  ['orery', /no such file or arena; the arenas are orrery/],
  ['orrery --bots 65', /from 1 to 64/],
])('simulate %s says what is wrong', async ([args, message]) => {
  const root = folderWith({ 'bare.map': mapText() });
  const { status, stdout, stderr } = await zfx(['simulate', ...args.split(' ')], root);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(message);
});

test("check knows the bots' words", async () => {
  const text = readFileSync(PLAN, 'utf8').replace('keep patrolling', 'keep patroling');
  const { status, stdout } = await zfx(['check', 'my.plan'], folderWith({ 'my.plan': text }));
  expect(status).toBe(1);
  expect(stdout).toContain('patrolling"?');
  expect(stdout).toContain('1 error, no warnings (words from the built-in "coldsnap bot")');
});
