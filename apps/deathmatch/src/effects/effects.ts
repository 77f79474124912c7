import { RULES, type MatchEvent, type MatchView } from '@zfx/deathmatch-rules';
import { createNode } from '@zfx/renderer';
import { createModel } from '@zfx/renderer/model';
import { Bursts } from './bursts.js';
import { CameraRig } from './camera-rig.js';
import { Crowd } from './crowd.js';
import { Hands } from './hands.js';
import { Marks } from './marks.js';
import { saturate } from './maths.js';
import { Pickups } from './pickups.js';
import { BUDGETS, type Budget } from './quality.js';
import { Scenery } from './scenery.js';
import { Shots } from './shots.js';
import { Snow } from './snow.js';
import { Splinters } from './splinters.js';
import { Stage } from './stage.js';
import type { EffectQuality, Effects, EffectsOptions } from './types.js';

/** What is placed by the level's entities, which come with the first view. */
interface Furniture {
  readonly pickups: Pickups;
  readonly scenery: Scenery;
  readonly snow: Snow;
}

class LevelEffects implements Effects {
  quality: EffectQuality = 'high';
  motion = 1;
  readonly #stage: Stage;
  readonly #rig: CameraRig;
  readonly #crowd: Crowd;
  readonly #hands: Hands;
  readonly #marks: Marks;
  readonly #splinters: Splinters;
  readonly #shots: Shots;
  readonly #bursts: Bursts;
  #furniture: Furniture | undefined;
  #budget: Budget | undefined;

  constructor(options: EffectsOptions) {
    const stage = (this.#stage = new Stage(options));
    this.#rig = new CameraRig(stage, options.camera);
    this.#crowd = new Crowd(stage);
    this.#hands = new Hands(stage, options.camera);
    this.#marks = new Marks(stage);
    this.#splinters = new Splinters(stage);
    this.#shots = new Shots(stage, this.#marks, this.#crowd, this.#hands);
    this.#bursts = new Bursts(stage, this.#marks, this.#splinters);

    // Never seen: they are here so that `renderer.prepare` compiles what pickups and props need.
    const samples = createNode(stage.node, { name: 'samples', visible: false });
    stage.show(createModel(samples, stage.models.ember), true);
    createModel(samples, stage.models.crystal);
  }

  update(view: MatchView, seconds: number): void {
    const stage = this.#stage;
    const rig = this.#rig;
    const furniture = (this.#furniture ??= this.#furnish(view));
    if (this.#budget !== BUDGETS[this.quality]) this.#spend(BUDGETS[this.quality], furniture);
    stage.seconds = seconds;
    stage.time += seconds;
    rig.motion = this.motion;
    rig.update(view);
    const holder = view.player(rig.inside);
    const recharge = (view.self.beamReadyAt - view.tick) / RULES.tickRate / RULES.beam.interval;
    const isCharging = holder !== undefined && holder.isSelf && holder.weapon === 'beam';
    this.#hands.update(holder, rig, isCharging ? saturate(1 - recharge) : 1);
    this.#crowd.update(view, rig.inside);
    this.#shots.update(view, rig.inside);
    furniture.pickups.update();
    furniture.scenery.update();
    this.#marks.update();
    this.#splinters.update();
    stage.flakes.update();
    stage.painter.finish();
    stage.lamps.finish();
  }

  onEvent(event: Readonly<MatchEvent>, view: MatchView): void {
    const { type, player } = event;
    const rig = this.#rig;
    const isOwn = player >= 0 && player === view.eyeOf;
    if (type === 'fire') return this.#shots.fire(event, rig.inside);
    if (type === 'hit') this.#crowd.stokerOf(player)?.driver.flinch();
    if (isOwn && type === 'hit') rig.jolt(event.amount, event.direction);
    if (isOwn && type === 'land') rig.land(event.amount);
    if (isOwn && type === 'teleport') this.#hands.reset();
    if (event.hasPosition) this.#bursts.show(event, view, isOwn);
  }

  dispose(): void {
    this.#hands.dispose();
    this.#stage.node.dispose();
  }

  #furnish({ arena }: MatchView): Furniture {
    const stage = this.#stage;
    return {
      pickups: new Pickups(stage, this.#marks, arena),
      scenery: new Scenery(stage, arena),
      snow: new Snow(stage.node, arena),
    };
  }

  #spend(budget: Budget, { snow }: Furniture): void {
    this.#budget = budget;
    this.#stage.sprays.share = snow.share = budget.particles;
    this.#stage.lamps.limit = budget.lights;
    this.#crowd.casters = budget.casters;
  }
}

export function createEffects(options: EffectsOptions): Effects {
  return new LevelEffects(options);
}
