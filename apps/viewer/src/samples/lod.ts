import {
  createBillboardLevel,
  createCamera,
  createDirectionalLight,
  createLod,
  createMesh,
  createProgressiveGeometry,
  createProgressiveMesh,
  createScene,
  createStandardMaterial,
  planeGeometry,
  torusKnotGeometry,
  type Renderer,
} from '@zfx/renderer';
import { createSimplifier } from '@zfx/renderer/simplify';

const TINTS = ['#f2543d', '#f98f3a', '#f7cf4a', '#9bd356', '#3cc5a0', '#3fa3e6'];

/** Levels of detail: 3,000 knots tinted by level, down to billboards, behind one that has any number of triangles. */
export default async function sample(
  renderer: Renderer,
  { panel }: { panel: HTMLElement },
): Promise<(seconds: number) => void> {
  const scene = createScene(renderer, {
    background: '#1c2434',
    ambient: { sky: '#b0c4f0', ground: '#403830', intensity: 0.35 },
    fog: { color: '#1c2434', near: 20, far: 130 },
  });
  const camera = createCamera(scene, { fov: 0.8 });
  createDirectionalLight(scene, { position: [-2, 3, 2.5], intensity: 1.2 });
  const floor = createStandardMaterial({ color: '#2a3346', roughness: 1 });
  createMesh(scene, { geometry: planeGeometry(400), material: floor });

  const geometry = torusKnotGeometry(0.5, 0.14, { segments: 256 });
  const levels = [
    ...(await createSimplifier(geometry)).bake([0.004, 0.01, 0.02, 0.04]),
    createBillboardLevel(geometry, { distance: 32, roughness: 0.4 }),
  ];
  const material = createStandardMaterial({ roughness: 0.4 });
  const knots = Array.from({ length: 3000 }, (_, i) => {
    const position = [((i % 60) - 29.5) * 2.6, 0.85, Math.floor(i / 60) * -2.6];
    return createLod(scene, { levels, material, position });
  });
  const tinted = knots.map(() => -1);

  // Without `triangles`, it would take as many as its size on the screen calls for.
  const progressive = createProgressiveGeometry(geometry);
  const hero = createProgressiveMesh(camera, {
    geometry: progressive,
    material: createStandardMaterial({ color: '#e8ecf4', roughness: 0.5, flatShading: true }),
    position: [0.45, 0, -1.5],
    scale: 0.5,
  });
  panel.innerHTML = `<div class="row">
    <label><input type="checkbox" checked> Sweep</label>
    <label>Detail <input type="range" min="0" max="1" step="any"></label>
    <output></output>
  </div>`;
  const [sweep, slider] = panel.querySelectorAll('input');
  const output = panel.querySelector('output')!;
  slider.oninput = () => (sweep.checked = false);

  return (seconds) => {
    scene.update(seconds);
    if (sweep.checked) slider.valueAsNumber = 0.5 + 0.5 * Math.cos(scene.time * 0.4 + 0.9);
    hero.triangles = progressive.maxTriangles * 0.02 ** (1 - slider.valueAsNumber);
    hero.setEuler(0.3, scene.time * 0.1, 0);
    camera.setPosition(Math.sin(scene.time * 0.1) * 3, 2.9, Math.cos(scene.time * 0.15) * 9 - 5.5);
    camera.setEuler(-0.3, 0.1, 0);
    // A node knows its level once a camera has drawn it, so the tint follows a frame behind.
    knots.forEach((knot, i) => {
      if (knot.level !== tinted[i]) knot.setColor(TINTS[(tinted[i] = knot.level)]);
    });
    renderer.render(camera);
    output.value = `${hero.geometry.indexCount / 3} of ${progressive.maxTriangles} triangles`;
  };
}
