import { computed, effect, signal } from '@preact/signals';
import { formatProblem } from '@zfx/core';
import { describeBinding } from '@zfx/input';
import { addGameCommands, argumentsOf } from '../console/game-commands.js';
import { createConsole } from '../console/index.js';
import type { Game } from '../game-types.js';
import type { Settings } from '../settings/index.js';
import { createStrings } from '../strings/index.js';
import type { PanelName, Typing, Ui } from './context.js';
import { Gauges } from './hud/gauges.js';
import { News } from './hud/news.js';

type KeyLayout = ReadonlyMap<string, string>;
type LayoutNavigator = Navigator & { keyboard?: { getLayoutMap?(): Promise<KeyLayout> } };

/** Makes the interface's state, and ties it to the game. What undoes that goes into `stops`. */
export function createUi(game: Game, settings: Settings, stops: (() => void)[]): Ui {
  const { input } = game;
  const strings = createStrings(settings.language, navigator.languages);
  const { t, has } = strings;
  const console = createConsole({
    settings,
    strings,
    argumentsOf: (command) => argumentsOf(game, settings, command),
  });
  const layout = signal<KeyLayout | undefined>(undefined);
  // A frame of another origin is refused the layout, and then keys have their US names.
  (navigator as LayoutNavigator).keyboard?.getLayoutMap?.().then(
    (map) => (layout.value = map),
    () => undefined,
  );
  const isPhone = matchMedia('(pointer: coarse)').matches;
  const lastDevice = signal(input.device ?? (isPhone ? 'touch' : 'keyboard'));
  const isPointerLocked = signal(input.pointerLocked);
  const bindingChanges = signal(0);
  const ui: Ui = {
    game,
    input,
    settings,
    strings,
    t,
    console,
    gauges: new Gauges(),
    news: new News(game, t),
    panel: signal<PanelName | undefined>(undefined),
    typing: signal<Typing | undefined>(undefined),
    showsScores: signal(false),
    device: computed(() => {
      const device = lastDevice.value;
      return device === 'gamepad' || device === 'touch' ? device : 'keyboard';
    }),
    isPointerLocked,
    bindingChanges,
    nameOf: (binding) =>
      has(`key.${binding}`) ? t(`key.${binding}`) : describeBinding(binding, layout.value),
    cue: (cue) => game.sound.play(cue),
  };
  stops.push(
    settings.attachInput(input),
    addGameCommands(game, settings, strings, (text) => console.print(text)),
    () => console.dispose(),
    input.on('device', (device) => (lastDevice.value = device)),
    input.on('bindings', () => bindingChanges.value++),
    input.on('pointerLock', (isLocked) => {
      isPointerLocked.value = isLocked;
      // The browser keeps the Escape that frees the pointer to itself.
      if (!isLocked && ui.typing.value !== 'console') ui.typing.value = undefined;
    }),
    ...followGame(ui),
    ...hearMatch(ui),
  );
  for (const problem of settings.problems.value) console.print(formatProblem(problem), 'warning');
  return ui;
}

function followGame(ui: Ui): (() => void)[] {
  const { game, input, settings, typing, panel } = ui;
  const isInMatch = computed(() => game.view.value !== undefined);
  const isInPlay = computed(() => isInMatch.value && !game.isPaused.value && !typing.value);
  let name = settings.name.value;
  return [
    effect(() => input.contexts.set(isInPlay.value ? 'play' : 'menu')),
    typing.subscribe((now) => game.setTyping(now !== undefined)),
    isInPlay.subscribe((now) => now && (panel.value = undefined)),
    isInMatch.subscribe((now) => {
      if (!now && (game.isEmbedded || typing.value !== 'console')) typing.value = undefined;
      ui.showsScores.value = false;
    }),
    settings.name.subscribe((now) => {
      if (now !== name) game.client.value?.rename((name = now));
    }),
    game.client.subscribe(() => ui.news.chat.clear()),
    game.on('frame', (seconds) => {
      const view = game.view.value;
      ui.news.update(seconds);
      if (view) ui.gauges.update(view, game.client.value!.id, seconds);
      if (!view && game.isEmbedded) return;
      if (input.pressed('console')) toggleConsole(ui);
      else if (input.pressed('chat')) typing.value = 'chat';
      else if (input.pressed('teamChat')) typing.value = 'teamChat';
      else if (input.pressed('menu') && view) togglePause(ui);
      if (input.pressed('scores')) ui.showsScores.value = true;
      else if (input.released('scores')) ui.showsScores.value = false;
    }),
  ];
}

function hearMatch(ui: Ui): (() => void)[] {
  const { game, news, gauges, console } = ui;
  const listed = new Set<string>();
  return [
    game.on('event', (event) => {
      news.hear(event);
      if (event.player !== game.client.value?.id || !ui.settings.rumble.value) return;
      if (ui.device.value !== 'gamepad') return;
      if (event.type === 'hit') ui.input.gamepads.rumble({ strong: 0.5, weak: 0.3, seconds: 0.12 });
      if (event.type === 'freeze') ui.input.gamepads.rumble({ strong: 1, weak: 1, seconds: 0.4 });
    }),
    game.on('standings', (standings) => {
      gauges.standings.value = standings;
      news.hearStandings(standings);
    }),
    game.on('chat', (line) => {
      news.hearChat(line);
      console.print(`${line.name}: ${line.text}`);
    }),
    game.on('notice', (notice) => news.hearNotice(notice)),
    game.view.subscribe((view) => {
      news.startLevel();
      const client = game.client.value;
      gauges.standings.value = client?.standings ?? [];
      if (!view || !client) return;
      gauges.update(view, client.id, 0);
      const warnings = game.warnings.value.filter(({ message }) => !listed.has(message));
      for (const warning of warnings) {
        listed.add(warning.message);
        console.print(formatProblem(warning), 'warning');
      }
      news.hearWarnings(warnings, view.arena.world.unknownClasses);
    }),
  ];
}

export function toggleConsole({ typing, input }: Ui): void {
  const opens = typing.value !== 'console';
  typing.value = opens ? 'console' : undefined;
  if (opens) input.unlockPointer();
}

export function togglePause({ game, typing }: Ui): void {
  typing.value = undefined;
  if (game.isPaused.value) game.resume();
  else game.pause();
}
