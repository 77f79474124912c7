import type { MatchClient, PlayerCommand } from '@zfx/deathmatch-rules';
import { turnView } from '@zfx/movement';
import type { GameInput, SettingValues } from '../settings/index.js';

/** Radians for each pixel, and for each second of a stick at its rim, at a sensitivity of 1. */
const MOUSE_RATE = 0.0022;
const STICK_RATE = 3.4;
/** There is less to see above and below than to the sides. */
const STICK_PITCH_SHARE = 0.65;
/** Radians: nearly straight up, where a jump pad throws a rival. */
const MAX_PITCH = 1.53;

type Feel = {
  readonly [Name in 'sensitivity' | 'stickSensitivity' | 'invertY']: {
    peek(): SettingValues[Name];
  };
};

/** A small push turns slowly, for fine aim. */
const eased = (push: number): number => push * (0.25 + 0.75 * push * push);

/** Writes what the player does to the client's command. */
export function steer(client: MatchClient, input: GameInput, feel: Feel, seconds: number): void {
  const command = client.input;
  const { x, y } = input.takeMotion();
  const down = feel.invertY.peek() ? -1 : 1;
  turnView(command, x, y * down, MOUSE_RATE * feel.sensitivity.peek(), MAX_PITCH);
  const across = eased(input.axis('lookLeft', 'lookRight'));
  const along = eased(input.axis('lookUp', 'lookDown')) * STICK_PITCH_SHARE * down;
  turnView(command, across, along, STICK_RATE * feel.stickSensitivity.peek() * seconds, MAX_PITCH);

  command.forward = input.axis('back', 'forward');
  command.right = input.axis('left', 'right');
  command.jump = input.held('jump');
  command.crouch = input.held('crouch');
  command.fire = input.held('fire');
  command.use = input.held('use');
  if (input.pressed('switchWeapon')) command.weapon = command.weapon === 'bolt' ? 'beam' : 'bolt';
  if (input.pressed('bolt')) command.weapon = 'bolt';
  if (input.pressed('beam')) command.weapon = 'beam';

  if (client.view?.self.status !== 'spectating') return;
  if (input.pressed('fire')) client.follow('next');
  if (input.pressed('jump')) client.follow(-1);
}

export function standStill(command: PlayerCommand): void {
  command.forward = command.right = 0;
  command.jump = command.crouch = command.fire = command.use = false;
}
