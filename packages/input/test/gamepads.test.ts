import { createLog } from '@zfx/core';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PointerLock } from '../src/devices/pointer-lock.js';
import { createInput } from '../src/index.js';
import { summary } from './desk.js';
import { createPad } from './pad.js';

const actions = {
  left: ['PadLeftStickLeft'],
  right: ['PadLeftStickRight'],
  up: ['PadLeftStickUp'],
  down: ['PadLeftStickDown'],
  look: ['PadRightStickLeft'],
  jump: ['PadSouth'],
  fire: ['PadRightTrigger'],
};

let pads;
beforeEach(() => {
  pads = [null, null, null, null];
  vi.stubGlobal('navigator', { getGamepads: () => [...pads] });
});
afterEach(() => vi.unstubAllGlobals());

const open = (gamepads = {}) => createInput({ actions, gamepads });
const poll = (input) => (input.poll(), summary(input));

test('F6 the dead zone is round, and output rises from its rim', () => {
  const input = open({ deadZone: 0.2 });
  function stick(x, y) {
    pads[0] = createPad(0, { axes: [x, y, 0, 0] });
    input.poll();
    return [input.axis('left', 'right'), input.axis('up', 'down')];
  }
  const [x, y] = stick(0.1, 0.8);
  expect(y / x).toBeCloseTo(8, 9);
  expect(Math.hypot(x, y)).toBeCloseTo((Math.hypot(0.1, 0.8) - 0.2) / 0.8, 9);
  expect(stick(0.1, 0.1)).toEqual([0, 0]);
  expect(stick(-0.208, 0)[0]).toBeCloseTo(-0.01, 9);
  expect(Math.hypot(...stick(1, -1))).toBeCloseTo(1, 9);
  expect(stick(NaN, 1)).toEqual([0, 1]);
  expect(() => (input.gamepads.deadZone = 1)).toThrow('"deadZone" must be from 0 to 0.9');
});

test('one that is plugged in counts at once, and one that is pulled out lets go', () => {
  const [input, log] = [open(), []];
  input.on('gamepadConnected', ({ name }) => log.push(`+${name}`));
  input.on('gamepadDisconnected', ({ name }) => log.push(`-${name}`));
  expect(poll(input)).toBe('');
  pads[1] = createPad(1, { levels: { 0: 1, 7: 0.28 } });
  expect([poll(input), input.device]).toEqual(['jump +jump', 'gamepad']);
  expect(input.value('fire')).toBeCloseTo(0.25);
  expect(input.gamepads.connected).toEqual([
    { index: 1, name: 'Pad 1', standard: true, buttons: 17, axes: 4, canRumble: true },
  ]);
  pads[0] = createPad(0);
  expect(poll(input), 'an idle one does not cancel it').toBe('jump');
  pads[1] = null;
  expect([poll(input), log]).toEqual(['-jump', ['+Pad 1', '+Pad 0', '-Pad 1']]);
});

test('two players each have their own, and rumble goes to the one in hand', () => {
  const [both, first] = [open(), open({ index: 0 })];
  expect(both.gamepads.rumble()).toBe(false);
  pads = [createPad(0), createPad(1, { levels: { 0: 1 } })];
  expect([poll(both), poll(first)]).toEqual(['jump +jump', '']);
  expect(both.gamepads.rumble({ strong: 9, weak: NaN, seconds: 0.5 })).toBe(true);
  expect(pads.map(({ effects }) => effects)).toEqual([
    [],
    [['dual-rumble', { strongMagnitude: 1, weakMagnitude: 0, duration: 500 }]],
  ]);
});

test("a joystick's resting throttle is no stick, and no answer to a capture", async () => {
  const input = open();
  const answer = input.capture();
  pads[0] = createPad(0, { mapping: '', axes: [0, 0, -1], vibrationActuator: null });
  expect(poll(input)).toBe('');
  pads[0].axes[2] = 1;
  input.poll();
  expect([await answer, input.gamepads.rumble()]).toEqual(['PadAxis2Plus', false]);
});

test('where gamepads are forbidden there are none', () => {
  navigator.getGamepads = () => {
    throw new DOMException('', 'SecurityError');
  };
  expect(poll(open())).toBe('');
});

test('C5 a log hears of each gamepad, and once of a page that may not read them', () => {
  const said = [];
  const log = createLog({ sinks: [([{ message }]) => said.push(message)] });
  const input = createInput({ actions, gamepads: {}, log });
  for (const pad of [createPad(0, { mapping: '' }), null]) {
    pads[0] = pad;
    input.poll();
  }
  navigator.getGamepads = () => {
    throw new Error('forbidden by policy');
  };
  input.poll();
  input.poll();
  expect(said).toEqual([
    'Pad 0 has come, with an unknown layout.',
    'Pad 0 has gone.',
    'Gamepads cannot be read: forbidden by policy',
  ]);
});

test('C5 a log hears why the pointer lock was refused', async () => {
  const said = [];
  const log = createLog({ sinks: [([{ message }]) => said.push(message)] });
  const element = {
    ownerDocument: new EventTarget(),
    getRootNode: () => ({}),
    requestPointerLock: () => Promise.reject(new Error('too soon after the last')),
  };
  expect(await new PointerLock(element, new AbortController().signal, log).request()).toBe(false);
  expect(said).toEqual(['The pointer lock was refused: too soon after the last']);
});
