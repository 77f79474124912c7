import { clamp } from '@zfx/core';
import type { MatchView } from '@zfx/deathmatch-rules';
import { vec3 } from '@zfx/zfx3d';

/** Metres above the feet, and around that, within which the crosshair is on a player. */
const CHEST_HEIGHT = 1;
const BODY_RADIUS = 0.9;
/** Metres. A little under the world's reach, so that the key works whenever the prompt shows. */
const USE_REACH = 2.4;
/** Metres short of a surface at which a ray to it ends, so as not to hit it. */
const CLEARANCE = 0.1;

/** What the player is looking at. */
export class Gaze {
  readonly #look = vec3.create();
  readonly #point = vec3.create();
  readonly #way = vec3.create();

  /** @returns The id of the nearest player under the crosshair, or -1. */
  player(view: MatchView): number {
    const { players, eye, eyeOf, arena } = view;
    const point = this.#point;
    let found = -1;
    let nearest = Infinity;
    this.#aim(view);
    for (let i = 0; i < players.length; i++) {
      const { id, position } = players[i];
      if (id === eyeOf || players[i].isSelf) continue;
      vec3.set(point, position[0], position[1] + CHEST_HEIGHT, position[2]);
      const ahead = vec3.dot(vec3.subtract(this.#way, point, eye.position), this.#look);
      const asideSquared = vec3.dot(this.#way, this.#way) - ahead ** 2;
      if (ahead < 0 || ahead > nearest || asideSquared > BODY_RADIUS ** 2) continue;
      if (!arena.world.tracer.lineOfSight(eye.position, point)) continue;
      found = id;
      nearest = ahead;
    }
    return found;
  }

  /** A button, or a door that waits for the use key, at rest ahead and within reach. */
  usable(view: MatchView): 'door' | 'button' | undefined {
    const { world } = view.arena;
    const eye = view.eye.position;
    const point = this.#point;
    const way = this.#way;
    this.#aim(view);
    for (let i = 0; i < world.entities.length; i++) {
      const { route, bounds } = world.entities[i];
      if (!route || !bounds) continue;
      const isButton = route.role === 'button' && route.start === 'touch';
      if ((!isButton && route.start !== 'use') || !world.exists(i)) continue;
      for (let axis = 0; axis < 3; axis++) {
        point[axis] = clamp(eye[axis], bounds.min[axis] - CLEARANCE, bounds.max[axis] + CLEARANCE);
      }
      if (vec3.length(vec3.subtract(way, point, eye)) > USE_REACH) continue;
      if (vec3.dot(way, this.#look) < 0) continue;
      if (vec3.length(world.offsetOf(way, i)) > CLEARANCE) continue;
      if (world.tracer.lineOfSight(eye, point)) return isButton ? 'button' : 'door';
    }
    return undefined;
  }

  #aim({ eye: { yaw, pitch } }: MatchView): void {
    const level = Math.cos(pitch);
    vec3.set(this.#look, -Math.sin(yaw) * level, Math.sin(pitch), -Math.cos(yaw) * level);
  }
}
