import type { MatchView } from '@zfx/deathmatch-rules';
import { meshLevel, type Level, type LevelDocument, type LevelTexture } from '@zfx/level';
import {
  createLevelLights,
  createLevelView,
  createWorldView,
  levelExposure,
} from '@zfx/level-view';
import type { LevelLights, LevelView, ViewedLevel, WorldView } from '@zfx/level-view';
import { createCamera, createScene, neutralToneMapping } from '@zfx/renderer';
import type { Camera, Renderer, Scene } from '@zfx/renderer';
import { CASTERS, createEffects, type EffectModels, type Effects } from '../effects/index.js';
import type { Look } from './quality.js';

const NIGHT = '#070d1a';

/** A level to play. Only a document needs `textures`. */
export interface PlayedLevel {
  readonly level: Level | LevelDocument;
  readonly textures?: ReadonlyMap<string, LevelTexture> | undefined;
}

/** One level's scene, with all that moves in it. */
export class Picture {
  readonly camera: Camera;
  readonly effects: Effects;
  readonly #scene: Scene;
  readonly #shown: Level | ViewedLevel;
  readonly #levelView: LevelView;
  readonly #lights: LevelLights | undefined;
  #worldView: WorldView | undefined;
  #look: Look | undefined;

  constructor(renderer: Renderer, models: EffectModels, { level, textures }: PlayedLevel) {
    const scene = (this.#scene = createScene(renderer, { background: NIGHT }));
    try {
      const camera = (this.camera = createCamera(scene, { toneMapping: neutralToneMapping }));
      if ('models' in level) {
        // As an exposure, this would make players and bolts glare in an old game's dark level.
        const brightness = levelExposure(level);
        const levelView = createLevelView(scene, level, { brightness });
        // The curve's toe would blacken such a level's shade.
        if (brightness > 1) camera.toneMapping = undefined;
        this.#levelView = levelView;
        this.#shown = level;
        this.#lights = createLevelLights(levelView, { shadows: { sees: CASTERS } });
        this.effects = createEffects({ scene, camera, models, levelView });
      } else {
        this.#levelView = createLevelView(scene, (this.#shown = meshed(level, textures)));
        this.effects = createEffects({ scene, camera, models });
      }
    } catch (error) {
      scene.dispose();
      throw error;
    }
  }

  setLook(look: Look): void {
    if (look === this.#look) return;
    this.#look = look;
    this.effects.quality = look.quality;
    if (!this.#lights) return;
    this.#lights.node.setStyle({ visible: look.lights });
    this.#lights.shadowLimit = look.shadows;
  }

  /** Always give it the same view. */
  update(view: MatchView, seconds: number): void {
    this.#worldView ??= createWorldView(this.#levelView, this.#shown, view.arena.world);
    this.#worldView.update(view.worldAlpha);
    this.effects.update(view, seconds);
    this.#scene.update(seconds);
  }

  dispose(): void {
    this.effects.dispose();
    this.#levelView.dispose();
    this.#scene.dispose();
  }
}

function meshed(document: LevelDocument, given: PlayedLevel['textures']): ViewedLevel {
  const textures = given ?? new Map<string, LevelTexture>();
  const textureSize = (name: string): LevelTexture | undefined => textures.get(name);
  return { mesh: meshLevel(document, { textureSize, splitEntities: true }), textures };
}
