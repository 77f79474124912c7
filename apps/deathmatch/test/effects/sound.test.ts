import { SOUND_NAMES } from '@zfx/deathmatch-content/sounds';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createGameSound } from '../../src/sound/index.js';
import { openMatch, place } from './play.js';

const LOOPS = ['brazier', 'wind', 'door-move', 'lift', 'theme'];
let game;
beforeAll(async () => void (game = await openMatch()), 60_000);
afterAll(() => game.server.dispose());

/** The game's sound, with a device that lists the voices that it is asked for. */
function listen() {
  const voices = [];
  const bus = () => ({ level: 0, setGain() {}, setEffects() {} });
  const backend = {
    state: 'running',
    get time() {
      return game.timeline.now();
    },
    master: bus(),
    connect() {},
    setPaused() {},
    dispose() {},
    createBus: bus,
    createReverb: () => ({ setGain() {}, dispose() {} }),
    createClip: ([samples]) => ({
      duration: 0.3,
      loopDuration: 0.3,
      name: SOUND_NAMES[samples.length - 1],
    }),
    startVoice({ clip, spatial }, mix) {
      const voice = { name: clip.name, spatial, cutoff: mix.cutoff, isOver: false };
      voices.push(voice);
      return { update() {}, stop: () => void (voice.isOver = true) };
    },
  };
  let receive;
  const sound = createGameSound({ backend, source: (given) => ((receive = given), () => {}) });
  const deliver = () =>
    SOUND_NAMES.forEach((name, i) => {
      const samples = { channels: [new Float32Array(i + 1)], sampleRate: 32000 };
      receive({ name, samples, options: { loop: LOOPS.includes(name) } });
    });
  return { sound, deliver, of: (name) => voices.filter((voice) => voice.name === name) };
}

test('what is asked for before the sounds are made is dropped, but for the theme', async () => {
  const { sound, deliver, of } = listen();
  sound.play('accept');
  sound.setTheme(true);
  deliver();
  sound.play('back');
  await expect
    .poll(() => ['accept', 'back', 'theme'].map((it) => of(it).length))
    .toEqual([0, 1, 1]);
  sound.dispose();
});

test("a level's sound is played once as the nearest of ours, if one is near", async () => {
  const { sound, deliver, of } = listen();
  const { view } = game.client;
  deliver();
  for (const text of ['sound/world/TeleIn.wav', 'doors/dr1_end.wav', 'sound/world/growl1.wav'])
    sound.onEvent({ type: 'sound', player: -1, text, position: view.eye.position }, view);
  await expect
    .poll(() => SOUND_NAMES.flatMap(of).map(({ name, spatial }) => [name, spatial]))
    .toEqual([
      ['door-stop', true],
      ['teleport', true],
    ]);
  sound.dispose();
});

test('a match is heard: its start, shots in place and through walls, and loops that end with it', () => {
  const { client, timeline, rivals, me } = game;
  const { sound, deliver, of } = listen();
  deliver();
  client.on('event', (event) => sound.onEvent(event, client.view));
  const run = (seconds) => {
    for (let i = 0; i < seconds * 20; i++) {
      timeline.advance(1 / 20);
      client.update();
      sound.update(client.view);
    }
  };
  run(3.4);
  expect([of('countdown').length, of('match-start').length]).toEqual([3, 1]);
  const shotBy = (command) => {
    const before = of('shot').length;
    command.fire = true;
    run(0.1);
    command.fire = false;
    run(0.3);
    expect(of('shot')).toHaveLength(before + 1);
    return of('shot').at(-1);
  };
  place(rivals[0], [25, 0.05, 0]); // Behind the shut door.
  expect(shotBy(client.input).spatial).toBe(false);
  expect(shotBy(rivals[1].command)).toMatchObject({
    spatial: true,
    cutoff: expect.toSatisfy((it) => it > 5000),
  });
  expect(shotBy(rivals[0].command).cutoff).toBeLessThan(1000);

  place(me, [12.5, 0.05, 0]);
  Object.assign(client.input, { yaw: -Math.PI / 2, forward: 1 });
  run(1);
  for (const name of ['impact', 'step-left', 'step-right', 'brazier', 'wind', 'door-move'])
    expect(of(name).length, name).toBeGreaterThan(0);
  sound.update(undefined);
  expect(LOOPS.flatMap(of).filter(({ isOver }) => !isOver)).toEqual([]);
  sound.dispose();
}, 60_000);
