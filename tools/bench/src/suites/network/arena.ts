import {
  ARENA_TUNING,
  copyCharacterState,
  createCharacterState,
  stepCharacter,
} from '@zfx/movement';
import type { CharacterCommand, CharacterState, CharacterWorld } from '@zfx/movement';
import { defineReplication, field } from '@zfx/network';
import { createBvh } from '@zfx/scene-management';
import { vec3, type Vec3 } from '@zfx/zfx3d';
import { seededRandom, type Random } from '../rays/random.js';

/** Metres from the middle to each wall. */
const HALF_SIZE = 40;

const vector = (limit: number, step: number): ReturnType<typeof field.array<number, Vec3>> =>
  field.array(field.fixed(-limit, limit, step), 3, vec3.create);
const axis = field.fixed(-1, 1, 1 / 127);
const timer = field.fixed(0, 4, 1 / 1024);

/** A shooter's traffic: the whole of a character's state, bolts, and events. */
export const shooter = defineReplication({
  command: {
    forward: axis,
    right: axis,
    up: axis,
    yaw: field.angle(),
    pitch: field.angle(),
    jump: field.bool(),
    crouch: field.bool(),
    fire: field.bool(),
  },
  avatar: {
    fields: {
      position: vector(256, 1 / 1024),
      yaw: field.angle(),
      pitch: field.angle(),
      grounded: field.bool(),
      crouched: field.bool(),
    },
    ownerFields: {
      velocity: vector(64, 1 / 256),
      mode: field.oneOf(['walk', 'fly', 'noclip']),
      groundNormal: vector(1, 1 / 1024),
      groundBody: field.uint(10),
      climbing: field.bool(),
      liquid: field.uint(8),
      liquidDepth: field.uint(2),
      jumpHeld: field.bool(),
      graceTime: timer,
      bufferTime: timer,
      pushTime: timer,
      eyeOffset: field.fixed(-2, 2, 1 / 1024),
      stuck: field.bool(),
      jumped: field.bool(),
      landingSpeed: field.fixed(0, 64, 1 / 4),
    },
  },
  kinds: { bolt: { fields: { position: vector(256, 1 / 64), shooter: field.uint(8) } } },
  events: { impact: { position: vector(256, 1 / 16) } },
});

/** A walled yard with blocks, some low enough to step or jump on. */
export function createArena(): CharacterWorld {
  const random = seededRandom(7);
  const positions: number[] = [];
  const indices: number[] = [];
  const faces = [0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6];
  function box(x: number, z: number, halfX: number, halfZ: number, top: number): void {
    const first = positions.length / 3;
    for (let i = 0; i < 8; i++) {
      positions.push(x + (i & 1 ? halfX : -halfX), i & 2 ? top : -1, z + (i & 4 ? halfZ : -halfZ));
    }
    for (let at = 0; at < faces.length; at += 4) {
      indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => first + faces[at + corner]));
    }
  }
  box(0, 0, HALF_SIZE, HALF_SIZE, 0);
  for (const side of [-HALF_SIZE, HALF_SIZE]) {
    box(side, 0, 1, HALF_SIZE, 12);
    box(0, side, HALF_SIZE, 1, 12);
  }
  for (let i = 0; i < 40; i++) {
    box(random(-36, 36), random(-36, 36), random(1, 3), random(1, 3), [0.4, 1, 3][i % 3]);
  }
  return createBvh({ positions: new Float32Array(positions), indices: new Uint32Array(indices) });
}

export function placeAtRandom(state: CharacterState, random: Random): void {
  const position = vec3.fromValues(random(-35, 35), 4, random(-35, 35));
  copyCharacterState(state, createCharacterState({ position }));
}

export function walk(
  state: CharacterState,
  command: CharacterCommand,
  world: CharacterWorld,
): void {
  stepCharacter(state, state, command, world, ARENA_TUNING, 1 / shooter.tickRate);
}

/** Returns a function that plays for one tick: always running, turning unevenly, and jumping. */
export function createRestlessPlayer(seed: number): (command: CharacterCommand) => void {
  const random = seededRandom(seed * 7919);
  const now = { yaw: random(-3, 3), turn: 0, pitch: 0, right: 0 };
  return (command) => {
    now.turn += random(-0.012, 0.012) - now.turn * 0.05;
    now.pitch += random(-0.01, 0.01) - now.pitch * 0.02;
    if (random(0, 1) < 0.03) now.right = Math.round(random(-1.5, 1.49));
    command.yaw = now.yaw += now.turn;
    command.pitch = now.pitch;
    command.right = now.right;
    command.forward = 1;
    command.jump = random(0, 1) < 0.01;
  };
}
