import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createRecorder, createReplay } from '../src/recording.js';
import { desk } from './desk.js';

const actions = { go: ['Pedal'], jump: ['Space'], quit: ['Escape'] };
const fixture = readFileSync(new URL('fixtures/recording-v1.json', import.meta.url), 'utf8');

/** A game of 240 ticks that turns by frames. @returns Where each tick left it. */
function playGame({ input }, view, framesPerTick, beforeFrame) {
  const places = [];
  let x = 0;
  for (let frame = 1; places.length < 240; frame++) {
    beforeFrame(frame);
    while (places.length < Math.min(240, Math.floor(frame / framesPerTick))) {
      input.poll();
      places.push((x += Math.sin(view.yaw) * input.value('go') + Number(input.pressed('jump'))));
    }
    view.yaw -= input.takeMotion().x * 0.0025;
  }
  return places;
}

test.for([0.5, 1, 4])('a replay is exact at %d frames a tick, whatever is pressed', (rate) => {
  const [first, view] = [desk({ actions }), { yaw: 1, name: 'no number' }];
  const recorder = createRecorder(first.input, { track: view });
  const places = playGame(first, view, 2.4, (frame) => {
    first.port.setControl('Pedal', Math.sin(frame / 30));
    first.port.setControl('Space', Number(frame % 50 === 0));
    first.port.move(Math.cos(frame / 20) * 9, 0);
  });
  expect([recorder.ticks, new Set(places).size > 100]).toEqual([240, true]);

  const [second, track] = [desk({ actions }), { yaw: 0 }];
  const replay = createReplay(second.input, recorder.stop(), { track });
  const meddle = (frame) => [second.port.setControl('Space', frame % 2), second.port.move(5, 5)];
  expect(playGame(second, track, rate, meddle)).toEqual(places);
  expect(replay.finished).toBe(true);
});

test('version 1 plays, leaves live actions to the player, and hands back', () => {
  const { input, play } = desk({ actions });
  const track = { yaw: 9 };
  createReplay(input, Buffer.from(`\ufeff${fixture}`, 'utf16le'), { track, live: ['quit'] });
  const tick = (script) => [play(script), input.value('go'), input.takeMotion().x, track.yaw];
  expect(['Space', 'Escape', '', '', '+Pedal'].map(tick)).toEqual([
    ['go +go', 1, 12, 0],
    ['quit +quit -go -quit', 0.25, 0, -0.03],
    ['jump +jump', 0, 0, -0.03],
    ['-jump', 0, 0, -0.03],
    ['go +go', 1, 0, -0.03],
  ]);
});

test('a stopped replay releases what it held', () => {
  const { input, play } = desk({ actions });
  const replay = createReplay(input, fixture);
  play();
  replay.stop();
  expect([play(), input.takeMotion().x, replay.finished]).toEqual(['-go', 0, true]);
});

test.for([
  ['"version": 1', '"version": 2', 'has version 2'],
  ['zfx-recording', 'zfx-bindings', '"format"'],
  ['"ticks": 3', '"ticks": -3', '"ticks"'],
  ['0.25', '25', '"go.value"'],
  ['[3, 3]', '[3]', '"jump.state"'],
  ['[1, 12, 2, 0]', '[2, 12, 1, 0]', '"x"'],
  ['-0.03', '1e999', '"yaw"'],
  ['"jump"', '"leap"', 'no action "leap"'],
])('with %s as %s it is refused, and input goes on', ([from, to, cause]) => {
  const { input, play } = desk({ actions });
  expect(() => createReplay(input, fixture.replace(from, to))).toThrow(cause);
  expect(play('+Space')).toBe('jump +jump');
});
