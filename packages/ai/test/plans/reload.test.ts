import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { watchPlan } from '../../src/node/index.js';
import { createLivePlan } from '../../src/plans/index.js';
import { character, vocabulary } from './support.js';

const PLAN = `setting patience is 5
remember count as 0
remember spot as place gate
behaviour first
  at start: set count to 7 then set spot to old tower then become second with pace 3
behaviour second
  setting pace is 1
  setting extra is 0
  at start: say "start"
  keep walking at pace + extra
  when energy is above 0: say "alive"
  after patience: say "done"
  on hit: note damage
`;

it('keeps a character’s place, memories, given settings, clocks and messages', () => {
  const live = createLivePlan(PLAN, vocabulary);
  const self = character(live);
  expect(self.play(1)).toEqual(['start', 'alive']);
  self.mind.send('hit', { damage: 4 });
  const edited = PLAN.replace('extra is 0', 'extra is 10').replace(
    'patience is 5',
    'patience is 2',
  );
  expect(live.load(`remember other as 1\nbehaviour new\n${edited}`)).toBe(true);
  self.x = 0;
  expect(self.play(59 / 60)).toEqual([4]);
  expect(self.play()).toEqual(['done']);
  expect(self.x).toBeCloseTo(13);
  expect(['count', 'spot', 'other'].map((name) => self.mind.recall(name))).toEqual([
    7,
    'Old Tower',
    1,
  ]);
});

it('starts over when the behaviour is gone', () => {
  const live = createLivePlan(PLAN, vocabulary);
  const self = character(live);
  self.play(1);
  live.load('remember spot as 3\nbehaviour other\n at start: note spot');
  expect(self.play()).toEqual([3]);
});

it('finds its step in an edited script, and begins steps added to a finished one', () => {
  const script = (...steps) => `behaviour a\n in order\n  ${steps.join('\n  ')}`;
  const live = createLivePlan(script('wait 1', 'wait 2', 'say "end"'), vocabulary);
  const self = character(live);
  self.play(2);
  live.load(script('wait 9', 'wait 1', 'wait 2', 'say "end"'));
  expect(self.play(0.9)).toEqual([]);
  expect(self.play(0.5)).toEqual(['end']);
  live.load(script('wait 9', 'wait 1', 'wait 2', 'say "end"', 'wait 0', 'say "more"'));
  expect(self.play(0.1)).toEqual(['more']);
});

it('changes a running character when its file is saved, and keeps it through bad saves', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'zfx-plan-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'walker.plan');
  const walking = (speed) => `behaviour walk\n  keep walking at ${speed}\n`;
  await expect(watchPlan(file, vocabulary)).rejects.toThrow(/no such file/);
  writeFileSync(file, walking(1));
  const saves = [];
  const onSave = (problems, isTaken) => saves.push([isTaken, ...problems.map(({ code }) => code)]);
  const plan = await watchPlan(file, vocabulary, { interval: 0.005, onSave });
  onTestFinished(() => plan.dispose());
  const self = character(plan);
  const speedAfter = async (save, report) => {
    saves.length = 0;
    save();
    await vi.waitFor(() => expect(saves).toEqual([report]), { timeout: 30_000, interval: 5 });
    self.x = 0;
    self.play(1);
    return Math.round(self.x);
  };
  const saveByRename = (text) => () => {
    writeFileSync(`${file}~`, text);
    renameSync(`${file}~`, file);
  };

  expect(await speedAfter(() => writeFileSync(file, walking(2)), [true])).toBe(2);
  expect(await speedAfter(saveByRename(walking(3)), [true])).toBe(3);
  expect(await speedAfter(saveByRename(walking('fast')), [false, 'plan/unknown-name'])).toBe(3);
  expect(await speedAfter(() => writeFileSync(file, ''), [false, 'plan/empty'])).toBe(3);
  expect(await speedAfter(() => rmSync(file), [false, 'plan/unreadable'])).toBe(3);
  expect(await speedAfter(saveByRename(Buffer.from(walking(4), 'utf16le')), [true])).toBe(4);

  const library = join(folder, 'paces.plan');
  const using = saveByRename(`use paces\n${walking('pace')}`);
  expect(await speedAfter(using, [false, 'plan/no-library'])).toBe(4);
  expect(await speedAfter(() => writeFileSync(library, 'setting pace is 5'), [true])).toBe(5);
  expect(await speedAfter(() => writeFileSync(library, 'setting pace is 6'), [true])).toBe(6);
  expect(await speedAfter(() => rmSync(library), [false, 'plan/no-library'])).toBe(6);
});
