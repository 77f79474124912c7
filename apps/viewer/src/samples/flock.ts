import { createFlock, steering, type FlockTuning } from '@zfx/ai';
import {
  createCamera,
  createDirectionalLight,
  createMesh,
  createPhongMaterial,
  createScene,
  cylinderGeometry,
  planeGeometry,
  polygonGeometry,
  type Mesh,
  type Renderer,
} from '@zfx/renderer';
import { quat, vec3, type ReadonlyVec3 } from '@zfx/zfx3d';

const TICK = 1 / 60;
const BIRDS = 2000;
const ROOST = [0, 17, 0];
const ROOST_RADIUS = 15;
/** x, z and height. */
const STACKS = [
  [-13, -4, 21],
  [14, -9, 25],
  [-34, -30, 13],
  [40, -45, 16],
];
const SLIDERS = [
  ['separation', 8],
  ['alignment', 30],
  ['cohesion', 12],
  ['radius', 4],
] as const;

/** Flock: 2,000 birds keep apart, fly alike and stay together, round sea stacks and a hawk. */
export default function sample(
  renderer: Renderer,
  { panel }: { panel: HTMLElement },
): (seconds: number) => void {
  const scene = createScene(renderer, {
    background: '#f6c9a0',
    ambient: { sky: '#b8b4e0', ground: '#584860', intensity: 0.55 },
    fog: { color: '#f6c9a0', near: 42, far: 210 },
  });
  createDirectionalLight(scene, { position: [-4, 2, 1], color: '#ffd8a8', intensity: 1.1 });
  const camera = createCamera(scene, { position: [0, 10, 54], lookAt: [0, 17, 0], fov: 0.8 });
  const material = createPhongMaterial({ specular: '#000', side: 'both' });
  createMesh(scene, { geometry: planeGeometry(900), material, color: '#3d7892' });
  const stack = cylinderGeometry(3.2, 1, { segments: 7, topRadius: 1.5 });
  for (const [x, z, height] of STACKS) {
    const place = { position: [x, height / 2, z], scale: [1, height, 1] };
    createMesh(scene, { geometry: stack, material, color: '#a07868', ...place });
  }
  const geometry = polygonGeometry({
    positions: [0, 0, -0.3, 0, -0.05, 0.2, -0.36, 0.13, 0.16, 0.36, 0.13, 0.16],
    faces: [
      [0, 2, 1],
      [0, 1, 3],
    ],
    creaseAngle: 0,
  });

  const weights = { separation: 1.6, alignment: 14, cohesion: 7, radius: 2.2 };
  const flock = createFlock({
    capacity: BIRDS,
    minSpeed: 5,
    maxSpeed: 9,
    maxAcceleration: 40,
    ...weights,
  });
  const birds = Array.from({ length: BIRDS }, (_, i) => {
    // They start as a wheeling ring.
    const [angle, out, up] = [i * 2.4, 6 + ((i * 0.618) % 1) * 11, (i / BIRDS) * 8];
    const [x, z] = [Math.cos(angle), Math.sin(angle)];
    flock.add([x * out, 13 + up + x * 4, z * out], [-z * 7, 0, x * 7]);
    return createMesh(scene, { geometry, material, color: '#2c2840' });
  });
  const hawk = { position: [-24, 26, 10], velocity: [8, 0, 0], maxSpeed: 11 };
  const hawkMesh = createMesh(scene, {
    geometry,
    material,
    color: '#f03818',
    scale: [4.5, 4.5, 4.5],
  });
  const rock = { position: [0, 0, 0], velocity: [0, 0, 0] };
  const [change, facing] = [vec3.create(), quat.create()];
  let [ticks, milliseconds] = [0, 0];

  function tick(): void {
    const quarry = flock.agent((Math.floor(ticks / 240) * 397) % BIRDS);
    vec3.scaleAndAdd(
      hawk.velocity,
      hawk.velocity,
      steering.pursue(change, hawk, quarry),
      1.2 * TICK,
    );
    vec3.scaleAndAdd(hawk.position, hawk.position, hawk.velocity, TICK);
    for (let i = 0; i < BIRDS; i++) {
      const bird = flock.agent(i);
      const stray = vec3.distance(bird.position, ROOST) - ROOST_RADIUS;
      const low = 7 - bird.position[1];
      if (stray > 0 || low > 0)
        flock.steer(i, steering.seek(change, bird, ROOST), Math.max(stray * 0.1, low));
      flock.steer(i, steering.flee(change, bird, hawk.position, 5.5), 4);
      for (let k = 0; k < 2; k++) {
        vec3.set(
          rock.position,
          STACKS[k][0],
          Math.min(bird.position[1], STACKS[k][2]),
          STACKS[k][1],
        );
        flock.steer(i, steering.avoid(change, bird, rock, 4, 0.8), 6);
      }
    }
    flock.step(TICK);
  }

  function pose(mesh: Mesh, position: ReadonlyVec3, velocity: ReadonlyVec3): void {
    mesh.setPosition(position[0], position[1], position[2]);
    mesh.setRotation(quat.lookRotation(facing, velocity));
  }

  const readOut = addControls(panel, flock.tuning);
  return (seconds) => {
    scene.update(seconds);
    for (; ticks * TICK < scene.time; ticks++) {
      const start = performance.now();
      tick();
      milliseconds += (performance.now() - start - milliseconds) * 0.05;
      if (ticks % 30 === 29) readOut.value = `${milliseconds.toFixed(1)} ms a step`;
    }
    for (let i = 0; i < BIRDS; i++) {
      const { position, velocity } = flock.agent(i);
      pose(birds[i], position, velocity);
    }
    pose(hawkMesh, hawk.position, hawk.velocity);
    renderer.render(camera);
  };
}

function addControls(panel: HTMLElement, tuning: FlockTuning): HTMLOutputElement {
  const row = Object.assign(document.createElement('div'), { className: 'row' });
  for (const [name, max] of SLIDERS) {
    const range = {
      type: 'range',
      min: name === 'radius' ? '0.5' : '0',
      max: `${max}`,
      step: '0.1',
    };
    const slider = Object.assign(document.createElement('input'), range);
    slider.valueAsNumber = tuning[name];
    slider.oninput = () => (tuning[name] = slider.valueAsNumber);
    row.appendChild(document.createElement('label')).append(name, slider);
  }
  panel.append(row);
  return row.appendChild(document.createElement('output'));
}
