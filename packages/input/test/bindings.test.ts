import { readFileSync } from 'node:fs';
import { createCommands } from '@zfx/core';
import { describe, expect, test } from 'vitest';
import { addInputCommands, loadBindings, saveBindings } from '../src/index.js';
import { desk } from './desk.js';

const actions = { jump: ['Space'], use: ['KeyE'], undo: ['Mod+z'] };
const all = ({ bindings }) => Object.fromEntries(bindings.actions.map((a) => [a, bindings.get(a)]));
const fixture = readFileSync(new URL('fixtures/bindings-v1.json', import.meta.url));
const saved = (own, version = 1) =>
  JSON.stringify({ format: 'zfx-bindings', version, actions: own });

describe('rebinding', () => {
  test.for([
    ['keep', ['KeyE'], ['KeyE']],
    ['take', ['KeyE'], []],
    ['swap', ['KeyE'], ['Space']],
    ['refuse', ['Space'], ['KeyE']],
  ])('on a conflict, %s', async ([conflict, jump, use]) => {
    const { input, play } = desk({ actions });
    const answer = input.rebind('jump', { slot: 0, conflict });
    expect(play('+KeyE')).toBe('');
    expect(await answer).toEqual({ binding: 'KeyE', conflicts: ['use'] });
    expect(all(input)).toMatchObject({ jump, use });
    expect(play('+KeyE'), 'the answer is no press of the game').toBe('');
    expect(play('-KeyE +KeyE')).not.toBe('');
  });

  test('conflicts are found however they are spelled', () => {
    const { input } = desk({
      actions: { ...actions, a: ['KeyA+KeyB'], b: ['KeyB+KeyA', 'Ctrl+Z'] },
    });
    expect(input.bindings.conflicts()).toEqual([
      { binding: 'Mod+z', actions: ['undo', 'b'] },
      { binding: 'KeyA+KeyB', actions: ['a', 'b'] },
    ]);
  });

  test('a capture passes over what was down already, filters, and takes chords', async () => {
    const { input, play } = desk({ actions });
    play('+Space');
    const answer = input.capture({ chords: true, accepts: (name) => name !== 'KeyE' });
    expect(play('+Space -Space KeyE +ShiftLeft +KeyQ -KeyQ')).toBe('-jump');
    expect(await answer).toBe('ShiftLeft+KeyQ');
  });

  test('Escape, a signal, another capture and disposal each give up', async () => {
    const { input, play } = desk({ actions });
    const closing = new AbortController();
    const next = () => void input.capture();
    for (const end of [() => play('Escape'), next, () => closing.abort(), () => input.dispose()]) {
      const answer = input.rebind('jump', closing.signal.aborted ? {} : closing);
      end();
      expect(await answer).toBe(undefined);
    }
    expect(all(input)).toEqual(actions);
  });
});

describe('saved bindings', () => {
  const wide = Buffer.from(`\ufeff${fixture.toString().replaceAll('\n', '\r\n')}`, 'utf16le');

  test.for([fixture, wide])('version 1 opens, and saves alike (%#)', (bytes) => {
    const { input, play } = desk({ actions });
    expect(loadBindings(input, bytes)).toEqual([]);
    expect(play('Space KeyE +MouseRight')).toBe('jump +jump');
    expect(JSON.parse(saveBindings(input))).toEqual(JSON.parse(fixture));
    expect([loadBindings(input, null), all(input)]).toEqual([[], actions]);
  });

  test.for([
    [fixture.subarray(0, 70), 'bad-bindings', 'not JSON'],
    ['', 'bad-bindings', 'not JSON'],
    ['null', 'bad-bindings', '"format"'],
    [saved([]), 'bad-bindings', '"actions"'],
    [
      saved({}, 'deep').replace('"deep"', '['.repeat(1e4) + ']'.repeat(1e4)),
      'bad-bindings',
      'version',
    ],
    [saved({}, 2), 'unsupported-version', 'version 2'],
    [' '.repeat(2 ** 21), 'bad-bindings', 'larger than 1 MB'],
  ])('a damaged file gives the defaults, and says so (%#)', ([text, code, cause]) => {
    const { input } = desk({ actions });
    loadBindings(input, fixture);
    const [warning, ...rest] = loadBindings(input, text, { file: 'keys.json' });
    expect([all(input), rest]).toEqual([actions, []]);
    expect(warning).toMatchObject({ code: `input/${code}`, file: 'keys.json' });
    expect(warning.message).toMatch(new RegExp(`${cause}.*The default bindings are used`, 's'));
  });

  test.for(
    [7, [7], [null], [''], ['KeyQ', 'Spcae'], ['@undo'], ['KeyA '.repeat(31)]].map((v) => [v]),
  )('a damaged action, %j, gets its defaults while the rest load', ([jump]) => {
    const { input } = desk({ actions });
    const warnings = loadBindings(input, saved({ jump, use: ['KeyF'] }));
    expect(warnings).toMatchObject([
      { message: expect.stringContaining('"jump" has its default') },
    ]);
    expect(all(input)).toEqual({ ...actions, use: ['KeyF'] });
  });

  test('the bindings of an unknown action are kept', () => {
    const { input } = desk({ actions });
    const text = saved(JSON.parse('{ "fly": ["KeyF"], "__proto__": [] }'));
    expect(loadBindings(input, text)).toMatchObject([{ code: 'input/unknown-action' }]);
    expect(JSON.stringify(JSON.parse(saveBindings(input)))).toBe(text);
  });
});

describe('commands', () => {
  function game() {
    const contexts = { game: { actions: [] }, menu: { actions: [] } };
    const { input, play } = desk({ actions, contexts });
    const [commands, ran] = [createCommands(), []];
    for (const name of ['say', '+scores', '-scores']) {
      commands.add(name, { run: (words) => ran.push([name, ...words].join('|')) });
    }
    addInputCommands(commands, input, { context: 'game', onWarning: ({ code }) => ran.push(code) });
    return { input, play, commands, ran };
  }

  test('keys run them once, and a held one ends with its key or its context', () => {
    const { input, play, commands, ran } = game();
    commands.run('bind F1 say old\nbind F1 say "good game" all\nbind Tab +scores\nbind F2 nope');
    for (const script of ['+F1', '', '-F1 Tab', '+Tab F2']) play(script);
    input.contexts.push('menu');
    play('F1');
    expect(ran.join()).toBe(
      'say|good game|all,+scores,-scores,+scores,settings/unknown-command,-scores',
    );
  });

  test('they are saved with the settings, and a bad line is skipped', () => {
    const [first, second] = [game(), game()];
    first.commands.run(
      'bind F1 say "a \\"b\\""\nbind F2 say\nunbind F2\ncontrols jump "KeyJ KeyJ"',
    );
    const warnings = second.commands.load(`${first.commands.save()}controls use Nope\nunbind f1`);
    expect(warnings.map(({ line }) => line)).toEqual([4, 5]);
    second.play('F1 F2');
    expect(second.ran).toEqual(['say|a "b"']);
    expect(all(second.input)).toEqual({ ...actions, jump: ['KeyJ KeyJ'] });
  });
});
