import {
  boxGeometry,
  createCamera,
  createDirectionalLight,
  createMesh,
  createMirror,
  createNode,
  createPhongMaterial,
  createPointLight,
  createPortal,
  createPostProcess,
  createShadowMap,
  createShadowVolumes,
  createUnlitMaterial,
  setAmbientCube,
} from '../src/index.js';
import { scenes, square } from './support/stage.js';

/** Lit, fogged and partly clear things on the +Z side of `parent`. */
function furnish(parent) {
  const box = { geometry: boxGeometry(), material: createPhongMaterial() };
  createMesh(parent, { ...box, color: '#f00', position: [-0.8, 0, 2] }).setEuler(0.4, 0.5, 0);
  createMesh(parent, { ...box, color: [0, 1, 0, 0.5], position: [0.4, 0.5, 1.5], scale: 0.6 });
  createMesh(parent, { ...box, color: '#888', position: [0, -1.5, 2.5], scale: [9, 0.1, 5] });
  const lamp = createPointLight(parent, { position: [0, 1, 0.5], intensity: 6, range: 9 });
  createShadowMap(lamp, { size: 128 });
}

export const draw = scenes({
  /** `argument` is how the things come to be seen, then how the camera differs from a plain one. */
  sameView(stage, argument) {
    const [through, lens] = argument.split('-');
    const { scene } = stage;
    scene.background = '#006';
    scene.fog = { color: '#fff', near: 3, far: 20 };
    const eye = lens === 'close' ? [0.02, 0.01, 0.03] : [0.5, 0.4, 1];
    const camera = createCamera(scene, { position: eye, lookAt: [0, 0, -2], exposure: 1.5 });
    if (lens === 'flat') Object.assign(camera, { projection: 'orthographic', height: 3, far: 30 });
    if (lens === 'post') camera.post = createPostProcess({ dither: false });
    if (lens === 'inset') camera.viewport = [0.25, 0.125, 0.5, 0.75];
    stage.cameras = [camera];

    const size = [20, 20];
    if (through === 'reflected') return furnish(createNode(scene, { scale: [1, 1, -1] }));
    if (through === 'turned') return furnish(createNode(scene).setEuler(0, Math.PI, 0));
    const place = createNode(scene);
    if (through === 'mirror') {
      furnish(place);
      createMirror(scene, { size });
    } else {
      furnish(place.setPosition(50, 9, 0).setEuler(0.3, 1, 0.2));
      createPortal(scene, { size, targets: [place] });
    }
    const blocker = { geometry: square(9), material: createUnlitMaterial({ side: 'both' }) };
    createMesh(place, { ...blocker, position: [0, 0, -0.02] });
  },

  /** A floating box over a floor. `argument` is how they come to be seen, then the kind of shadow. */
  shadowed(stage, argument) {
    const [through, kind] = argument.split('-');
    const { scene } = stage;
    scene.ambient = { sky: [0.1, 0.1, 0.1] };
    stage.cameras = [createCamera(scene, { position: [0.3, 1.5, 1], lookAt: [0, -1, -2] })];
    const place = createNode(scene);
    const size = [20, 20];
    if (through === 'reflected') place.setScale(1, 1, -1);
    if (through === 'turned') place.setEuler(0, Math.PI, 0);
    if (through === 'mirror') createMirror(scene, { size });
    if (through === 'portal')
      createPortal(scene, { size, targets: [place.setPosition(50, 9, 0).setEuler(0, 1, 0)] });
    const box = { geometry: boxGeometry(), material: createPhongMaterial({ specular: '#000' }) };
    createMesh(place, { ...box, color: '#f00', position: [-0.6, 0, 4.5] }).setEuler(0.4, 0.5, 0);
    createMesh(place, { ...box, position: [0, -1.5, 4], scale: [9, 0.1, 7] });
    // Its shadow crosses the plane at which the view is clipped.
    createMesh(place, { ...box, color: '#0f0', position: [0.8, 0.4, 1.6], scale: 0.8 });
    const lookAt = place.getWorldPosition([]);
    const sun = createDirectionalLight(place, { position: [-0.3, 1, 0.4], lookAt });
    if (kind === 'map') createShadowMap(sun, { size: 512, distance: 15 });
    if (kind === 'volumes') createShadowVolumes(sun);
  },

  /** A mirror that halves the light fills the left; behind the camera is another. */
  corridor({ scene }, maxDepth) {
    const shared = { tint: [0.5, 0.5, 0.5], color: '#fff', maxDepth };
    createMirror(scene, { ...shared, size: [1, 2], position: [-0.5, 0, 0] });
    createMirror(scene, { ...shared, size: [9, 9], position: [0, 0, 6] }).setEuler(0, Math.PI, 0);
  },

  overlapping({ scene }) {
    ['#f00', '#0f0', '#00f'].forEach((color, i) => {
      const exit = createNode(scene, { position: [100 * (i + 1), 0, 0] });
      const material = createUnlitMaterial({ color, side: 'both' });
      createMesh(exit, { geometry: square(9), material, position: [0, 0, 1] });
      createPortal(scene, { size: [0.8, 1], position: [(i - 1) * 0.6, 0, i], targets: [exit] });
    });
  },

  cubes({ scene }) {
    scene.ambient = { sky: [0, 0, 0.5] };
    createDirectionalLight(scene, { color: [0, 0.25, 0] });
    const panel = { geometry: square(0.5), material: createPhongMaterial({ specular: [0, 0, 0] }) };
    const cube = Array(18).fill(0).with(12, 0.5).with(0, 1);
    const at = (x) => createMesh(scene, { ...panel, position: [x, 0, 0] });
    const gone = at(0);
    setAmbientCube(gone, cube);
    gone.dispose();
    at(-0.75);
    for (let i = 0; i < 600; i++) createNode(scene);
    setAmbientCube(at(-0.25), cube);
    setAmbientCube(at(0.25).setEuler(0, Math.PI / 4, 0), cube);
    for (let i = 0; i < 600; i++) createNode(scene);
    at(0.75);
  },
});
