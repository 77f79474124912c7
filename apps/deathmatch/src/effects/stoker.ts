import { createStokerDriver, findFinish, furnaceTint } from '@zfx/deathmatch-content/models';
import type { Finish, StokerDriver } from '@zfx/deathmatch-content/models';
import { RULES, type PlayerView, type Weapon } from '@zfx/deathmatch-rules';
import { createNode, parseColor, type Mesh, type SceneNode } from '@zfx/renderer';
import { createModel, type Model } from '@zfx/renderer/model';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { enamelOf } from './colors.js';
import { CASTERS, SEEN } from './layers.js';
import { moveTo, pop, saturate } from './maths.js';
import { FIRE, GOLD, RIME, SURGE } from './palette.js';
import type { Stage } from './stage.js';

/** Seconds in which a block of ice grows, and for which a hit shows as frost. */
const FREEZE_TIME = 0.28;
const HIT_TIME = 0.25;
/** So that a full furnace blooms even in a bright room. */
const FURNACE_GAIN = 1.7;
/** A layer that nothing sees. */
const NO_LAYER = 4;

export const partOf = (model: Model, finish: Finish): Mesh =>
  model.meshes[findFinish(model.asset.data, finish)];

/** One player's body, weapon and ice. It passes from player to player. */
export class Stoker {
  readonly node: SceneNode;
  readonly driver: StokerDriver;
  /** The frame in which its player was last in the view. */
  frame = 0;
  readonly #stage: Stage;
  readonly #enamel: Mesh;
  readonly #metal: Mesh;
  readonly #heat: Mesh;
  readonly #standIn: Mesh;
  readonly #ice: Model;
  readonly #glass: Mesh;
  readonly #weapons: Record<Weapon, Model>;
  readonly #muzzles: Record<Weapon, SceneNode>;
  readonly #motion = {
    velocity: vec3.create() as ReadonlyVec3,
    yaw: 0.5,
    pitch: 0.5,
    grounded: true,
    crouched: false,
    liquidDepth: 0,
  };
  readonly #color = vec3.create();
  readonly #tint = vec3.create();
  #paint = '';
  #weapon: Weapon = 'bolt';
  #isFrozen = false;
  #casts = false;
  #frozenFor = 0.5;
  /** Seconds for which its pose has stood still. */
  #unposed = 0.5;

  constructor(stage: Stage) {
    const { models } = (this.#stage = stage);
    this.node = createNode(stage.node, { name: 'player', visible: false, layers: SEEN });
    const body = createModel(this.node, models.stoker);
    this.driver = createStokerDriver(body.animator);
    this.#enamel = partOf(body, 'enamel');
    this.#metal = partOf(body, 'metal');
    this.#heat = partOf(body, 'heat');
    this.#standIn = partOf(body, 'stand-in').setStyle({ layers: NO_LAYER });
    this.#ice = createModel(this.node, models['ice-block'], { visible: false });
    this.#glass = partOf(this.#ice, 'ice');
    const bolt = createModel(body.node('socket'), models.thrower);
    const beam = createModel(body.node('socket'), models.beam, { visible: false });
    this.#weapons = { bolt, beam };
    this.#muzzles = { bolt: bolt.node('muzzle'), beam: beam.node('muzzle') };
  }

  /** Whether it casts stencil shadows. */
  set casts(casts: boolean) {
    if (casts !== this.#casts) this.#standIn.setStyle({ layers: casts ? CASTERS : NO_LAYER });
    this.#casts = casts;
  }

  /** Metres from its feet. */
  get eyeHeight(): number {
    return this.#motion.crouched ? RULES.movement.crouchEyeHeight : RULES.movement.eyeHeight;
  }

  /** Takes on a player as it is now, with no blend from the last one. */
  adopt(player: PlayerView): void {
    this.#unposed = this.#frozenFor = 1;
    this.#freeze(player.isFrozen);
    this.update(player, true);
  }

  muzzle(out: Vec3): Vec3 {
    return this.#muzzles[this.#weapon].getWorldPosition(out);
  }

  /** @param poses Whether to move its limbs in this frame. */
  update(player: PlayerView, poses: boolean): void {
    const { seconds } = this.#stage;
    if (player.isFrozen !== this.#isFrozen) {
      this.#freeze(player.isFrozen);
      this.#frozenFor = 0;
    }
    if (player.weapon !== this.#weapon) {
      this.#weapons[this.#weapon].setStyle({ visible: false });
      this.#weapons[(this.#weapon = player.weapon)].setStyle({ visible: true });
    }
    const motion = this.#motion;
    // The frozen may look about, but their bodies stay as they were caught.
    if (!player.isFrozen || this.#unposed >= 1) motion.yaw = player.yaw;
    moveTo(this.node, player.position).setEuler(0, motion.yaw, 0);
    this.#frozenFor += seconds;
    this.#unposed += seconds;
    if (!poses) return;
    motion.velocity = player.velocity;
    motion.pitch = player.pitch;
    motion.grounded = player.stance === 'ground';
    motion.crouched = player.crouched;
    motion.liquidDepth = player.stance === 'swim' ? 2 : 0;
    this.driver.update(motion, this.#unposed);
    this.#unposed = 0;
    this.#dress(player);
    if (player.isFrozen) this.#growIce(player.rescue);
  }

  #freeze(isFrozen: boolean): void {
    this.driver.frozen = this.#isFrozen = isFrozen;
    this.#ice.setStyle({ visible: isFrozen });
  }

  #dress({ id, team, heat, isFrozen, isPowered, isShielded, sinceHit, rescue }: PlayerView): void {
    const paint = enamelOf(id, team);
    if (paint !== this.#paint) {
      vec3.copy(this.#color, parseColor((this.#paint = paint)));
      this.#enamel.setColor(this.#color);
    }
    furnaceTint(this.#tint, isFrozen ? rescue * 0.6 : Math.max(heat, 0.05));
    this.#heat.setColor(vec3.scale(this.#tint, this.#tint, FURNACE_GAIN));
    const pulse = 3 + Math.sin(this.#stage.time * 14);
    const rim = this.#tint;
    if (isFrozen) vec3.scale(rim, RIME, 0.4);
    else if (isShielded || isPowered) vec3.scale(rim, isShielded ? GOLD : SURGE, pulse);
    else vec3.lerp(rim, this.#color, RIME, 0.2);
    const frost = isFrozen ? 0.12 * (1 - rescue) : 0.85 * saturate(1 - sinceHit / HIT_TIME);
    this.#enamel.setData(rim[0], rim[1], rim[2], frost);
    this.#metal.setData(rim[0] / 2, rim[1] / 2, rim[2] / 2, frost);
  }

  #growIce(rescue: number): void {
    const grown = pop(this.#frozenFor / FREEZE_TIME);
    const width = 0.7 + 0.3 * grown - 0.1 * rescue;
    this.#ice.setScale(width, Math.max(0.05, grown) * (1 - 0.2 * rescue), width);
    const flash = 2 * saturate(1 - this.#frozenFor / FREEZE_TIME);
    const glow = vec3.scaleAndAdd(
      this.#tint,
      vec3.scale(this.#tint, RIME, flash),
      FIRE,
      0.5 * rescue ** 2,
    );
    this.#glass.setData(glow[0], glow[1], glow[2]);
  }
}
