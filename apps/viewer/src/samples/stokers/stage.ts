import type { ModelName } from '@zfx/deathmatch-content/models';
import {
  createDirectionalLight,
  createMesh,
  createPointLight,
  createScene,
  createShadowVolumes,
  createStandardMaterial,
  cylinderGeometry,
  type Renderer,
  type Scene,
} from '@zfx/renderer';
import { createModel, type Model, type ModelAsset } from '@zfx/renderer/model';

const PICKUPS = ['ember', 'ember-large', 'overdrive', 'plate', 'cell'] as const;

/** A round floor with braziers, crystals and the pickups, lit warm from the left and cold from the right. */
export function createStage(
  renderer: Renderer,
  assets: Record<ModelName, ModelAsset>,
): { scene: Scene; pickups: Model[] } {
  const scene = createScene(renderer, {
    background: '#0b1226',
    ambient: { sky: '#7f9ce0', ground: '#4a3c48', intensity: 0.5 },
  });
  const material = createStandardMaterial({ roughness: 0.55 });
  const geometry = cylinderGeometry(1, 1, { segments: 48 });
  const discs = [
    [4.9, '#4a5878'],
    [3.06, '#c8963c'],
    [3, '#66728e'],
  ] as const;
  discs.forEach(([radius, color], i) => {
    createMesh(scene, {
      geometry,
      material,
      color,
      castShadow: false,
      position: [0, i * 0.004 - 0.108, 0],
      scale: [radius, 0.2, radius],
    });
  });

  createDirectionalLight(scene, { position: [4, 3, -3], color: '#80c4ff', intensity: 0.9 });
  const key = createPointLight(scene, {
    position: [-3.5, 5, 6],
    color: '#ffd0a0',
    intensity: 62,
    range: 30,
  });
  createShadowVolumes(key, { strength: 0.35 });
  const brazier = createModel(scene, assets.brazier, { position: [-3.5, 0, -0.6] });
  createPointLight(brazier.node('flame'), {
    position: [0, 0.5, 0],
    color: '#ff8a30',
    intensity: 5,
  });
  createModel(scene, assets.crystal, { position: [3.5, 0, -1] });
  createPointLight(scene, { position: [3, 1, 0], color: '#40d0ff', intensity: 2 });

  const pickups = PICKUPS.map((name, i) =>
    createModel(scene, assets[name], { position: [i * 1.25 - 2.5, 2.8, -2.6] }),
  );
  pickups[PICKUPS.indexOf('overdrive')].play('idle');
  return { scene, pickups };
}
