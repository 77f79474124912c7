// These functions are sent to the game's page as text, so they use nothing from outside themselves.
import type { MatchClient, MatchView } from '@zfx/deathmatch-rules';

/** What the page gives under `?script`, and what the benchmark adds. */
interface GamePage {
  coldsnap: {
    game: {
      client: { value: MatchClient };
      view: { value: MatchView };
      pilot: { isScripted: boolean };
      on(name: 'frame', listener: () => void): () => void;
    };
    stage: { renderer: { stats: { frames: number; draws: number } } };
  };
  frameBegins(nothing: string): void;
}

export interface Fought {
  readonly frames: number;
  /** Means over the frames. */
  readonly players: number;
  readonly draws: number;
  readonly speed: number;
}

/** Each frame is a sixtieth of a second for page and server, however long a GPU takes over it. */
export function stepByFrames(): void {
  const request = requestAnimationFrame.bind(window);
  let now = 0;
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => request(() => callback(now));
  // Timeouts keep this time too. Each still makes a real one, which has its cost and never fires.
  const [setReal, clearReal] = [window.setTimeout.bind(window), window.clearTimeout.bind(window)];
  const timeouts = new Map<number, { due: number; callback: () => void }>();
  Object.assign(window, {
    setTimeout(callback: () => void, delay = 0): number {
      const id = setReal(callback, delay > 0 ? 2 ** 30 : 0);
      if (delay > 0) timeouts.set(id, { due: now + delay, callback });
      return id;
    },
    clearTimeout(id: number): void {
      timeouts.delete(id);
      clearReal(id);
    },
  });
  request(function advance() {
    now += 1000 / 60;
    for (const [id, { due, callback }] of timeouts) {
      if (due > now) continue;
      clearTimeout(id);
      callback();
    }
    (window as unknown as GamePage).frameBegins('');
    request(advance);
  });
}

/** Chases the nearest rival, strafing and firing, for so many frames. */
export function fight(count: number): Promise<Fought> {
  const { game, stage } = (window as unknown as GamePage).coldsnap;
  const { stats } = stage.renderer;
  const { input } = game.client.value;
  const view = game.view.value;
  const first = stats.frames;
  let [steps, players, draws, speed] = [0, 0, 0, 0];
  game.pilot.isScripted = true;
  return new Promise((resolve) => {
    const stop = game.on('frame', () => {
      const { position, velocity } = view.self;
      let nearest = Infinity;
      for (const other of view.players) {
        const [x, z] = [other.position[0] - position[0], other.position[2] - position[2]];
        if (other.isSelf || other.isFrozen || Math.hypot(x, z) >= nearest) continue;
        nearest = Math.hypot(x, z);
        input.yaw = Math.atan2(-x, -z);
      }
      input.forward = 1;
      input.right = steps % 120 < 60 ? 1 : -1;
      input.jump = steps % 90 === 0;
      input.fire = true;
      players += view.players.length / count;
      draws += stats.draws / count;
      speed += Math.hypot(velocity[0], velocity[2]) / count;
      if (++steps < count) return;
      stop();
      resolve({ frames: stats.frames - first, players, draws, speed });
    });
  });
}
