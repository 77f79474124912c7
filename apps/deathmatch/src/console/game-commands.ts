import { ZfxError } from '@zfx/core';
import type { MatchClient, MatchRequest } from '@zfx/deathmatch-rules';
import type { Game } from '../game-types.js';
import { REBINDABLE_ACTIONS } from '../settings/actions.js';
import type { SettingName, Settings } from '../settings/index.js';
import { CHOICES } from '../settings/variables.js';
import type { Strings } from '../strings/index.js';

const TEAMS = ['any', 'ember', 'aurora'];

/** The levels that the menu offers. A level that was opened from a file is the only one. */
export function offeredLevels(game: Game): string[] {
  const opened = game.opened.value;
  return opened === undefined ? game.levels.value.map(({ name }) => name) : [opened];
}

export function chosenLevel(game: Game, settings: Settings): string | undefined {
  const names = offeredLevels(game);
  return names.find((name) => name === settings.arena.value) ?? names.at(0);
}

/** A match against bots, as the menu has it. The other levels follow the first. */
export function botMatch(
  game: Game,
  settings: Settings,
  first?: string,
): MatchRequest & { readonly levels: readonly string[] } {
  const names = offeredLevels(game);
  const start = Math.max(0, names.indexOf(first ?? chosenLevel(game, settings) ?? ''));
  return {
    levels: [...names.slice(start), ...names.slice(0, start)],
    mode: settings.mode.value,
    fillTo: settings.bots.value + 1,
    botSkill: settings.skill.value,
  };
}

function flagsOf(settings: Settings): SettingName[] {
  const names = settings.commands.list().map(({ name }) => name as SettingName);
  return names.filter((name) => typeof settings[name]?.value === 'boolean');
}

/** For completion. */
export function argumentsOf(game: Game, settings: Settings, command: string): readonly string[] {
  if (Object.hasOwn(CHOICES, command)) return CHOICES[command as keyof typeof CHOICES];
  if (command === 'play' || command === 'arena') return offeredLevels(game);
  if (command === 'team') return TEAMS;
  if (command === 'controls') return REBINDABLE_ACTIONS;
  if (command === 'toggle') return flagsOf(settings);
  return flagsOf(settings).some((name) => name.toLowerCase() === command) ? ['on', 'off'] : [];
}

/** @returns A function that takes them away again. */
export function addGameCommands(
  game: Game,
  settings: Settings,
  { t }: Strings,
  print: (text: string) => void,
): () => void {
  const { commands } = settings;

  function client(): MatchClient {
    if (game.client.value && game.view.value) return game.client.value;
    throw new ZfxError('settings/command-failed', t('console.noMatch'));
  }

  function choose<Name extends string>(word: string, choices: readonly Name[]): Name {
    const found = choices.find((one) => one.toLowerCase() === word.toLowerCase());
    if (found !== undefined) return found;
    throw new ZfxError('settings/bad-value', t('console.oneOf', { list: choices.join(', ') }));
  }

  function play([level]: readonly string[]): void {
    const first = level && choose(level, argumentsOf(game, settings, 'play'));
    game.playBots(botMatch(game, settings, first));
  }

  function status(): void {
    const { standings, levelName, network } = client();
    const rate = Math.round(game.stats.framesPerSecond);
    const ping = Math.round(network.roundTrip * 1000);
    const backend = game.backend.value ?? '';
    print(t('console.status', { level: game.titleOf(levelName), backend, rate, ping }));
    const { triangles, draws, lights } = game.stats;
    print(t('console.drawn', { triangles, draws, lights }));
    if (game.link.value) print(game.link.value);
    for (const { score, name } of standings) print(`${String(score).padStart(4)}  ${name}`);
  }

  const text = { usage: 'TEXT', minArgs: 1 };
  const one = { minArgs: 1, maxArgs: 1 };
  const removers = [
    commands.add('say', { ...text, run: (words) => client().say(words.join(' ')) }),
    commands.add('sayTeam', {
      ...text,
      run: (words) => client().say(words.join(' '), { team: true }),
    }),
    commands.add('team', {
      ...one,
      usage: TEAMS.join('|'),
      run: ([name]) => client().play(TEAMS.indexOf(choose(name, TEAMS)) as 0 | 1 | 2),
    }),
    commands.add('spectate', { maxArgs: 0, run: () => client().spectate() }),
    commands.add('status', { maxArgs: 0, run: status }),
    commands.add('leave', { maxArgs: 0, run: () => game.leave() }),
    commands.add('toggle', {
      ...one,
      usage: 'SETTING',
      run([word]) {
        const name = choose(word, flagsOf(settings));
        settings.set(name, !settings[name].value);
      },
    }),
  ];
  if (!game.isEmbedded) {
    removers.push(
      commands.add('play', { usage: '[ARENA]', maxArgs: 1, run: play }),
      commands.add('join', {
        usage: '[LINK]',
        maxArgs: 1,
        run: ([match]) => game.join({ match, address: addressOf(game, settings) }),
      }),
    );
  }
  return () => removers.forEach((remove) => remove());
}

/** The server that the player named, if the page has none of its own. */
export function addressOf(game: Game, settings: Settings): string | undefined {
  return game.hasServer.value ? undefined : settings.server.value || undefined;
}
