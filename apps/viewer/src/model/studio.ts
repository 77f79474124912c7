import type { OrbitCamera } from '@zfx/movement/cameras';
import { length, mix, smoothstep } from '@zfx/render-device/shader';
import {
  createCamera,
  createDirectionalLight,
  createEnvironment,
  createMesh,
  createNode,
  createPhongMaterial,
  createScene,
  createShadowMap,
  neutralToneMapping,
  planeGeometry,
  studioPanorama,
} from '@zfx/renderer';
import type {
  Camera,
  Material,
  Mesh,
  Renderer,
  Scene,
  SceneNode,
  SunShadowMap,
} from '@zfx/renderer';
import { vec3, type Aabb } from '@zfx/zfx3d';
import { FIELD_OF_VIEW } from './orbit.js';

const BACKDROP = '#414854';
const FLOOR = '#747c8b';
const WALLS = [0.36, 0.36, 0.37];
/** With the key light, this brings a white surface just short of white. */
const SOFT_LIGHT = 0.6;
/** On the side of the panorama's main soft box, so that highlights and shadows agree. */
const KEY_LIGHT = { position: [-0.5, 0.95, 0.55], color: '#fff6ea', intensity: 0.6 };
/** In radii of what stands on it. */
const FLOOR_RADIUS = 2.2;
const FLOOR_GAP = 0.002;
/** As a share of the distance to the target. */
const NEAR = 0.02;

/** A camera, lights that go round with it, and a floor to catch the shadow. */
export class Studio {
  readonly scene: Scene;
  readonly camera: Camera;
  readonly #lights: SceneNode;
  readonly #shadow: SunShadowMap;
  readonly #floor: Mesh;
  readonly #centre = vec3.create();
  #radius = 1;

  constructor(renderer: Renderer) {
    const { software } = renderer.device.adapter;
    const scene = (this.scene = createScene(renderer, { background: BACKDROP }));
    this.camera = createCamera(scene, { fov: FIELD_OF_VIEW, toneMapping: neutralToneMapping });
    this.#lights = createNode(scene);
    createEnvironment(this.#lights, {
      image: studioPanorama({ color: WALLS }),
      size: 128,
      intensity: SOFT_LIGHT,
    });
    const key = createDirectionalLight(this.#lights, KEY_LIGHT);
    this.#shadow = createShadowMap(key, { cascades: 1, size: software ? 1024 : 2048 });
    this.#floor = createMesh(scene, {
      geometry: planeGeometry(2),
      material: createFloorMaterial(),
      castShadow: false,
      order: -128,
    });
  }

  /** Lays the floor under a box, and makes the shadows reach it. */
  fit({ min, max }: Aabb): void {
    const centre = vec3.lerp(this.#centre, min, max, 0.5);
    const radius = (this.#radius = vec3.distance(min, max) / 2 || 1);
    this.#floor.setPosition(centre[0], min[1] - radius * FLOOR_GAP, centre[2]);
    this.#floor.setScale(radius * FLOOR_RADIUS);
  }

  look(orbit: OrbitCamera): void {
    const { position: eye, shown: viewpoint } = orbit.applyTo(this.camera);
    this.camera.near = viewpoint.distance * NEAR;
    this.#lights.setEuler(0, viewpoint.yaw, 0);
    // Shadows fade over the last fifth of their distance.
    this.#shadow.distance = (vec3.distance(eye, this.#centre) + this.#radius * 1.5) / 0.8;
  }
}

/** It melts into the backdrop. It is drawn first and writes no depth, so it never hides the model. */
function createFloorMaterial(): Material {
  return createPhongMaterial({
    label: 'floor',
    color: FLOOR,
    specular: '#000',
    depthWrite: false,
    toneMapped: false,
    uniforms: { backdrop: BACKDROP },
    output: (color, { uniforms, uv }) =>
      mix(color, uniforms.backdrop, smoothstep(0.08, 0.5, length(uv.sub(0.5)))),
  });
}
