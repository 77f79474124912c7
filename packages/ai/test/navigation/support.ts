import { createBodyWorld, stepCharacter } from '@zfx/movement';
import { readMap } from '@zfx/level/map';
import { createWorld } from '@zfx/world';
import { box, entity, Game } from '../../../world/test/play.js';
import { buildNavMesh, createFollower, createNavigation } from '../../src/navigation/index.js';

export { box, entity };

/** A brush between two corners in metres, Y up. */
export const block = ([x, y, z], [X, Y, Z], texture) =>
  box([x * 32, -Z * 32, y * 32], [X * 32, -z * 32, Y * 32], texture);
export const origin = ([x, y, z]) => `${x * 32} ${-z * 32} ${y * 32}`;
/** A stretch of floor 4 m wide, that runs along X. */
export const slab = (x, X, top = 0) => block([x, -9, -2], [X, top, 2]);

export const START = [1, 0.01, 0];

export const documentOf = (brushes, entities = []) =>
  readMap(
    entity('worldspawn', {}, ...brushes) +
      entities.join('') +
      entity('info_player_start', { origin: origin([1, 0.8, 0]) }),
  ).document;

export async function course(brushes, entities) {
  const document = documentOf(brushes, entities);
  return new Course(document, createNavigation(await buildNavMesh(document)));
}

/** Characters with followers, who block each other. */
export class Course extends Game {
  kinds = new Set();

  constructor(document, navigation) {
    super(createWorld(document, { mode: 'deathmatch' }));
    this.navigation = navigation;
    this.bodies = createBodyWorld(this.world.tracer);
  }

  send(goal, from = START, look) {
    const { navigation, world } = this;
    const actor = this.join(from, { look, follower: createFollower({ navigation, world }) });
    if (goal) actor.follower.goTo(goal);
    return actor;
  }

  tick() {
    const { world, actors, bodies } = this;
    world.step(actors);
    for (const actor of actors) {
      const { id, state, command, tuning, follower, look } = actor;
      follower.update(command, state, 1 / 60, look);
      if (follower.link) this.kinds.add(follower.link.kind);
      bodies.self = 1000 + id;
      stepCharacter(state, state, command, bodies, tuning, 1 / 60);
      bodies.placeCharacter(1000 + id, state, tuning);
      if (follower.use) world.use(actor);
      world.touch(actor);
    }
    this.events.push(...world.takeEvents());
  }

  /** Until nobody is on the way any more. */
  finish(seconds = 15) {
    const isBusy = ({ follower }) => ['moving', 'waiting'].includes(follower.status);
    for (let i = 0; i < seconds * 60 && this.actors.some(isBusy); i++) this.tick();
  }
}
