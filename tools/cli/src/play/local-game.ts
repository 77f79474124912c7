import { stat } from 'node:fs/promises';
import type { Server } from 'node:http';
import { messageOf } from '@zfx/core';
import { attachWebSockets, isLoopbackOrigin } from '@zfx/network/node';
import { createProgress } from '../compile/progress.js';
import { text, type Reply, type Request } from '../http/reply.js';
import { resolveConfig } from '../serve/config.js';
import { answerGame, type GameSite } from '../serve/game-site.js';
import { ARENA_NAMES, arenaFile, findLevel, type LevelFile } from '../serve/level-file.js';
import { openMatches } from '../serve/open-matches.js';
import { prepareLevel, type PreparedLevel } from '../serve/prepare-level.js';
import type { ServerLog } from '../serve/server-log.js';
import { printable, printError, printWarnings } from '../terminal.js';
import type { Hosted } from './host-apps.js';

const logProblems: ServerLog = (level, _event, fields = {}) => {
  if (!('message' in fields) || (level !== 'warn' && level !== 'error')) return;
  console.error(`${level === 'warn' ? 'warning' : level}: ${printable(String(fields.message))}`);
};

/** The deathmatch of `zfx play`. The level is compiled when first asked for, and after each save. */
export class LocalGame {
  readonly #opened: LevelFile | undefined;
  readonly #site: GameSite<LevelFile>;
  readonly #onChange: () => void;
  readonly #arenas = new Map<LevelFile, Promise<PreparedLevel>>();
  #compiled: { stamp: string; level: Promise<PreparedLevel>; abort: AbortController } | undefined;

  /** @param onChange Told when running matches hold an outdated level. */
  constructor(file: string | undefined, onChange: () => void) {
    const opened = file === undefined ? undefined : findLevel(file);
    const arenas = ARENA_NAMES.filter((name) => name !== opened?.name).map(arenaFile);
    this.#opened = opened;
    this.#onChange = onChange;
    this.#site = {
      levels: opened ? [opened, ...arenas] : arenas,
      opened: opened?.name,
      download: (level, request) => this.#download(level, request),
      allows: isLoopbackOrigin,
    };
  }

  answer(request: Request): Promise<Reply | undefined> {
    // The page will want the level soon. A fault is told to whoever asks for that.
    if (request.path === 'server.json' && this.#opened) this.#compile(this.#opened).catch(() => {});
    return answerGame(this.#site, request);
  }

  async host(http: Server, path: string): Promise<Hosted> {
    const levels: PreparedLevel[] = [];
    // A level that cannot be read or played is reported, and the others are still hosted.
    for (const source of this.#site.levels) {
      await this.#prepare(source).then((level) => levels.push(level), printError);
    }
    const isOpened = levels.some(({ name }) => name === this.#opened?.name);
    const defaults = isOpened ? { levels: [levels[0].name] } : {};
    const matches = await openMatches(
      levels,
      resolveConfig({ defaults, matches: {} }),
      logProblems,
      printError,
    );
    attachWebSockets(matches.network, http, { path });
    return matches;
  }

  dispose(): void {
    this.#compiled?.abort.abort();
  }

  async #download(source: LevelFile, { raw }: Request): Promise<Reply> {
    try {
      return await (await this.#prepare(source)).download.replyTo(raw);
    } catch (error) {
      printError(error);
      return text(500, messageOf(error).replaceAll(source.file, source.name));
    }
  }

  #prepare(source: LevelFile): Promise<PreparedLevel> {
    if (!source.isArena) return this.#compile(source);
    let level = this.#arenas.get(source);
    if (!level) {
      this.#arenas.set(source, (level = prepareLevel(source)));
      level.catch(() => this.#arenas.delete(source));
    }
    return level;
  }

  async #compile(source: LevelFile): Promise<PreparedLevel> {
    const stats = await stat(source.file).catch(() => undefined);
    const stamp = `${stats?.mtimeMs} ${stats?.size}`;
    if (this.#compiled?.stamp === stamp) return this.#compiled.level;
    if (this.#compiled) this.#onChange();
    this.dispose();
    const abort = new AbortController();
    const progress = createProgress();
    const onProgress = (stage: string, fraction: number): void => progress.show(stage, fraction);
    const level = prepareLevel(source, { onProgress, signal: abort.signal }).finally(() =>
      progress.clear(),
    );
    this.#compiled = { stamp, level, abort };
    printWarnings((await level).warnings);
    return level;
  }
}
