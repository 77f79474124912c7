import type { MatchEvent, MatchView } from '@zfx/deathmatch-rules';
import { Contents } from '@zfx/level';
import { createTrace } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import type { Marks } from './marks.js';
import { DOWN, UP } from './maths.js';
import {
  AURORA,
  FIRE,
  FROST,
  GOLD,
  ITEM_TINTS,
  RIME,
  shotTint,
  SURGE,
  type Tint,
} from './palette.js';
import type { Splinters } from './splinters.js';
import type { Stage } from './stage.js';

/** Metres a second. A harder landing raises a ring of snow. */
const HARD_LANDING = 9;
/** Metres around a point within which the surface of a mark must be found. */
const PROBE = 0.3;

/** What the eye sees of each event that has a place. */
export class Bursts {
  readonly #stage: Stage;
  readonly #marks: Marks;
  readonly #splinters: Splinters;
  readonly #point = vec3.create();
  readonly #way = vec3.create();
  readonly #trace = createTrace();

  constructor(stage: Stage, marks: Marks, splinters: Splinters) {
    this.#stage = stage;
    this.#marks = marks;
    this.#splinters = splinters;
  }

  /** @param isOwn Whether it happened to the player whose body the camera is in, who must still see. */
  show(event: Readonly<MatchEvent>, view: MatchView, isOwn: boolean): void {
    const { sprays } = this.#stage;
    const marks = this.#marks;
    const { position } = event;
    switch (event.type) {
      case 'impact':
        if (!isOwn) this.#impact(event, view);
        return;
      case 'hit':
        if (isOwn) return;
        sprays.burst('hotSparks', position, Math.min(30, event.amount / 2), UP);
        if (event.cause === 'beam') marks.add('flash', position, 3, FROST);
        return;
      case 'freeze':
        return this.#freeze(position, view, isOwn);
      case 'thaw':
        this.#splinters.shatter(position, 26);
        sprays.burst('mist', this.#above(position, 0.8), 10);
        sprays.burst(event.other >= 0 ? 'hotSparks' : 'iceSparks', this.#point, 40);
        marks.add('ring', position, 5, event.other >= 0 ? FIRE : RIME);
        return;
      case 'spawn':
        return this.#arrive(position, GOLD, isOwn);
      case 'depart':
      case 'teleport':
        return this.#arrive(position, AURORA, isOwn);
      case 'launch':
        marks.add('ring', view.player(event.player)?.position ?? position, 4, FROST);
        return sprays.burst('iceMotes', position, 30);
      case 'pickup': {
        const tint = ITEM_TINTS[event.item];
        const motes = tint === FROST ? 'iceMotes' : tint === SURGE ? 'surgeMotes' : 'hotMotes';
        marks.add('light', this.#above(position, 0.6), 4, tint);
        if (!isOwn) marks.add('flash', this.#point, 1.8, tint);
        return sprays.burst(motes, position, 20);
      }
      case 'land':
        if (event.amount > HARD_LANDING) sprays.burst('mist', position, 5);
        return;
      case 'dive':
        sprays.burst('iceSparks', position, 30);
        return marks.add('ring', position, 3, RIME);
      default:
    }
  }

  #above(point: ReadonlyVec3, metres: number): ReadonlyVec3 {
    return vec3.scaleAndAdd(this.#point, point, UP, metres);
  }

  #impact(
    { position, direction, player, cause, isPowered }: Readonly<MatchEvent>,
    view: MatchView,
  ): void {
    const { sprays } = this.#stage;
    const marks = this.#marks;
    const tint = shotTint(isPowered);
    const size = cause === 'beam' ? 1.6 : 1;
    const within = vec3.scaleAndAdd(this.#point, position, direction, -PROBE / 2);
    // A shot into the sky has only flown off.
    if (view.arena.world.fixedTracer.contentsAt(within) & Contents.sky) return;
    const off = vec3.scaleAndAdd(this.#point, position, direction, 0.12);
    marks.add('flash', off, 1.7 * size, tint);
    sprays.burst('iceSparks', off, 16 * size, direction);
    sprays.burst('mist', off, 3 * size, direction);
    marks.add('light', vec3.scaleAndAdd(off, position, direction, 0.5), 4.5 * size, tint);
    if (player >= 0) return;
    marks.add('ring', position, 2.2 * size, tint, direction);
    this.#frost(position, vec3.negate(this.#way, direction), 0.85 * size, view);
  }

  /** Leaves a snowflake on what lies that way, unless that can move. */
  #frost(near: ReadonlyVec3, way: ReadonlyVec3, size: number, { arena }: MatchView): void {
    const trace = this.#trace;
    const from = vec3.scaleAndAdd(this.#point, near, way, -PROBE / 2);
    if (arena.world.fixedTracer.raycast(trace, from, way, PROBE))
      this.#stage.flakes.add(trace.position, trace.normal, size);
  }

  #freeze(foot: ReadonlyVec3, view: MatchView, isOwn: boolean): void {
    const { sprays } = this.#stage;
    const marks = this.#marks;
    this.#frost(foot, DOWN, 3.4, view);
    marks.add('ring', foot, 7, FROST);
    sprays.burst('mist', foot, 14);
    const chest = this.#above(foot, 1);
    marks.add('light', chest, 6, FROST);
    if (!isOwn) marks.add('flash', chest, 4.5, FROST);
    sprays.burst('iceSparks', chest, 60);
  }

  #arrive(foot: ReadonlyVec3, tint: Tint, isOwn: boolean): void {
    const marks = this.#marks;
    marks.add('ring', foot, 4, tint);
    marks.add('light', this.#above(foot, 1), 6, tint);
    if (!isOwn) marks.add('column', foot, 1.7, tint);
    this.#stage.sprays.burst(tint === GOLD ? 'hotMotes' : 'iceMotes', foot, 45);
  }
}
