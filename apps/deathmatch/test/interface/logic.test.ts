import { readdirSync, readFileSync } from 'node:fs';
import { signal } from '@preact/signals';
import { createStringTable } from '@zfx/core';
import { createInput } from '@zfx/input';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addGameCommands, argumentsOf, botMatch } from '../../src/console/game-commands.js';
import { createConsole } from '../../src/console/index.js';
import { REBINDABLE_ACTIONS } from '../../src/settings/actions.js';
import { createSettings, INPUT_LAYOUT } from '../../src/settings/index.js';
import { SPARE_STORAGE_KEY, STORAGE_KEY } from '../../src/settings/index.js';
import { findTicket } from '../../src/game/tickets.js';
import { CHOICES } from '../../src/settings/variables.js';
import { createStrings, explain } from '../../src/strings/index.js';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const FIXTURE = read('fixtures/version-1.txt');

function storageOf(text) {
  const items = new Map(text === undefined ? [] : [[STORAGE_KEY, text]]);
  return { items, getItem: (key) => items.get(key) ?? null, setItem: items.set.bind(items) };
}

function open(storage = storageOf()) {
  const settings = createSettings(storage);
  const input = createInput({ ...INPUT_LAYOUT, sources: [] });
  const detach = settings.attachInput(input);
  const strings = createStrings(settings.language, ['en']);
  const requests = [];
  const game = {
    levels: signal([{ name: 'orrery' }, { name: 'hearth' }]),
    opened: signal(),
    client: signal(),
    playBots: (request) => requests.push(request),
  };
  const console = createConsole({
    settings,
    strings,
    argumentsOf: (command) => argumentsOf(game, settings, command),
  });
  addGameCommands(game, settings, strings, console.print);
  const codes = () => settings.problems.value.map(({ code }) => code);
  const last = () => console.lines.value.at(-1).text;
  return { settings, input, detach, strings, game, console, requests, codes, last };
}

test('a ticket of version 1 is found, for its own match alone', () => {
  const items = JSON.parse(read('fixtures/ticket-v1.json'));
  vi.stubGlobal('sessionStorage', { getItem: (key) => items[key] ?? null });
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(findTicket('https://example.org/?match=k7')).toBe('3f9c21d07be4a856');
  expect(findTicket('https://example.org/?match=k8')).toBeUndefined();
});

