import { effect } from '@preact/signals';
import { ARENAS } from '@zfx/deathmatch-content/arenas';
import hearth from '@zfx/deathmatch-content/arenas/hearth.zfxlevel?url';
import orrery from '@zfx/deathmatch-content/arenas/orrery.zfxlevel?url';
import { requestedBackend } from '@zfx/render-device';
import { Directory } from './game/directory.js';
import { ScreenGame } from './game/game.js';
import { startServices } from './game/services.js';
import { mountInterface } from './ui/index.js';

const ARENA_URLS: Readonly<Record<string, string>> = { hearth, orrery };
/** These say what to join or play, and are kept true so that a reload returns to it. */
const MATCH_PARAMETERS = ['match', 'server', 'spectate', 'play'];

const { body } = document;
const asked = new URLSearchParams(location.search);
const backend = requestedBackend(['webgpu', 'webgl2']);
const arenas = ARENAS.map((arena) => ({ ...arena, url: ARENA_URLS[arena.name] }));
const directory = new Directory(arenas, location.href);
const services = startServices(body, backend);
const game = new ScreenGame(services, directory);
mountInterface(body, game, services.settings);

if (asked.has('match') || asked.has('server')) {
  const [match, address] = ['match', 'server'].map((name) => asked.get(name) ?? undefined);
  game.join({ match, address, spectate: asked.has('spectate') });
} else if (asked.has('play')) game.playBots();
if (asked.has('script')) Object.assign(window, { coldsnap: { game, ...services } });

effect(() => {
  const state = game.state.value;
  const isReady = game.backend.value !== undefined && state !== 'starting';
  body.dataset.state = state === 'failed' ? 'error' : isReady ? 'ready' : 'loading';
  body.dataset.game = state;
});

effect(() => {
  const link = game.link.value;
  // After a fault the address stays, so that a reload tries again.
  if (link === undefined && (game.state.value !== 'menu' || game.error.value)) return;
  const url = new URL(location.href);
  for (const name of MATCH_PARAMETERS) url.searchParams.delete(name);
  if (link) new URL(link).searchParams.forEach((value, name) => url.searchParams.set(name, value));
  if (url.href !== location.href) history.replaceState(null, '', url);
});

// Without a goodbye, a closed tab would hold its place for half a minute.
addEventListener('pagehide', () => game.client.peek()?.dispose());
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
