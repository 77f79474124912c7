import {
  buildModel,
  createStokerDriver,
  ENAMELS,
  findFinish,
  furnaceTint,
  MODEL_NAMES,
  type ModelName,
  type StokerDriver,
} from '@zfx/deathmatch-content/models';
import {
  createBloom,
  createCamera,
  createPostProcess,
  neutralToneMapping,
  type Renderer,
} from '@zfx/renderer';
import { createModel, prepareModel, type Model, type ModelAsset } from '@zfx/renderer/model';
import { add, addChoice, addSlider, addSoundBoard } from './stokers/controls.js';
import { createStage } from './stokers/stage.js';

const STANCES = ['standing', 'crouching', 'jumping', 'falling', 'swimming', 'frozen'];
const HELD = ['nothing', 'thrower-held', 'beam-held'] as const;

interface Stoker {
  model: Model;
  weapon: Model;
  heat: Model['meshes'][number];
  driver: StokerDriver;
  motion: {
    velocity: number[];
    yaw: number;
    pitch: number;
    grounded: boolean;
    crouched: boolean;
    liquidDepth: number;
  };
}

/** Stokers: the deathmatch's characters, weapons, pickups and sounds, all made by code. The controls drive the one in front. */
export default async function sample(
  renderer: Renderer,
  { panel, signal }: { panel: HTMLElement; signal: AbortSignal },
): Promise<(seconds: number) => void> {
  const assets = {} as Record<ModelName, ModelAsset>;
  for (const name of MODEL_NAMES) assets[name] = await prepareModel(renderer, buildModel(name));
  const { scene, pickups } = createStage(renderer, assets);
  const camera = createCamera(scene, {
    position: [0, 1.7, 6.2],
    lookAt: [0, 1, 0],
    fov: 0.72,
    toneMapping: neutralToneMapping,
    post: createPostProcess({ effects: [createBloom({ strength: 0.4 })] }),
  });

  const cast = (enamel: number, x: number, z: number, yaw: number, weapon: ModelName): Stoker => {
    const model = createModel(scene, assets.stoker, { position: [x, 0, z] });
    model.meshes[findFinish(assets.stoker.data, 'enamel')].setColor(ENAMELS[enamel]);
    return {
      model,
      weapon: createModel(model.node('socket'), assets[weapon]),
      heat: model.meshes[findFinish(assets.stoker.data, 'heat')],
      driver: createStokerDriver(model.animator),
      motion: {
        velocity: [0, 0, 0],
        yaw,
        pitch: 0,
        grounded: true,
        crouched: false,
        liquidDepth: 0,
      },
    };
  };
  const stokers = [
    cast(0, 0, 2.3, 2.8, 'thrower'),
    cast(1, -1.9, 0.6, -2.3, 'beam'),
    cast(3, 1.9, 0.6, 2.7, 'thrower'),
  ];
  const [hero, runner, victim] = stokers;
  runner.motion.velocity = [7.4, 0, 6.7];
  victim.driver.frozen = true;
  victim.heat.setColor(furnaceTint([0, 0, 0], 0));
  createModel(victim.model, assets['ice-block']);
  const ice = createModel(hero.model, assets['ice-block']);
  const hands = [HELD[1], HELD[2]].map((name) => {
    const held = createModel(camera, assets[name], {
      scale: 0.5,
      position: [0, 0, -0.3],
      castShadow: false,
    });
    held.meshes[findFinish(assets[name].data, 'enamel')].setColor(ENAMELS[0]);
    held.play('idle');
    return { held, recoil: held.animator.addLayer({ additive: 'first-frame' }) };
  });

  const [moves, acts] = [0, 1].map(() => add(panel, 'div', { className: 'row' }));
  const stance = addChoice(moves, 'Stance', STANCES);
  const speed = addSlider(moves, 'Speed', 0, 10, 0);
  const heading = addSlider(moves, 'Heading', -Math.PI, Math.PI, 0);
  const facing = addSlider(moves, 'Facing', 0, 2 * Math.PI, hero.motion.yaw);
  const pitch = addSlider(moves, 'Aim', -1.5, 1.5, 0);
  const energy = addSlider(moves, 'Energy', 0, 1, 1);
  const holding = addChoice(acts, 'In your hands', HELD);
  add(acts, 'button', { textContent: 'Fire' }).onclick = () => {
    hero.driver.fire();
    hero.weapon.play('fire', { loop: false, time: 0 });
    for (const { recoil } of hands) recoil.play('fire', { loop: false, time: 0 });
    play('shot');
  };
  add(acts, 'button', { textContent: 'Flinch' }).onclick = () => {
    hero.driver.flinch();
    play('hurt');
  };
  const play = addSoundBoard(acts, signal);

  const tint = [0, 0, 0];
  return (seconds) => {
    const { motion, driver } = hero;
    const chosen = STANCES[stance.selectedIndex];
    motion.yaw = facing.valueAsNumber;
    motion.pitch = pitch.valueAsNumber;
    motion.velocity[0] = Math.sin(heading.valueAsNumber - motion.yaw) * speed.valueAsNumber;
    motion.velocity[1] = chosen === 'jumping' ? 8 : chosen === 'falling' ? -10 : 0;
    motion.velocity[2] = -Math.cos(heading.valueAsNumber - motion.yaw) * speed.valueAsNumber;
    motion.crouched = chosen === 'crouching';
    motion.grounded = chosen === 'standing' || motion.crouched;
    motion.liquidDepth = chosen === 'swimming' ? 2 : 0;
    driver.frozen = chosen === 'frozen';
    ice.setStyle({ visible: driver.frozen });
    hero.heat.setColor(furnaceTint(tint, driver.frozen ? 0 : energy.valueAsNumber));
    hands.forEach(({ held }, i) => held.setStyle({ visible: holding.selectedIndex === i + 1 }));

    for (const each of stokers) {
      each.driver.update(each.motion, seconds);
      each.model.setEuler(0, each.motion.yaw, 0);
    }
    if (driver.stepped) play('step-left');
    scene.update(seconds);
    for (const pickup of pickups) pickup.setEuler(0, scene.time * 1.4, 0);
    renderer.render(camera);
  };
}
