// One player in one level: sixty ticks a second, and a frame drawn between the last two.
import { createLoop, type Loop } from '@zfx/core';
import { spawnPoints } from '@zfx/level';
import { copyCharacterState, createCharacterCommand, createCharacterState } from '@zfx/movement';
import { eyePosition, type CharacterState } from '@zfx/movement';
import type { Renderer } from '@zfx/renderer';
import { createWorld } from '@zfx/world';
import { vec3 } from '@zfx/zfx3d';
import { createControls } from './controls.js';
import { loadLevel, stepPlayer, TUNING } from './rules.js';
import { createStage } from './stage.js';

/** @param kept Outlasts a hot reload, so that you stay where you stand. */
export async function startGame(
  renderer: Renderer,
  canvas: HTMLCanvasElement,
  kept: { state?: CharacterState },
): Promise<Loop> {
  const level = await loadLevel();
  const start = kept.state ?? spawnPoints(level).at(0);
  const world = createWorld(level);
  const stage = await createStage(renderer, level, world);
  const controls = createControls(canvas);

  const command = createCharacterCommand(start);
  const previous = createCharacterState(start);
  const state = (kept.state = createCharacterState(start));
  const player = { id: 0, state, tuning: TUNING };
  const players = [player];
  const eye = vec3.create();

  const loop = createLoop({
    update() {
      controls.readKeys(command);
      copyCharacterState(previous, state);
      world.step(players);
      stepPlayer(world, player, command);
      for (const { type, yaw } of world.takeEvents()) {
        if (type !== 'teleport') continue;
        command.yaw = yaw!;
        copyCharacterState(previous, state);
      }
    },
    render(alpha, seconds) {
      controls.readMouse(command);
      stage.draw(eyePosition(eye, previous, state, alpha, TUNING), command, alpha, seconds);
    },
    release() {
      controls.dispose();
      stage.dispose();
      world.dispose();
    },
  });
  await loop.start();
  return loop;
}
