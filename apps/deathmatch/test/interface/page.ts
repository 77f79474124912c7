// The interface over a real server and real clients in the page, with nothing drawn under it.
import { batch, signal } from '@preact/signals';
import { createEmitter, ZfxError } from '@zfx/core';
import { createMatchClient, createMatchServer, listMatches } from '@zfx/deathmatch-rules';
import { createLocalTransport, createSimulator, createVirtualTimeline } from '@zfx/network';
import { at, box, entity, floor } from '../../../../packages/deathmatch-rules/test/level.js';
import { Pilot } from '../../src/game/pilot.js';
import { createSettings } from '../../src/settings/index.js';
import { mountInterface } from '../../src/ui/index.js';

const TICK = 1 / 60;
const level = floor([
  entity('func_door', { opens: 'use', angle: -1 }, box([-32, 320, 0], [32, 336, 96])),
  at('item_plate', [10, 0]),
  at('weapon_beam', [12, 0]),
  at('monster_yeti', [5, 5]),
]);
const levels = { orrery: level, hearth: level };
const TITLES = { orrery: 'The Orrery', hearth: 'Hearth of the Glacier' };

export function start() {
  window.stage?.dispose();
  const container = document.body.appendChild(document.createElement('div'));
  container.style.cssText = 'position:fixed;inset:0';
  const canvas = container.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'width:100%;height:100%';
  const settings = createSettings();
  const pilot = new Pilot(canvas, settings);
  // Chromium limits how often a page may take the pointer.
  pilot.input.lockPointer = async () => false;
  const timeline = createVirtualTimeline();
  const server = createMatchServer({ levels, timeline, seed: 1 });
  const transport = createSimulator(createLocalTransport(server.network), {
    timeline,
    conditions: { delay: 0.02 },
  });
  const connect = (options) =>
    createMatchClient({ transport, timeline, loadLevel: (name) => levels[name], ...options });
  const events = createEmitter();
  const rivals = [];
  const requests = [];

  function enter(options, isOffline) {
    requests.push(options);
    const client = connect({ ...options, name: settings.name.value });
    client.on('state', (state) => {
      if (state === 'closed') return game.leave(client.error);
      game.state.value = state;
      if (!isOffline) game.link.value = `https://example.org/?match=${client.match}`;
    });
    client.on('view', (view) =>
      batch(() => {
        game.warnings.value = view?.arena.warnings ?? [];
        game.view.value = view;
      }),
    );
    for (const name of ['event', 'standings', 'chat', 'notice']) {
      client.on(name, (payload) => events.emit(name, payload));
    }
    game.isOffline.value = isOffline;
    game.client.value = client;
    game.state.value = 'connecting';
    pilot.board();
  }

  const game = {
    ...Object.fromEntries(
      Object.entries({
        state: 'menu',
        client: undefined,
        view: undefined,
        progress: undefined,
        error: undefined,
        link: undefined,
        opened: undefined,
        warnings: [],
        backend: 'webgl2',
        isGpuLost: false,
        isOffline: false,
        hasServer: false,
        levels: Object.entries(TITLES).map(([name, title]) => ({ name, title })),
      }).map(([name, value]) => [name, signal(value)]),
    ),
    isPaused: pilot.isPaused,
    input: pilot.input,
    stats: { framesPerSecond: 60, cpuTime: 0, triangles: 0, draws: 0, lights: 0 },
    sound: { play() {} },
    on: events.on,
    playBots: (create) => enter({ create }, true),
    host: (create) => enter({ create }, false),
    join: ({ match, spectate }) => enter({ match, spectate }, false),
    async listMatches(address) {
      if (address !== 'here') throw new ZfxError('deathmatch/no-server', `nothing at ${address}`);
      const listing = await listMatches({ transport, timeline });
      return { ...listing, levels: game.levels.value };
    },
    leave: (error) =>
      batch(() => {
        const client = game.client.value;
        game.client.value = game.view.value = game.link.value = undefined;
        client?.dispose();
        pilot.alight();
        game.state.value = 'menu';
        game.error.value = error;
      }),
    pause: () => pilot.pause(),
    resume: () => pilot.resume(),
    setTyping: (isTyping) => pilot.setTyping(isTyping),
    clearError: () => (game.error.value = undefined),
    titleOf: (name) => TITLES[name] ?? name,
    project: () => false,
  };
  const unmount = mountInterface(container, game, settings);
  const match = () => server.matches.get(game.client.value.match).current;

  window.stage = {
    game,
    settings,
    server,
    requests,
    rivals,
    match,
    root: container.lastChild.shadowRoot,
    /** Time passes only here. */
    async run(seconds = TICK) {
      for (let i = 0; i < Math.round(seconds / TICK); i++) {
        await timeline.advance(TICK);
        pilot.input.poll();
        pilot.steer(game.client.value, TICK);
        for (const client of [game.client.value, ...rivals]) client?.update();
        events.emit('frame', TICK);
      }
    },
    addRival: (name) => void rivals.push(connect({ name, match: game.client.value.match })),
    /** Puts a player on the floor, on the server. */
    place(client, x, z) {
      const { state } = match().players.find(({ id }) => id === client.id);
      Object.assign(state.position, [x, 0.01, z]);
    },
    dispose() {
      unmount();
      for (const one of [game.client.value, ...rivals, server, pilot]) one?.dispose();
      container.remove();
    },
  };
}
