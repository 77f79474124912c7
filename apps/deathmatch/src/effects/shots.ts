import type { BoltView, MatchEvent, MatchView } from '@zfx/deathmatch-rules';
import { vec3, type Vec3 } from '@zfx/zfx3d';
import type { Crowd } from './crowd.js';
import { HAND_SCALE, type Hands } from './hands.js';
import type { Marks } from './marks.js';
import { moveTo, pointAlong, saturate } from './maths.js';
import { shotTint, WHITE } from './palette.js';
import type { Stage } from './stage.js';
import { stampsOf, type Stamps } from './stamps.js';

/** Shots start at the eye. Over so many metres a bolt is drawn in from the muzzle to its true line. */
const MERGE = 14;
const TRAIL_LENGTH = 5;
const FLASH_TIME = 0.09;
/** Glitter in a second behind a bolt, and on each metre of a beam for so many metres. */
const BOLT_GLITTER = 70;
const BEAM_GLITTER = { spacing: 0.3, reach: 40 };
const POWERED_BOLT = [4, 0.45, 1];

/** Muzzle flashes, bolts and beams. */
export class Shots {
  readonly #stage: Stage;
  readonly #marks: Marks;
  readonly #crowd: Crowd;
  readonly #hands: Hands;
  readonly #bolts: Stamps;
  /** For each shooter, from its eye to its muzzle when it last fired. */
  readonly #offsets = new Map<number, Vec3>();
  readonly #head = vec3.create();
  readonly #tail = vec3.create();

  constructor(stage: Stage, marks: Marks, crowd: Crowd, hands: Hands) {
    this.#stage = stage;
    this.#marks = marks;
    this.#crowd = crowd;
    this.#hands = hands;
    this.#bolts = stampsOf(stage.node, stage.models.bolt);
  }

  /** @param inside The player whose body the camera is in. */
  fire({ player, position, end, cause, isPowered }: Readonly<MatchEvent>, inside: number): void {
    const { eye, sprays } = this.#stage;
    let offset = this.#offsets.get(player);
    if (!offset) this.#offsets.set(player, (offset = vec3.create()));
    const stoker = this.#crowd.stokerOf(player);
    stoker?.driver.fire();
    if (stoker) {
      // From where it was last drawn, which may be some steps ago.
      vec3.subtract(offset, stoker.muzzle(offset), stoker.node.getWorldPosition(this.#head));
      offset[1] -= stoker.eyeHeight;
    } else if (player === inside && this.#hands.muzzle(offset))
      vec3.scale(offset, vec3.subtract(offset, offset, eye), 1 / HAND_SCALE);
    else vec3.zero(offset);
    if (cause !== 'beam') return;

    const from = vec3.add(this.#head, position, offset);
    const tint = shotTint(isPowered);
    const length = vec3.distance(from, end);
    this.#marks.add('beam', from, 0.8, tint, end);
    const reach = Math.min(length, BEAM_GLITTER.reach);
    for (let metres = 1; metres < reach; metres += BEAM_GLITTER.spacing)
      sprays.burst('glitter', vec3.lerp(this.#tail, from, end, metres / length), 1);
    for (let metres = 2; metres < reach; metres += 8)
      this.#marks.add('light', vec3.lerp(this.#tail, from, end, metres / length), 6, tint);
  }

  update({ players, bolts }: MatchView, inside: number): void {
    const { painter, lamps, time } = this.#stage;
    for (let i = 0; i < players.length; i++) {
      const { id, sinceFire, isPowered, weapon } = players[i];
      const left = 1 - sinceFire / FLASH_TIME;
      if (left <= 0) continue;
      const at =
        id === inside
          ? this.#hands.muzzle(this.#head)
          : this.#crowd.stokerOf(id)?.muzzle(this.#head);
      if (!at) continue;
      const size = (weapon === 'beam' ? 1.7 : 1.1) * (id === inside ? HAND_SCALE : 1);
      // Clear of the barrel, which it would wash out.
      if (id === inside) vec3.lerp(at, this.#stage.eye, at, 1.4);
      painter.flare(at, size, shotTint(isPowered), 3 * left, 1, time * 40);
      lamps.add(at, shotTint(isPowered), 0.8 * left, 5);
    }
    for (let i = 0; i < bolts.length; i++) this.#drawBolt(bolts[i]);
    this.#bolts.finish();
  }

  #drawBolt(bolt: BoltView): void {
    const stage = this.#stage;
    const { distance, direction, isPowered } = bolt;
    if (!stage.faces(bolt.position, TRAIL_LENGTH, Infinity)) return;
    const tint = shotTint(isPowered);
    const head = this.#placeOf(this.#head, bolt, distance);
    const tail = this.#placeOf(this.#tail, bolt, Math.max(0, distance - TRAIL_LENGTH));
    // One that passes the camera's cheek would white out the screen.
    const clear = saturate(vec3.distance(head, stage.eye) / 4);
    const mesh = moveTo(this.#bolts.next(), head).setScale(0.4 + 0.9 * clear);
    pointAlong(mesh.setColor(isPowered ? POWERED_BOLT : WHITE), direction, distance * 0.7);
    stage.painter.ribbon('trail', head, tail, 0.42 * clear, tint, 2.4);
    stage.painter.flare(head, 1.3 * clear, tint, 1.6 * clear, 0.5, distance * 0.2);
    stage.lamps.add(head, tint, 2, 5.5);
    vec3.lerp(tail, head, tail, 0.3 * stage.random());
    stage.sprays.burst('glitter', tail, BOLT_GLITTER * stage.seconds * clear);
  }

  /** Where a bolt is drawn when it has flown so many metres. */
  #placeOf(out: Vec3, { position, direction, distance, owner }: BoltView, flown: number): Vec3 {
    vec3.scaleAndAdd(out, position, direction, flown - distance);
    const offset = this.#offsets.get(owner);
    return offset ? vec3.scaleAndAdd(out, out, offset, saturate(1 - flown / MERGE)) : out;
  }
}
