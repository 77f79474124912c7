import { wrapAngle } from '@zfx/core';
import { createCharacterCommand } from '@zfx/movement';
import type { PlayerCommand } from '../types.js';
import type { Avatar, Command } from './schema.js';
import { TURN_STEP } from './step.js';

const TURN = 2 * Math.PI;

/** Joins a command whose yaw is the world's to the wire's, to which the avatar adds its `turn`. */
export class Input {
  readonly command: PlayerCommand = {
    ...createCharacterCommand(),
    fire: false,
    use: false,
    weapon: 'bolt',
  };
  #turn = 0;
  #warps = -1;

  /** Turns the command as far as a spawn or a teleporter has turned the avatar. */
  follow({ turn, warps }: Readonly<Avatar>): void {
    const { command } = this;
    if (warps !== this.#warps && this.#warps >= 0) command.pitch = 0;
    this.#warps = warps;
    if (turn === this.#turn) return;
    const yaw = command.yaw + (turn - this.#turn) * TURN_STEP;
    command.yaw = wrapAngle(yaw);
    this.#turn = turn;
  }

  /** For a new avatar, whose first turn assumes a yaw of 0. */
  reset(): void {
    this.command.yaw = this.command.pitch = this.#turn = 0;
    this.#warps = -1;
  }

  write(out: Command): void {
    const { command } = this;
    out.forward = command.forward;
    out.right = command.right;
    out.up = command.up;
    out.yaw = (Number.isFinite(command.yaw) ? command.yaw : 0) - this.#turn * TURN_STEP;
    out.pitch = Math.max(-TURN / 4, Math.min(TURN / 4, command.pitch)) || 0;
    out.jump = command.jump;
    out.crouch = command.crouch;
    out.fire = command.fire;
    out.use = command.use;
    out.weapon = command.weapon;
  }
}
