import { readMap } from '@zfx/level/map';
import { ARENA_TUNING, createCharacterCommand, createCharacterState } from '@zfx/movement';
import { stepCharacter } from '@zfx/movement';
import { createWorld } from '../src/index.js';

/** A brush between two corners, in map units. */
export function box([x, y, z], [X, Y, Z], texture = 'stone') {
  const faces = [
    [x, y, z, x, y + 1, z, x, y, z + 1],
    [x, y, z, x, y, z + 1, x + 1, y, z],
    [x, y, z, x + 1, y, z, x, y + 1, z],
    [X, Y, Z, X, Y + 1, Z, X + 1, Y, Z],
    [X, Y, Z, X + 1, Y, Z, X, Y, Z + 1],
    [X, Y, Z, X, Y, Z + 1, X, Y + 1, Z],
  ].map((face) => [0, 3, 6].map((at) => `( ${face.slice(at, at + 3).join(' ')} )`).join(' '));
  return `{\n${faces.map((face) => `${face} ${texture} 0 0 0 1 1`).join('\n')}\n}`;
}

export function entity(classname, keys = {}, ...brushes) {
  const lines = Object.entries({ classname, ...keys }).map(([key, value]) => `"${key}" "${value}"`);
  return `{\n${[...lines, ...brushes].join('\n')}\n}\n`;
}

export const FLOOR = box([-1024, -1024, -16], [1024, 1024, 0]);

/** A floor, and then these entities, which are numbered from 1. */
export const documentOf = (entities, brushes = []) =>
  readMap(entity('worldspawn', {}, FLOOR, ...brushes) + entities.join(''), { file: 'test.map' })
    .document;

export const play = (entities, { brushes, ...options } = {}) =>
  new Game(createWorld(documentOf(entities, brushes), options));

/** Runs a world in the order that its manual gives. */
export class Game {
  actors = [];
  events = [];

  constructor(world) {
    this.world = world;
  }

  /** At a place in metres, facing north, which is -Z. */
  join(position = [0, 0.01, 0], more = {}) {
    const state = createCharacterState({ position });
    const command = createCharacterCommand();
    const actor = { id: this.actors.length, state, tuning: ARENA_TUNING, command, ...more };
    this.actors.push(actor);
    return actor;
  }

  tick() {
    const { world, actors } = this;
    world.step(actors);
    for (const actor of actors) {
      const { state, command, tuning } = actor;
      stepCharacter(state, state, command, world.tracer, tuning, 1 / world.tickRate);
      world.touch(actor);
    }
    this.events.push(...world.takeEvents());
  }

  run(seconds, each) {
    for (let i = 0; i < Math.round(seconds * this.world.tickRate); i++) {
      this.tick();
      each?.();
    }
    return this;
  }

  /** Whether it came true in time. */
  until(isDone, seconds) {
    for (let i = 0; i < seconds * this.world.tickRate && !isDone(); i++) this.tick();
    return isDone();
  }

  /** In map units, along the map's axes. */
  offset(index) {
    const [x, y, z] = this.world.offsetOf([0, 0, 0], index);
    return [x, -z, y].map((metres) => Math.round(metres * 32 * 1000) / 1000 + 0);
  }

  of(type) {
    return this.events.filter((event) => event.type === type);
  }

  get said() {
    return this.of('message').map(({ text }) => text);
  }
}
