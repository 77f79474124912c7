import RAPIER from '@dimforge/rapier3d-compat';
import type { CollisionMesh } from '@zfx/level';
import { ARENA_TUNING, type CharacterCommand } from '@zfx/movement';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { TICK } from './play.js';

/** Metres that Rapier keeps from surfaces: the value in its guide. */
const OFFSET = 0.01;

/** One character, whoever moves it. */
export interface Walker {
  /** Of the soles. */
  readonly position: ReadonlyVec3;
  start(position: ReadonlyVec3): void;
  step(command: CharacterCommand): void;
}

/**
 * Rapier's controller with the arena preset's size, stairs and slopes. Rapier leaves velocity to its
 * user, so that is worked out here. Its world is stepped only once, to build its tree, so a move
 * costs it no more than the controller.
 */
export async function createRapierWalker(
  { positions, indices }: CollisionMesh,
  shape: 'box' | 'capsule',
): Promise<Walker> {
  await RAPIER.init();
  const tuning = ARENA_TUNING;
  const [radius, half] = [tuning.width / 2, tuning.height / 2];
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
  const collider = world.createCollider(
    shape === 'box'
      ? RAPIER.ColliderDesc.cuboid(radius, half, radius)
      : RAPIER.ColliderDesc.capsule(half - radius, radius),
  );
  const controller = world.createCharacterController(OFFSET);
  controller.enableAutostep(tuning.stepHeight, 0.1, false);
  controller.enableSnapToGround(tuning.stepHeight);
  controller.setMaxSlopeClimbAngle(Math.acos(tuning.minGroundNormal));
  controller.setMinSlopeSlideAngle(Math.acos(tuning.minGroundNormal));
  world.step();

  const position: [number, number, number] = [0, 0, 0];
  const velocity = { x: 0, y: 0, z: 0 };
  const scratch = { x: 0, y: 0, z: 0 };
  let grounded = false;
  let jumpHeld = false;

  function steer({ forward, right, yaw, jump }: CharacterCommand): void {
    jumpHeld &&= jump;
    if (grounded && jump && !jumpHeld)
      [velocity.y, grounded, jumpHeld] = [tuning.jumpSpeed, false, true];
    const speed = Math.hypot(velocity.x, velocity.z);
    const loss = grounded ? Math.max(speed, tuning.stopSpeed) * tuning.friction * TICK : 0;
    const kept = speed > loss ? 1 - loss / speed : 0;
    const angle = yaw - Math.atan2(right, forward);
    const [x, z] = [-Math.sin(angle), -Math.cos(angle)];
    const wanted = Math.min(1, Math.hypot(forward, right)) * tuning.speed;
    const push = (grounded ? tuning.acceleration : tuning.airAcceleration) * wanted * TICK;
    const gain = Math.max(0, Math.min(push, wanted - kept * (velocity.x * x + velocity.z * z)));
    velocity.x = velocity.x * kept + x * gain;
    velocity.z = velocity.z * kept + z * gain;
    velocity.y -= tuning.gravity * TICK;
  }

  return {
    position,
    start([x, y, z]) {
      [position[0], position[1], position[2]] = [x, y + 2 * OFFSET, z];
      velocity.x = velocity.y = velocity.z = 0;
      grounded = jumpHeld = false;
    },
    step(command) {
      steer(command);
      scratch.x = position[0];
      scratch.y = position[1] + half;
      scratch.z = position[2];
      collider.setTranslation(scratch);
      scratch.x = velocity.x * TICK;
      scratch.y = velocity.y * TICK;
      scratch.z = velocity.z * TICK;
      controller.computeColliderMovement(collider, scratch);
      const moved = controller.computedMovement();
      grounded = controller.computedGrounded() && velocity.y <= 0;
      position[0] += moved.x;
      position[1] += moved.y;
      position[2] += moved.z;
      velocity.x = moved.x / TICK;
      velocity.z = moved.z / TICK;
      if (grounded) velocity.y = 0;
    },
  };
}
