import { effect, signal } from '@preact/signals';
import { messageOf, ZfxError } from '@zfx/core';
import type { EmbeddedGame, EmbedOptions } from '@zfx/deathmatch/embed';
import { RULES } from '@zfx/deathmatch-rules';
import { MAP_UNITS_PER_METRE as UNITS, type Level, type PlacedEntity } from '@zfx/level';
import { hasShapes } from '../compile/compiler.js';
import type { Compiled, Compiler } from '../compile/index.js';
import type { FilesHost } from '../files/index.js';
import type { Store } from '../model/index.js';
import type { TextureLibrary } from '../textures/index.js';
import { Rest } from './rest.js';
import { findStart, spareSpawns } from './start-place.js';
import type { Play, Viewpoint } from './types.js';

const DEFAULT_BOTS = 1;
/** A larger level would stall the page for longer than it saves, as its compile is most of the wait. */
const MAX_REHEARSED_FACES = 10_000;

export interface PlayOptions extends Pick<FilesHost, 'notify'> {
  readonly editor: Pick<Store, 'document' | 'dragging'>;
  readonly textures?: TextureLibrary;
  readonly compiler: Compiler;
  /** An empty element that covers the views while the state is not `editing`. */
  readonly container: HTMLElement;
  readonly viewpoint: () => Viewpoint;
  readonly backend?: EmbedOptions['backend'];
}

export function createPlay(options: PlayOptions): Play {
  const { editor, compiler, container, viewpoint, backend, notify } = options;
  const state = signal<Play['state']['value']>('editing');
  const bots = signal(DEFAULT_BOTS);
  const isPrepared = signal(false);
  let loading: Promise<EmbeddedGame> | undefined;
  let game: EmbeddedGame | undefined;
  /** Rises at each start and stop, so that a start that was overtaken does nothing more. */
  let turn = 0;
  let shown: Compiled | undefined;
  let spares: PlacedEntity[] | undefined;
  const withSpares = (level: Level): Level => ({
    ...level,
    entities: [...level.entities, ...(spares ?? [])],
  });

  function load(): Promise<EmbeddedGame> {
    return (loading ??= import('@zfx/deathmatch/embed')
      .then(async ({ createGame }) => {
        game = await createGame({ container, backend, onExit });
        isPrepared.value = true;
        return game;
      })
      .catch((error: unknown) => {
        loading = undefined;
        throw error;
      }));
  }

  function stop(): void {
    turn++;
    shown = undefined;
    game?.stop();
    state.value = 'editing';
  }

  function onExit(_place: unknown, error?: Error): void {
    stop();
    if (error) notify({ kind: 'error', title: 'The game stopped', text: error.message });
  }

  async function enter(from: 'camera' | 'spawn', isCurrent: () => boolean): Promise<void> {
    const noFloor = new ZfxError(
      'editor/no-floor',
      'There is no floor to stand on. Draw a room, or a wide box.',
    );
    if (!hasShapes(editor.document.peek())) throw noFloor;
    const view = viewpoint();
    const [compiled, ready] = await Promise.all([compiler.require('unlit'), load()]);
    if (!isCurrent()) return;
    const start = findStart(compiled.level, view, from);
    if (!start) throw noFloor;
    spares = bots.peek() > 0 ? spareSpawns(compiled.level, start) : undefined;
    await ready.play({ level: withSpares(compiled.level), start, bots: spares ? bots.peek() : 0 });
    if (!isCurrent()) return;
    shown = compiled;
    state.value = 'playing';
  }

  // Getting ready stalls the page, so it waits for the maker's hands to rest.
  const rest = new Rest();
  const stopWarming = effect(() => {
    if (loading || editor.dragging.value || !hasShapes(editor.document.value)) return undefined;
    // If it fails, it is tried again on playing, which then tells why.
    return rest.whenDue(() => void load().catch(() => {}));
  });

  // The shaders and textures of a level are most of the wait, and edits seldom change them.
  let rehearsed = '';
  const stopRehearsing = effect(() => {
    const compiled = compiler.compiled.value;
    if (state.value !== 'editing') rehearsed = '';
    if (state.value !== 'editing' || !isPrepared.value || !compiled || editor.dragging.value)
      return undefined;
    const { level } = compiled;
    const looks = JSON.stringify(level.materials);
    if (looks === rehearsed || level.faces.firstVertex.length > MAX_REHEARSED_FACES)
      return undefined;
    return rest.whenDue(() => {
      rehearsed = looks;
      // Its code is slow the first time that it runs.
      findStart(level, viewpoint(), 'camera');
      game!.prepare({ ...level, light: undefined }).catch(() => {});
    });
  });

  const stopLighting = effect(() => {
    const compiled = compiler.compiled.value;
    if (state.value !== 'playing' || compiled === shown || compiled?.document !== shown?.document)
      return;
    shown = compiled;
    game!.setLevel(withSpares(compiled!.level)).catch((error: unknown) => {
      notify({ kind: 'warning', title: 'The light could not be shown', text: messageOf(error) });
    });
  });

  return {
    state,
    isPrepared,
    bots,
    async start(from = 'camera') {
      if (state.peek() !== 'editing') return;
      const own = ++turn;
      state.value = 'starting';
      const entering = enter(from, () => own === turn);
      compiler.deferLight(entering);
      await entering.catch((error: unknown) => {
        if (own !== turn) return;
        stop();
        notify({ kind: 'error', title: 'The level cannot be played', text: messageOf(error) });
      });
    },
    stop,
    viewpoint() {
      const place = state.peek() === 'playing' ? game?.place() : undefined;
      if (!place) return undefined;
      const { position, yaw, pitch = 0 } = place;
      const eye = position[1] + RULES.movement.eyeHeight;
      return {
        position: [position[0] * UNITS, 0 - position[2] * UNITS, eye * UNITS],
        forward: [
          -Math.sin(yaw) * Math.cos(pitch),
          Math.cos(yaw) * Math.cos(pitch),
          Math.sin(pitch),
        ],
      };
    },
    dispose() {
      rest.dispose();
      stopWarming();
      stopRehearsing();
      stopLighting();
      stop();
      void loading?.then(
        (ready) => ready.dispose(),
        () => {},
      );
    },
  };
}
