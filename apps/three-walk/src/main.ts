import { PerspectiveCamera, WebGLRenderer } from 'three';
import { createIsland } from './island.js';
import { walk } from './walk.js';

const canvas = document.querySelector('canvas')!;
const readout = document.querySelector('output')!;

function start(): void {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  // Nothing that casts a shadow moves, so they are drawn once.
  Object.assign(renderer.shadowMap, { enabled: true, autoUpdate: false, needsUpdate: true });
  const camera = new PerspectiveCamera(65, 1, 0.1, 400);
  const { scene, solids } = createIsland();
  const advance = walk(camera, solids, canvas);

  function resize(): void {
    renderer.setDrawingBufferSize(innerWidth, innerHeight, devicePixelRatio);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  }
  addEventListener('resize', resize);
  resize();

  let last: number | undefined;
  renderer.setAnimationLoop((now) => {
    const { position, crouched } = advance((now - (last ?? now)) / 1000);
    last = now;
    renderer.render(scene, camera);
    const place = Array.from(position, (metres) => metres.toFixed(1)).join(', ');
    readout.value = `${crouched ? 'Crouching' : 'Standing'} at ${place}`;
    document.body.dataset.state = 'ready';
  });
}

try {
  start();
} catch (error) {
  readout.value = `It could not start: ${(error as Error).message}`;
  document.body.dataset.state = 'error';
}
