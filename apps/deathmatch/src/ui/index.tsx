import { render } from 'preact';
import type { Game } from '../game-types.js';
import type { Settings } from '../settings/index.js';

/**
 * Draws the menus and the HUD, and gives `game.input` its saved bindings, context and touch controls.
 * @param element The positioned container that holds the game's canvas.
 * @returns A function that takes it all away again.
 */
export function mountInterface(element: HTMLElement, game: Game, settings: Settings): () => void {
  const root = element.appendChild(document.createElement('div'));
  root.style.position = 'absolute';
  const detach = settings.attachInput(game.input as Parameters<Settings['attachInput']>[0]);
  render(<button onClick={() => game.playBots()}>Play now</button>, root);
  return () => {
    detach();
    render(null, root);
    root.remove();
  };
}
