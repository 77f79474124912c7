import { createInput } from '../../src/index.js';
import { createTouchControls } from '../../src/touch.js';
import { summary } from '../desk.js';
import { createPad } from '../pad.js';

const game = { left: [], right: [], up: [], down: [], fire: ['MouseLeft'], duck: [] };
const actions = { ...game, jump: ['Space', 'PadSouth'], menu: [] };
let input;

/** The canvas is 600 by 300, at (20, 30). */
export function start(options) {
  input?.dispose();
  document.body.style.margin = '0';
  document.body.innerHTML = `<main style="margin:25px 15px; padding:5px; position:relative">
    <canvas width="600" height="300" style="display:block; background:linear-gradient(#7ab,#cde 55%,#453 55%)"></canvas>
    </main><button>Rebind</button><iframe></iframe>`;
  const element = document.querySelector('canvas');
  const touch = createTouchControls({
    element,
    stick: { left: 'left', right: 'right', up: 'up', down: 'down' },
    buttons: [
      { action: 'fire', looks: true },
      { action: 'jump' },
      { action: 'duck', toggle: true },
      { action: 'menu', label: '<b>', at: [40, -40] },
    ],
    ...options,
  });
  const contexts = { game: { actions: [...Object.keys(game), 'jump'] }, menu: { actions: [] } };
  window.input = input = createInput({ element, actions, contexts, sources: [touch] });
  window.answers = [];
  document.querySelector('button').onclick = () =>
    window.answers.push(input.rebind('jump', { slot: 0 }));
}

export const poll = () => (input.poll(), summary(input));

export function setPad(levels) {
  navigator.getGamepads = () => [createPad(0, { levels })];
}
