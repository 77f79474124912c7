import { compilePlan, createMind, createVocabulary } from '@zfx/ai/plans';
import { createAudio, silentAudio } from '@zfx/audio';
import { expect, test } from 'vitest';
import { desk } from '../../../packages/input/test/desk.js';

const words = createVocabulary('rider')
  .kind('way', ['walking', 'riding'])
  .fact('mounting', 'flag', ({ input }) => input.pressed('mount'))
  .action('use the keys for {way}', ({ input }, way) => input.contexts.set(way))
  .action('neigh {metres: number} to the right', ({ audio, neigh }, metres) =>
    audio.play(neigh, { position: [metres, 0, 0] }),
  );
const plan = `
behaviour on foot
  when mounting: become mounted
behaviour mounted
  at start: use the keys for riding then neigh 4 to the right`;

test('H8 a plan changes what a key means, and places a sound', () => {
  const { input, play } = desk({
    actions: { mount: ['KeyE'], jump: ['Space'], gallop: ['Space'] },
    contexts: { walking: { actions: ['mount', 'jump'] }, riding: { actions: ['gallop'] } },
  });
  const heard = [];
  const startVoice = (_, { x, gain }) => (heard.push({ x, gain }), { update() {}, stop() {} });
  const audio = createAudio({ backend: { ...silentAudio(), state: 'running', startVoice } });
  const neigh = audio.createSound({ seconds: 0.1, sample: Math.sin });
  const mind = createMind(compilePlan(plan, words), { input, audio, neigh });
  const tick = (keys) => {
    const actions = play(keys);
    mind.step(1 / 60);
    audio.update();
    return actions;
  };
  expect(tick('Space')).toBe('jump +jump -jump');
  expect(heard).toEqual([]);
  for (const keys of ['KeyE', '', '']) tick(keys);
  expect(tick('Space')).toBe('gallop +gallop -gallop');
  expect(heard).toEqual([{ x: 1, gain: 0.5 }]);
});
