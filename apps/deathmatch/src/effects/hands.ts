import type { Playback } from '@zfx/animation';
import { clamp, wrapAngle } from '@zfx/core';
import type { PlayerView, Weapon } from '@zfx/deathmatch-rules';
import { createNode, type Camera, type Mesh, type SceneNode } from '@zfx/renderer';
import { createModel, type Model, type ModelAsset } from '@zfx/renderer/model';
import { vec3, type Vec3 } from '@zfx/zfx3d';
import type { CameraRig } from './camera-rig.js';
import { enamelOf } from './colors.js';
import { ease, saturate } from './maths.js';
import { RIME, SURGE } from './palette.js';
import type { Stage } from './stage.js';
import { partOf } from './stoker.js';

/**
 * The weapon is shrunk toward the eye, which looks the same from there. It then lies within the
 * player's box, 0.3 m to the nearest ceiling, so it needs no pass of its own to keep out of walls.
 */
export const HAND_SCALE = 0.14;
/** The field of view, in radians from top to bottom, at which it is seen whatever the camera's. */
const HAND_FOV = 1.15;
/** Metres from where the model holds it: farther off and lower, so that it hides less. */
const CARRY = [0.1, -0.12, -0.14];
/** Radians by which it trails a turn of one radian a second, and at most. */
const SWAY = { gain: 0.012, most: 0.06 };
const FULL_SPEED = 10;

interface Held {
  readonly model: Model;
  readonly muzzle: SceneNode;
  readonly enamel: Mesh;
  readonly metal: Mesh;
  readonly frost: Mesh;
  readonly raise: Playback;
  readonly recoil: Playback;
}

function hold(parent: SceneNode, asset: ModelAsset): Held {
  const model = createModel(parent, asset, { visible: false, position: CARRY });
  const raise = model.play('raise', { loop: false });
  const recoil = model.animator.addLayer({ additive: 'first-frame' }).play('fire', { loop: false });
  raise.paused = recoil.paused = true;
  return {
    model,
    raise,
    recoil,
    muzzle: model.node('muzzle'),
    enamel: partOf(model, 'enamel'),
    metal: partOf(model, 'metal'),
    frost: partOf(model, 'frost'),
  };
}

/** The weapon as its holder sees it. */
export class Hands {
  readonly #stage: Stage;
  readonly #camera: Camera;
  readonly #lens: SceneNode;
  readonly #mount: SceneNode;
  readonly #weapons: Record<Weapon, Held>;
  readonly #tint = vec3.create();
  #held: Held | undefined;
  #paint = '';
  #heldFor = 0.5;
  #yaw = 0.5;
  #pitch = 0.5;
  #swayYaw = 0;
  #swayPitch = 0;
  #pace = 0;
  #rise = 0;

  constructor(stage: Stage, camera: Camera) {
    this.#stage = stage;
    this.#camera = camera;
    this.#lens = createNode(camera, { name: 'hands', castShadow: false });
    this.#mount = createNode(this.#lens);
    this.#weapons = {
      bolt: hold(this.#mount, stage.models['thrower-held']),
      beam: hold(this.#mount, stage.models['beam-held']),
    };
  }

  /** Where the muzzle is, if a weapon is held. It seems `1 / HAND_SCALE` times as far from the eye. */
  muzzle(out: Vec3): Vec3 | undefined {
    return this.#held?.muzzle.getWorldPosition(out);
  }

  /** Brings the weapon up anew, and forgets the last turn, as after a spawn. */
  reset(): void {
    this.#take(undefined);
  }

  /** @param charge How ready the weapon is, from 0 to 1. */
  update(player: PlayerView | undefined, rig: CameraRig, charge: number): void {
    const held = player && !player.isFrozen ? this.#weapons[player.weapon] : undefined;
    if (held !== this.#held) this.#take(held, player);
    if (!held || !player) return;
    this.#heldFor += this.#stage.seconds;
    held.raise.time = Math.min(this.#heldFor, held.raise.clip.duration);
    held.recoil.time = Math.min(player.sinceFire, held.recoil.clip.duration);
    const paint = enamelOf(player.id, player.team);
    if (paint !== this.#paint) held.enamel.setColor((this.#paint = paint));
    const glow = 0.12 + 0.5 * charge ** 3 + 1.2 * saturate(1 - player.sinceFire * 8);
    const tint = this.#tint;
    held.frost.setColor(
      vec3.set(
        tint,
        player.isPowered ? 6 * glow : glow,
        player.isPowered ? 0.4 * glow : glow,
        glow,
      ),
    );
    if (player.isPowered) vec3.scale(tint, SURGE, 1.5);
    else vec3.scale(tint, RIME, 0.12);
    const frost = 0.5 * saturate(1 - player.sinceHit * 3);
    held.enamel.setData(tint[0], tint[1], tint[2], frost);
    held.metal.setData(tint[0], tint[1], tint[2], frost);
    this.#move(player, rig);
  }

  dispose(): void {
    this.#lens.dispose();
  }

  #take(held: Held | undefined, player?: PlayerView): void {
    if (this.#held) this.#stage.show(this.#held.model, false);
    if (held) this.#stage.show(held.model, true);
    this.#held = held;
    this.#paint = '';
    this.#heldFor = 0;
    this.#yaw = player?.yaw ?? 0;
    this.#pitch = player?.pitch ?? 0;
  }

  #move(player: PlayerView, { motion, dip }: CameraRig): void {
    const { seconds, time } = this.#stage;
    const { yaw, pitch, velocity, stride, sinceFire } = player;
    const share = ease(12, seconds);
    const gain = seconds > 0 ? SWAY.gain / seconds : 0;
    const turn = clamp(wrapAngle(this.#yaw - yaw) * gain, -SWAY.most, SWAY.most);
    const tilt = clamp((this.#pitch - pitch) * gain, -SWAY.most, SWAY.most);
    this.#yaw = yaw;
    this.#pitch = pitch;
    this.#swayYaw += (turn - this.#swayYaw) * share;
    this.#swayPitch += (tilt - this.#swayPitch) * share;
    const speed = Math.sqrt(velocity[0] ** 2 + velocity[2] ** 2);
    const pace = player.stance === 'ground' ? saturate(speed / FULL_SPEED) : 0;
    this.#pace += (pace - this.#pace) * share;
    this.#rise += (clamp(velocity[1] * 0.004, -0.04, 0.04) - this.#rise) * share;

    const swing = Math.sin(stride * 2 * Math.PI) * this.#pace;
    const bounce = -Math.cos(stride * 4 * Math.PI) * this.#pace;
    const breath = Math.sin(time * 1.7);
    const kick =
      player.weapon === 'beam' && sinceFire < 1 ? 14 * sinceFire * Math.exp(1 - 14 * sinceFire) : 0;
    const x = 0.02 * swing;
    const y = 0.012 * bounce + 0.004 * breath - this.#rise - 0.25 * dip;
    this.#mount
      .setPosition(motion * x, motion * y, 0.16 * kick)
      .setEuler(
        motion * this.#swayPitch + 0.04 * kick,
        motion * this.#swayYaw,
        motion * 0.012 * swing,
      );
    const widening = Math.tan(this.#camera.fov / 2) / Math.tan(HAND_FOV / 2);
    // A wider view squeezes it nearer, so that it never reaches farther to the side.
    const across = HAND_SCALE * Math.min(1, widening);
    this.#lens.setScale(across, across, across / widening);
  }
}
