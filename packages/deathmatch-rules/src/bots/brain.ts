import { createMind, type Mind } from '@zfx/ai/plans';
import type { Warning } from '@zfx/core';
import type { RayTracer } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import type { Bot, BotSetup, BotView } from '../match/bot-types.js';
import { RULES } from '../rules.js';
import type { PlayerCommand, Weapon } from '../types.js';
import { Awareness } from './awareness.js';
import { Errands } from './errands.js';
import { Gaze } from './gaze.js';
import type { Ground } from './ground.js';
import { Gunnery } from './gunnery.js';
import { Legs } from './legs.js';
import type { BotPlan } from './load-bots.js';
import { Dice, TICK } from './maths.js';

const NAMES =
  'Clinker Bellows Tinder Flue Cinder Poker Grate Sooty Kettle Damper Rivet Gasket Piston Wick Scuttle Tuyere';
/** Seconds for which it keeps looking to where a rival was last seen or heard. */
const GLANCE = 1.2;
/** Metres from where a rival was within which it has found nobody there. */
const SEARCHED = 2;
/** Share of a rescue's reach that it comes in to. */
const WARMING = 0.75;

/** One bot: its plan wishes, and its parts turn the wishes into a player's command. */
export class Brain implements Bot {
  readonly name: string;
  /** @internal */
  readonly awareness: Awareness;
  /** @internal */
  readonly errands: Errands;
  /** @internal */
  readonly legs: Legs;
  /** @internal */
  readonly gaze = new Gaze();
  /** @internal Set before the plan first runs. */
  view!: BotView;
  /** @internal */
  weapon: Weapon = 'bolt';
  /** @internal */
  wantsToFire = false;
  readonly #tracer: Pick<RayTracer, 'lineOfSight'>;
  readonly #gunnery: Gunnery;
  readonly #mind: Mind;
  readonly #point = vec3.create();
  #isAiming = false;
  #wasActive = false;

  /** @internal */
  constructor(
    { arena, skill, seed, index }: BotSetup,
    ground: Ground,
    plan: BotPlan,
    onWarning: ((warning: Warning) => void) | undefined,
  ) {
    const names = NAMES.split(' ');
    const dice = new Dice(seed);
    this.name = names[index % names.length];
    this.#tracer = arena.world.tracer;
    this.awareness = new Awareness(this.#tracer);
    this.errands = new Errands(arena, ground, dice);
    this.legs = new Legs(ground, dice, seed);
    this.#gunnery = new Gunnery(this.#tracer, dice);
    // A plan with no profile for a skill plays it with its plain settings.
    const { profiles } = 'current' in plan ? plan.current : plan;
    const profile = profiles.includes(skill) ? skill : undefined;
    this.#mind = createMind(plan, this, { seed, profile, onWarning });
  }

  /** The present behaviour on one of the plan's tracks. */
  behaviour(track?: string | number): string {
    return this.#mind.behaviour(track);
  }

  think(command: PlayerCommand, view: BotView): void {
    const { awareness, errands, legs, gaze } = this;
    const isActive = view.self.status === 'active' && view.phase !== 'ended';
    if (isActive && !this.#wasActive) this.#comeToLife();
    this.#wasActive = isActive;
    command.fire = false;
    if (!isActive) return;
    this.view = view;
    this.#takeNews(view);
    awareness.update(view);
    errands.update(view, awareness);
    if (awareness.flinches) this.#mind.send('bolt coming');

    gaze.begin(command);
    legs.begin();
    this.#isAiming = this.wantsToFire = false;
    this.#mind.step(TICK);
    if (!this.#isAiming) this.#lookAbout();
    gaze.turn();
    legs.write(command, view.self, gaze);
    command.weapon = this.weapon;
    const mayFire =
      this.wantsToFire && command.yaw === gaze.yaw && this.weapon === view.self.weapon;
    command.fire = mayFire && this.#gunnery.hasShot(gaze, awareness.senses.eye, view);
    if (!legs.isBlocked) return;
    errands.giveUp();
    awareness.loseTrack();
    this.#mind.send('blocked');
  }

  /** @internal */
  aim(wobble: number, lead: number): void {
    const { inView, reaction, senses } = this.awareness;
    if (!inView) return;
    this.#isAiming = true;
    this.#gunnery.aim(this.gaze, senses.eye, this.view, inView, reaction, wobble, lead);
  }

  /** @internal */
  goTo(goal: ReadonlyVec3 | undefined): void {
    if (goal) this.legs.goTo(goal);
  }

  /** @internal */
  patrol(): void {
    const goal = this.errands.patrol(this.view.self.position);
    if (goal) this.legs.goTo(goal);
    else this.legs.wander(this.view.self);
  }

  /** @internal */
  chase(): void {
    const { rival } = this.awareness;
    if (!rival) return;
    this.legs.goTo(rival.position);
    if (vec3.distance(rival.position, this.view.self.position) < SEARCHED)
      this.awareness.loseTrack();
  }

  /** @internal */
  warm(): void {
    const mate = this.errands.frozenMate();
    if (!mate) return;
    const { position, eyeHeight } = this.view.self;
    vec3.copy(this.#point, mate)[1] += eyeHeight;
    const isNear = vec3.distance(mate, position) < WARMING * RULES.thaw.reach;
    if (!isNear || !this.#tracer.lineOfSight(this.awareness.senses.eye, this.#point))
      this.legs.goTo(mate);
  }

  #comeToLife(): void {
    this.awareness.reset();
    this.errands.reset();
    this.legs.reset();
    this.#mind.send('spawn');
  }

  #takeNews({ heard, id }: BotView): void {
    for (let i = 0; i < heard.length; i++) {
      const { type, player, other } = heard[i];
      if (type === 'freeze' && other === id) this.#mind.send('froze a rival');
      if (player !== id) continue;
      if (type === 'hit') this.#mind.send('hit');
      else if (type === 'teleport') this.errands.reset();
      // As when a countdown ends: one can be put elsewhere without having been frozen.
      else if (type === 'spawn') this.#comeToLife();
    }
  }

  #lookAbout(): void {
    const { rival, senses } = this.awareness;
    const { self } = this.view;
    const point = this.#point;
    const ahead = this.legs.ahead(self);
    if (rival && rival.age < GLANCE) vec3.copy(point, rival.position);
    else if (ahead) vec3.copy(point, ahead);
    else vec3.add(point, self.position, self.velocity)[1] = self.position[1];
    point[1] += self.eyeHeight;
    if (vec3.horizontalDistance(point, self.position) > RULES.movement.width / 2)
      this.gaze.lookAt(senses.eye, point);
  }
}
