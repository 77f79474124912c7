import { afterEach, describe, expect, test, vi } from 'vitest';
import { describeBinding } from '../src/index.js';
import { desk } from './desk.js';

afterEach(() => vi.useRealTimers());

test('any control can be asked about, and its events keep their order', () => {
  const { input, play } = desk({ actions: {} });
  play('+KeyQ MouseLeft');
  expect(['KeyQ', 'MouseLeft', 'KeyZ'].map(input.controls.held)).toEqual([true, true, false]);
  expect(input.events.map(({ control, down }) => `${control} ${down}`)).toEqual([
    'KeyQ true',
    'MouseLeft true',
    'MouseLeft false',
  ]);
  play('-KeyQ');
  expect([input.controls.released('KeyQ'), input.events.length]).toEqual([true, 1]);
  play('KeyA '.repeat(1000));
  expect(input.events.length).toBe(256);
  expect(() => input.controls.held('q')).toThrow('"q" is not a control');
});

test("a source's analogue control drives an axis, and does not chatter", () => {
  const actions = { brake: ['KeyS'], gas: ['Pedal'] };
  const { input, port, play } = desk({ actions, axes: { drive: ['brake', 'gas'] } });
  const at = (level) => [(port.setControl('Pedal', level), play()), input.axis('drive')];
  expect([0.25, 0.5, 0.45, 9, NaN].map(at)).toEqual([
    ['', 0.25],
    ['gas +gas', 0.5],
    ['gas', 0.45],
    ['gas', 1],
    ['-gas', 0],
  ]);
  expect(input.device).toBe('desk');
  expect(() => input.axis('steer')).toThrow('no axis "steer". There are: drive.');
});

test('a source that is taken away lets go, and is told to stop', () => {
  const { input, play } = desk({ actions: { jump: ['Space'], fire: [] } });
  let port;
  const detach = input.attach({ device: 'bot', connect: (given) => (port = given) });
  port.setControl('Space', 1);
  port.setAction('fire', 1);
  expect(play()).toBe('jump fire +jump +fire');
  detach();
  port.setAction('fire', 1);
  expect([play(), port.signal.aborted]).toEqual(['-jump -fire', true]);
});

describe('chords', () => {
  const actions = { jump: ['PadSouth'], aim: ['PadLeftBumper'], throw: ['PadLeftBumper+PadSouth'] };

  test('the press that completes one does nothing else, even once the chord is broken', () => {
    const { play } = desk({ actions });
    expect(play('+PadLeftBumper +PadSouth')).toBe('aim throw +aim +throw');
    expect(play('-PadLeftBumper')).toBe('-aim -throw');
    expect(play('-PadSouth +PadSouth')).toBe('jump +jump');
  });

  test('one of actions follows their bindings', () => {
    const { input, play } = desk({ actions: { ...actions, vault: ['@aim+@jump'] } });
    input.bindings.set('jump', ['Space']);
    expect(play('+Space +PadLeftBumper')).toBe('jump aim vault +jump +aim +vault');
    expect(() => input.bindings.set('jump', ['@vault'])).toThrow('listed before it');
    expect(() => input.bindings.set('jump', ['@jump'])).toThrow('listed before it');
  });
});

describe('sequences', () => {
  test('a double tap lasts while its key is held, ignores strafing, and times out', () => {
    vi.useFakeTimers({ toFake: ['performance'] });
    const { play } = desk({ actions: { go: ['KeyW'], dash: ['@go @go'] } });
    expect(play('KeyW KeyA +KeyW')).toContain('+dash');
    expect(play()).toBe('go dash');
    expect(play('-KeyW KeyW')).not.toContain('+dash');
    vi.advanceTimersByTime(310);
    expect(play('KeyW')).not.toContain('dash');
    vi.advanceTimersByTime(290);
    expect(play('KeyW')).toContain('+dash');
  });

  test.for([
    ['KeyA KeyA KeyB +KeyC KeyD', true],
    ['KeyA KeyA KeyA KeyB +KeyD KeyC', true],
    ['KeyA KeyB +KeyC KeyD', false],
    ['KeyA KeyA KeyB KeyB +KeyC KeyD', false],
    ['KeyA KeyA KeyB KeyC KeyD', false],
  ])('%s: %s', ([script, matches]) => {
    const { play } = desk({ actions: { combo: ['KeyA KeyA KeyB KeyC+KeyD'] }, sequenceGap: 1e3 });
    expect(play(script).includes('+combo')).toBe(matches);
  });
});

describe('contexts', () => {
  const game = () =>
    desk({
      actions: {
        go: ['KeyW'],
        jump: ['PadSouth'],
        accept: ['PadSouth'],
        vote: ['PadSouth'],
        shot: ['F2'],
      },
      contexts: {
        game: { actions: ['go', 'jump'] },
        menu: { actions: ['accept'] },
        popup: { actions: ['vote'], passThrough: true },
      },
    });

  test('a menu stops the game, and the button that closes it does not jump', () => {
    const { input, play } = game();
    play('+KeyW');
    input.contexts.push('menu');
    expect(play('+PadSouth F2')).toBe('accept shot +accept +shot -go -shot');
    input.contexts.pop();
    expect(play(), 'but a key that is still down walks on').toBe('go -accept');
    expect(play('-PadSouth +PadSouth')).toBe('go jump +jump');
  });

  test('a popup takes only its own controls', () => {
    const { input, play } = game();
    input.contexts.push('popup');
    expect(play('+KeyW +PadSouth')).toBe('go vote +go +vote');
    input.contexts.push('menu');
    input.contexts.pop('popup');
    expect(input.contexts.stack).toEqual(['game', 'menu']);
    expect(() => input.contexts.push('shop')).toThrow('There are: game, menu, popup.');
    expect(input.bindings.conflicts()).toEqual([]);
  });
});

test('bindings are described as a player would say them', () => {
  const bindings = ['ShiftLeft+KeyE', 'Mod+Shift+z', 'ArrowUp Digit1', 'PadLeftStickUp', 'F10'];
  expect(bindings.map((binding) => describeBinding(binding))).toEqual([
    'Left Shift + E',
    'Mod + Shift + Z',
    '↑, 1',
    'Pad Left Stick Up',
    'F10',
  ]);
  expect(describeBinding('KeyW', new Map([['KeyW', 'z']]))).toBe('Z');
});
