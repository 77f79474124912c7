import { signal } from '@preact/signals';
import { ZfxError } from '@zfx/core';
import { listMatches } from '@zfx/deathmatch-rules';
import type { Level } from '@zfx/level';
import { createWebSocketTransport } from '@zfx/network';
import type { ServerInfo } from '../game-types.js';
import { LevelStore } from './levels.js';
import { fetchServer, homeOf, type ListedLevel, type Server } from './servers.js';

/** Where levels and servers are: in the app itself, at the page's server, or at an address. */
export class Directory {
  /** What can be played against bots. */
  readonly levels;
  readonly opened = signal<string | undefined>(undefined);
  readonly hasServer = signal(false);
  /** Resolves once `levels` are final, with the server that the page came from, if any. */
  readonly own: Promise<Server | undefined>;
  readonly #arenas: readonly ListedLevel[];
  readonly #titles = new Map<string, string>();
  readonly #store = new LevelStore();

  /** @param page Its address. Without it, there is no server of its own. */
  constructor(arenas: readonly ListedLevel[], page?: string) {
    this.#arenas = arenas;
    this.levels = signal(arenas);
    this.#learn(arenas);
    this.own = page === undefined ? Promise.resolve(undefined) : this.#askOwn(page);
  }

  titleOf(name: string): string {
    return this.#titles.get(name) ?? name;
  }

  async findServer(address = ''): Promise<Server> {
    if (address.trim() === '' && !(await this.own)) {
      const message = 'this page did not come from a server; give the address of one';
      throw new ZfxError('deathmatch/no-address', message);
    }
    const server = await fetchServer(
      address.trim() === '' ? (await this.own)!.home : homeOf(address, location.href),
    );
    this.#learn(server.levels);
    return server;
  }

  async list(address?: string): Promise<ServerInfo> {
    const { connect } = await this.findServer(address);
    const transport = createWebSocketTransport(connect, { dataChannel: false });
    const listing = await listMatches({ transport });
    const levels = listing.levels.map((name) => ({ name, title: this.titleOf(name) }));
    return { ...listing, levels };
  }

  /** @param listed A server's levels. Default: those for bots. */
  async load(
    name: string,
    listed?: readonly ListedLevel[],
    onProgress?: (done: number | undefined) => void,
  ): Promise<Level> {
    const urlIn = (levels: readonly ListedLevel[]): string | undefined =>
      levels.find((level) => level.name === name)?.url;
    const url = urlIn(listed ?? this.levels.peek()) ?? urlIn(this.#arenas);
    if (url !== undefined) return this.#store.get(url, name, onProgress);
    throw new ZfxError('deathmatch/no-level', `there is no level "${name}" here; reload the page`);
  }

  forgetLevels(): void {
    this.#store.clear();
  }

  async #askOwn(page: string): Promise<Server | undefined> {
    const server = await fetchServer(new URL('.', page).href).catch(() => undefined);
    if (!server) return undefined;
    const { levels, opened } = server;
    const all = [...levels.filter(({ name }) => name === opened), ...levels, ...this.#arenas];
    this.#learn(levels);
    this.levels.value = all.filter((one, i) => all.findIndex((it) => it.name === one.name) === i);
    this.opened.value = opened;
    this.hasServer.value = true;
    return server;
  }

  #learn(levels: readonly ListedLevel[]): void {
    for (const { name, title } of levels) this.#titles.set(name, title);
  }
}