describe('settings', () => {
  test('those of version 1 open, and are written back alike', () => {
    const { settings, input, codes } = open(storageOf(FIXTURE));
    expect(codes()).toEqual([]);
    expect([settings.name.value, settings.fov.value]).toEqual(['Zoë "Ash"', 110]);
    expect(input.bindings.get('jump')).toEqual(['MouseRight', 'PadSouth']);
    expect(settings.commands.save()).toBe(FIXTURE.replace(/^#.*\n/m, ''));
  });

  test('a change is there at the next start, and a default is not stored', () => {
    const storage = storageOf();
    const first = open(storage);
    first.settings.set('fov', 120);
    first.settings.set('volume', 0);
    first.input.bindings.set('use', ['KeyF']);
    first.settings.set('fov', 100);
    first.detach();
    first.settings.set('bots', 2);
    expect(storage.items.get(STORAGE_KEY)).toBe(
      'zfx-settings 1\nvolume 0\ncontrols use KeyF\nbots 2\n',
    );
    expect(open(storage).input.bindings.get('use')).toEqual(['KeyF']);
  });

  test('a damaged line costs only itself, and stays until its setting is changed', () => {
    const storage = storageOf('FOV wide\r\nname "Ann\r\ncontrols jump Spaec\r\nhaze 3\r\nbots 9');
    const { settings, codes } = open(storage);
    expect(codes()).toEqual([
      'settings/bad-value',
      'settings/unclosed-quote',
      'input/unknown-control',
    ]);
    expect([settings.fov.value, settings.bots.value]).toEqual([100, 9]);
    settings.set('fov', 90);
    expect(storage.items.get(STORAGE_KEY)).toBe(
      'zfx-settings 1\nname "Ann\ncontrols jump Spaec\nhaze 3\nbots 9\nfov 90\n',
    );
  });

  test('those of a newer version are never touched, and this one keeps its own', () => {
    const newer = 'zfx-settings 2\nfov 111\n';
    const storage = storageOf(newer);
    const first = open(storage);
    expect([first.codes(), first.settings.fov.value]).toEqual([
      ['settings/unsupported-version'],
      100,
    ]);
    first.settings.reset();
    first.settings.set('fov', 80);
    expect([...storage.items]).toEqual([
      [STORAGE_KEY, newer],
      [SPARE_STORAGE_KEY, 'zfx-settings 1\nfov 80\n'],
    ]);
    expect(open(storage).settings.fov.value).toBe(80);
  });

  test('what a full storage refused still applies, and is stored once there is room', () => {
    const storage = storageOf('bots 2');
    const { settings, codes } = open(storage);
    const { setItem } = storage;
    storage.setItem = () => {
      throw new Error('over the quota');
    };
    settings.set('fov', 80);
    settings.set('fov', 85);
    expect([codes(), settings.fov.value]).toEqual([['settings/blocked'], 85]);
    storage.setItem = setItem;
    settings.set('mode', 'team');
    expect(storage.items.get(STORAGE_KEY)).toBe('zfx-settings 1\nbots 2\nfov 85\nmode team\n');
  });

  test('two tabs keep each other’s changes', () => {
    const storage = storageOf();
    const [one, other] = [open(storage), open(storage)];
    one.settings.set('fov', 80);
    other.settings.set('volume', 0.5);
    const { settings } = open(storage);
    expect([settings.fov.value, settings.volume.value]).toEqual([80, 0.5]);
  });

  test('a reset keeps only the name', () => {
    const storage = storageOf(`${FIXTURE}fov wide\nbind "KeyG KeyG" echo hi`);
    const { settings, codes } = open(storage);
    expect(settings.run('resolution 0.5')).toEqual([]);
    settings.reset();
    expect(codes()).toEqual([]);
    expect(storage.items.get(STORAGE_KEY)).toBe('zfx-settings 1\nname "Zoë \\"Ash\\""\n');
  });
});

describe('the console', () => {
  test('C3 each line of a settings file runs as a command, and a bad one is named', () => {
    const { console, settings, requests, last } = open();
    const file = Buffer.from('\ufeffbots 3\r\nfvo 90\r\ntoggle rumble\r\nplay HEARTH', 'utf16le');
    expect(console.runFile(file, 'mine.txt')).toBe(1);
    expect(last()).toMatch(/mine\.txt.*2.*"fvo"/);
    expect(settings.rumble.value).toBe(false);
    expect(requests).toMatchObject([{ levels: ['hearth', 'orrery'], fillTo: 4 }]);
    expect(console.runFile(Buffer.from('zfx-settings 2\nbots 1'), 'later.txt')).toBe(1);
    expect([last(), settings.bots.value]).toEqual([expect.stringMatching(/update/), 3]);
  });

  test('it answers, completes and remembers', () => {
    const { console, last } = open();
    console.submit('fov');
    expect(last()).toBe('fov 100');
    console.submit('say hello');
    expect(last()).toBe('That works only in a match.');
    const typed = ['SENS', 'sa', 'quality m', 'toggle net', 'play ', 'zzz'];
    expect(typed.map((text) => console.complete(text))).toEqual([
      ...['sensitivity ', 'say', 'quality medium ', 'toggle netGraph ', 'play ', 'zzz'],
    ]);
    expect([-1, -1, -1, 1, 1].map((step) => console.recall(step, 'draft'))).toEqual([
      ...['say hello', 'fov', 'fov', 'say hello', 'draft'],
    ]);
  });

  test('a level that was opened comes before the saved arena', () => {
    const { game, settings } = open(storageOf('arena hearth'));
    game.opened.value = 'mine';
    expect(botMatch(game, settings).levels).toEqual(['mine']);
  });
});

describe('the texts', () => {
  const files = ['en', 'de'].map((name) => read(`../../src/strings/${name}.txt`));
  const sourcesIn = (folder) =>
    readdirSync(new URL(folder, import.meta.url), { recursive: true })
      .filter((name) => /\.tsx?$/.test(name))
      .map((name) => read(`${folder}${name}`))
      .join('\n');
  const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
  const app = sourcesIn('../../src/');
  const rules = sourcesIn('../../../../packages/deathmatch-rules/src/');
  const { settings, strings } = open();
  const missing = (labels) => labels.filter((label) => !strings.has(label));

  test('English and German have the same labels, with the same values and lines', () => {
    const [en, de] = files.map((text) =>
      [...text.matchAll(/^(\S+) = (.*)$/gm)].map(([, label, words]) =>
        [label, ...found(words, /(\{\w+\}|\\n)/g).sort()].join(' '),
      ),
    );
    expect(en.length).toBeGreaterThan(300);
    expect(de).toEqual(en);
    expect(files.flatMap((text) => createStringTable().load(text))).toEqual([]);
  });

  test('every label that the source names is there', () => {
    const calls = found(app, /(?:\b|#)t\(([^\n{)]*)/g).join('\n');
    const named = found(calls.replace(/[=!]== '\w+'/g, ''), /'([\w.]+)'/g);
    expect(named.length).toBeGreaterThan(100);
    expect(missing([...named, ...found(app, /label: '(\w+\.\w+)'/g)])).toEqual([]);
  });

  test('so is every label that is put together', () => {
    const union = (pattern) => found(pattern.exec(rules + app)[1], /'([\w-]+)'/g);
    const parts = {
      ...CHOICES,
      action: REBINDABLE_ACTIONS,
      phase: union(/type MatchPhase =([^;]+)/),
      item: union(/type Item =([^;]+)/),
      cause: [...union(/type Cause =([^;]+)/), ...union(/type Weapon =([^;]+)/), 'thaw'],
      notice: union(/interface Notice [^}]+? type:([^;]+)/),
      loading: union(/readonly step:( '[^;]+)/),
      help: union(/const TOPICS =([^;]+)/),
      tip: [1, 2, 3, 4, 5, 6],
    };
    const labels = Object.entries(parts).flatMap(([head, all]) => all.map((it) => `${head}.${it}`));
    expect(missing(labels)).toEqual([]);
    const names = settings.commands.list().map(({ name }) => name);
    const isExplained = (name) => missing([`command.${name}`, `setting.${name}`]).length < 2;
    expect(names.filter((name) => !isExplained(name))).toEqual([]);
  });

  test('every fault that can end a match says what happened and what to do', () => {
    const table = /## Errors([^]*?)\n\n[^|`]/.exec(
      `${read('../../../../docs/network/limits.md')}\n\n.`,
    );
    const network = found(found(table[1], /^\|([^|]+)/gm).join(), /`([\w-]+)`/g);
    const codes = [
      ...found(app + rules, /'(deathmatch\/[\w-]+)'/g),
      ...found(rules, /refuse\(\s*'([\w-]+)'/g).map((name) => `deathmatch/${name}`),
      ...network.map((name) => `network/${name}`),
    ];
    expect(codes).toEqual(expect.arrayContaining(['network/lost', 'deathmatch/no-spawn-points']));
    expect(missing(codes.map((code) => `error.${code}`))).toEqual([]);
    expect(codes.filter((code) => !explain(strings, { code }).advice)).toEqual([]);
    settings.set('language', 'de');
    expect(explain(strings, { code: 'deathmatch/full' }).what).toBe('Die Partie ist voll');
    expect(explain(strings, { code: 'from/elsewhere' }).what).toBe('Etwas ist schiefgegangen');
  });
});
