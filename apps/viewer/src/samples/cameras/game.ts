import { createEmitter, type Emitter } from '@zfx/core';
import type { CameraSubject } from '@zfx/movement/cameras';
import {
  capsuleGeometry,
  createMesh,
  createNode,
  createPhongMaterial,
  roundedBoxGeometry,
  sphereGeometry,
  type Scene,
} from '@zfx/renderer';
import { vec3 } from '@zfx/zfx3d';

/** Seconds from one catch to the next, and of those, in the air. */
const [TURN, FLIGHT] = [6, 2];

export interface Game {
  readonly players: readonly CameraSubject[];
  readonly ball: CameraSubject;
  readonly on: Emitter<{ throw: undefined; catch: CameraSubject }>['on'];
  holder(): CameraSubject;
  advance(dt: number): void;
  draw(): void;
}

/** Two runners who pass a ball. A camera needs only their `position` and `yaw`. */
export function createGame(scene: Scene): Game {
  const team = createNode(scene, { material: createPhongMaterial() });
  const players = ['#e84838', '#2878f0'].map((color) => {
    const node = createNode(team);
    createMesh(node, { geometry: capsuleGeometry(0.38, 1.6), color, position: [0, 0.8, 0] });
    const visor = roundedBoxGeometry(0.5, 0.2, 0.3, { radius: 0.09 });
    createMesh(node, { geometry: visor, color: '#202838', position: [0, 1.25, -0.26] });
    return { node, position: vec3.create(), yaw: 0 };
  });
  const ball = { position: vec3.create(), yaw: 0 };
  const ballNode = createMesh(team, { geometry: sphereGeometry(0.25), color: '#ffffff' });
  const { on, emit } = createEmitter<{ throw: undefined; catch: CameraSubject }>();
  let time = 0;
  let wasFlying = false;
  const holder = (): (typeof players)[number] => players[Math.floor(time / TURN) % 2];

  function advance(dt: number): void {
    time += dt;
    players.forEach((player, i) => {
      const angle = time * 0.4 + i * 1.4 - 0.25;
      vec3.set(player.position, 8.4 * Math.sin(angle), 0, 8.4 * Math.cos(angle));
      player.yaw = angle - Math.PI / 2;
    });
    const [from, to] = holder() === players[0] ? players : players.toReversed();
    const share = Math.max(0, 1 - (TURN - (time % TURN)) / FLIGHT);
    vec3.lerp(ball.position, from.position, to.position, share);
    ball.position[1] = 1.9 + 14 * share * (1 - share);
    ball.yaw = from.yaw + (to.yaw - from.yaw) * share;
    if (share > 0 && !wasFlying) emit('throw', undefined);
    if (share === 0 && wasFlying) emit('catch', from);
    wasFlying = share > 0;
  }
  advance(0);

  function draw(): void {
    for (const { node, position, yaw } of players) {
      node.setPosition(position[0], 0, position[2]).setEuler(0, yaw, 0);
    }
    ballNode.setPosition(ball.position[0], ball.position[1], ball.position[2]);
  }

  return { players, ball, on, holder, advance, draw };
}
