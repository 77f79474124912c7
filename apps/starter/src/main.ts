// Starts the renderer and the game, and starts the game again each time that you save a file.
import { messageOf } from '@zfx/core';
import { createDevice, requestedBackend } from '@zfx/render-device';
import { webgl2 } from '@zfx/render-webgl2';
import { webgpu } from '@zfx/render-webgpu';
import { createRenderer } from '@zfx/renderer';
import { startGame } from './game.js';

const canvas = document.querySelector('canvas')!;
const prefer = requestedBackend(); // As in ?backend=webgl2
const renderer = createDevice({ canvas, backends: [webgpu, webgl2], prefer }).then(createRenderer);
const kept = {};
let game: { dispose(): void } | undefined;

function show(state: 'ready' | 'error', text: string): void {
  document.body.dataset.state = state;
  document.querySelector('p')!.textContent = text;
}

async function run(start: typeof startGame): Promise<void> {
  try {
    game?.dispose();
    game = await start(await renderer, canvas, kept);
    show('ready', 'Click to play · W A S D walk · Space jumps · C crouches');
  } catch (error) {
    show('error', messageOf(error));
    console.error(error);
  }
}

addEventListener('error', ({ message }) => show('error', message));
let started = run(startGame);
import.meta.hot?.accept('./game.js', (saved) => {
  if (saved) started = started.then(() => run(saved.startGame as typeof startGame));
});
