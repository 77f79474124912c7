import { createDevice } from '@zfx/render-device';
import { webgl2 as backend } from '@zfx/render-webgl2';
import {
  boxGeometry,
  createCamera,
  createDirectionalLight,
  createMesh,
  createRenderer,
  createScene,
  createStandardMaterial,
} from '@zfx/renderer';

const canvas = document.querySelector('canvas')!;
const device = await createDevice({ canvas, backends: [backend] });
const renderer = createRenderer(device);
const scene = createScene(renderer);
const camera = createCamera(scene, { position: [0, 1.5, 2.5], lookAt: [0, 0, 0] });
createDirectionalLight(scene, { position: [1, 1, 3] });
const material = createStandardMaterial({ color: '#e03010' });
createMesh(scene, { geometry: boxGeometry(), material });
await renderer.prepare(camera);

requestAnimationFrame(function frame() {
  renderer.render(camera);
  Object.assign(document.body.dataset, { state: 'ready', backend: device.adapter.backend });
  requestAnimationFrame(frame);
});
