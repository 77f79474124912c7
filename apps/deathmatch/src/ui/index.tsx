import { render } from 'preact';
import type { Game } from '../game-types.js';
import type { Settings } from '../settings/index.js';
import { App } from './app.js';
import { UiContext } from './context.js';
import { createUi } from './create-ui.js';
import { navigate } from './navigation.js';
import styles from './styles/index.css?inline';
import { addTouchControls } from './touch.js';

/**
 * Draws the menus and the HUD, and gives `game.input` its saved bindings, context and touch controls.
 * It lives in a shadow tree, so no style gets in or out.
 * @param element The positioned container that holds the game's canvas.
 * @returns A function that takes it all away again.
 */
export function mountInterface(element: HTMLElement, game: Game, settings: Settings): () => void {
  const canvas = element.querySelector('canvas') ?? element;
  const host = element.appendChild(document.createElement('div'));
  host.className = 'coldsnap-interface';
  const root = host.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];

  const stops: (() => void)[] = [];
  const ui = createUi(game, settings, stops);
  stops.push(navigate(ui, root, element), addTouchControls(ui, canvas));
  render(
    <UiContext.Provider value={ui}>
      <App />
    </UiContext.Provider>,
    root,
  );
  return () => {
    render(null, root);
    for (const stop of stops.splice(0).reverse()) stop();
    host.remove();
  };
}
