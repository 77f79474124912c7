// A cut scene whose plan takes the keys from the player and rings a bell at one side.
import { compilePlan, createMind, createVocabulary } from '@zfx/ai/plans';
import { createAudio, webAudio } from '@zfx/audio';
import { createInput } from '@zfx/input';

const PLAN = `
behaviour playing
  at start: give the keys to the game
  on gate: become watching

behaviour watching
  at start: give the keys to the film, then ring the bell at -5 metres
  when skipped: become playing
`;
const BELL_HERTZ = 2000;

const context = new OfflineAudioContext(2, 9600, 48_000);
const audio = createAudio({ backend: webAudio({ context }) });
const bell = audio.createSound({
  seconds: 0.2,
  sample: (time) => Math.sin(2 * Math.PI * BELL_HERTZ * time) / 4,
});
const input = createInput({
  element: document.body,
  actions: { jump: ['Space'], skip: ['Space'] },
  contexts: { game: { actions: ['jump'] }, film: { actions: ['skip'] } },
});
const words = createVocabulary('cut scene')
  .kind('holder', ['game', 'film'])
  .fact('skipped', 'flag', () => input.pressed('skip'))
  .action('give the keys to {holder}', (_, holder) => input.contexts.set(holder))
  .action('ring the bell at {x: number}', (_, x) => audio.play(bell, { position: [x, 0, 0] }))
  .message('gate');
const mind = createMind(compilePlan(PLAN, words), {});

export function tick(message) {
  if (message) mind.send(message);
  input.poll();
  const jumped = input.pressed('jump');
  mind.step(1 / 60);
  audio.update();
  return { jumped, behaviour: mind.behaviour() };
}

export async function loudnessByEar() {
  const heard = await context.startRendering();
  return [0, 1].map((ear) => Math.hypot(...heard.getChannelData(ear)));
}
