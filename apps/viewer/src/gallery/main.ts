import { messageOf, ZfxError } from '@zfx/core';
import type { Renderer } from '@zfx/renderer';
import { createBackendSwitch } from '../shared/backend-switch.js';
import { NO_BACKEND_ADVICE, passBackendOn, type BackendName } from '../shared/backends.js';
import { byId, element, setPageState, setParameter } from '../shared/dom.js';
import { listSamples, type Entry } from './catalog.js';
import { createList } from './list.js';
import { Player } from './player.js';
import { SourcePane } from './source-pane.js';

const STATS_INTERVAL = 500;

class Gallery {
  readonly #entries = listSamples();
  readonly #markInList = createList(byId('list'), this.#entries, (entry) => this.#show(entry));
  readonly #backendSwitch = createBackendSwitch(byId('backends'), (name) => {
    this.#chosenBackend = name;
    setParameter('backend', name);
    this.#show(this.#entry);
  });
  readonly #sourcePane = new SourcePane(() => this.#backend);
  #entry: Entry;
  #chosenBackend: BackendName | undefined;
  #player: Player | undefined;
  #paused = matchMedia('(prefers-reduced-motion: reduce)').matches;
  /** Starts run one after another, so that quick clicks leave one sample playing. */
  #starting = Promise.resolve();
  #statsShownAt = -Infinity;

  constructor() {
    const name = new URLSearchParams(location.search).get('sample');
    this.#entry = this.#entries.find((entry) => entry.name === name) ?? this.#entries[0];
    byId('pause').addEventListener('click', () => this.#setPaused(!this.#paused));
    byId('lose').addEventListener('click', () => void this.#player?.device.simulateLoss());
    this.#show(this.#entry);
  }

  get #backend(): BackendName {
    return (this.#player?.device.adapter.backend ?? 'webgl2') as BackendName;
  }

  #show(entry: Entry): void {
    this.#entry = entry;
    setPageState('loading');
    setParameter('sample', entry.name);
    passBackendOn(byId('viewer'));
    this.#markInList(entry);
    document.title = `${entry.title} - ZFX samples`;
    byId('title').textContent = entry.title;
    byId('summary').textContent = entry.summary;
    this.#sourcePane.show(entry.files);
    this.#starting = this.#starting
      .then(() => this.#start(entry))
      .catch((error) => this.#fail(error));
  }

  async #start(entry: Entry): Promise<void> {
    const sample = await entry.load();
    if (entry !== this.#entry) return;
    this.#player?.dispose();
    this.#player = undefined;
    this.#statsShownAt = -Infinity;
    byId('fault').hidden = true;
    const holder = element('div');
    byId('picture').replaceChildren(holder);
    const panel = element('div');
    byId('controls').replaceChildren(panel);
    this.#player = await Player.start(holder, panel, sample, this.#chosenBackend, {
      frame: (renderer, milliseconds) => this.#onFrame(entry, renderer, milliseconds),
      error: (error) => this.#fail(error),
    });
    this.#backendSwitch.show(this.#backend);
    this.#setPaused(this.#paused);
  }

  #onFrame(entry: Entry, { stats }: Renderer, milliseconds: number): void {
    if (performance.now() - this.#statsShownAt < STATS_INTERVAL) return;
    this.#statsShownAt = performance.now();
    if (entry === this.#entry && byId('fault').hidden) setPageState('ready');
    byId('stats').textContent = [
      `Meshes ${stats.meshes.toLocaleString('en')}`,
      `Draws ${stats.draws.toLocaleString('en')}`,
      `Triangles ${stats.triangles.toLocaleString('en')}`,
      `CPU ${milliseconds.toFixed(1)} ms`,
    ].join(' · ');
  }

  #setPaused(paused: boolean): void {
    this.#paused = paused;
    if (this.#player) this.#player.paused = paused;
    byId('pause').ariaPressed = `${paused}`;
  }

  #fail(error: unknown): void {
    const noBackend = error instanceof ZfxError && error.code === 'device/no-backend';
    const advice = noBackend && !this.#chosenBackend ? `${NO_BACKEND_ADVICE}\n\n` : '';
    byId('fault').textContent = advice + messageOf(error);
    byId('fault').hidden = false;
    setPageState('error');
  }
}

new Gallery();
