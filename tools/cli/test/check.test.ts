import { expect, it } from 'vitest';
import { folderWith, zfx } from './helpers.js';

const WORDS = { format: 'zfx-vocabulary', version: 1, name: 'night watch', actions: ['whistle'] };
const PLAN = 'for night watch\nbehaviour a\n\tat start: whisle\nbehaviour b\n';

it('points at an unknown name, with words from a folder above the plan', async () => {
  const root = folderWith({
    'night-watch.vocabulary.json': JSON.stringify(WORDS),
    'x/a.plan': PLAN,
  });
  expect(await zfx(['check', 'x/a.plan'], root)).toEqual({
    status: 1,
    stderr: '',
    stdout: `x/a.plan:3:12: error: there is no action "whisle". Did you mean "whistle"?
  |  at start: whisle
  |            ^^^^^^
x/a.plan:4:11: warning: "b" is unreachable. Add "become b" to a behaviour that is reached, or remove it.
  | behaviour b
  |           ^
x/a.plan: 1 error, 1 warning (words from night-watch.vocabulary.json)
`,
  });
});

it('checks a plan alone, says what it could not check, and knows the guide’s words', async () => {
  const root = folderWith({
    'a.plan': PLAN,
    'b.plan': 'for example guard\nbehaviour a: at start: play step',
  });
  const { status, stdout } = await zfx(['check', 'a.plan', 'b.plan'], root);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /"b" is unreachable.*\n {2}action "whisle"\n.*night-watch.vocabulary.json/s,
  );
  expect(stdout).toContain(
    'b.plan: no errors, no warnings (words from the built-in "example guard")',
  );
});

it('reads libraries beside the plan, and quotes the one that is at fault', async () => {
  const root = folderWith({
    'x/a.plan': 'use duties\nbehaviour a like on duty',
    'x/duties.plan': 'template on duty\n  after 1: become b',
  });
  const { status, stdout } = await zfx(['check', 'x/a.plan'], root);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^x.duties.plan:2:19: error: .*\n {2}\| {3}after 1: become b\n/);
});

it('takes words from a module, and fails on a warning when strict', async () => {
  const module = `export default { toJSON: () => (${JSON.stringify(WORDS)}) };`;
  const root = folderWith({ 'words.mjs': module, 'a.plan': PLAN.replace('whisle', 'whistle') });
  const flags = ['--vocabulary', 'words.mjs', '--strict', '--json'];
  const { status, stdout } = await zfx(['check', 'a.plan', ...flags], root);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    errors: 0,
    unchecked: [],
    problems: [{ code: 'plan/unreachable', line: 4, column: 11 }],
  });
});
