import type { Audio } from '@zfx/audio';
import {
  boxGeometry,
  coneGeometry,
  createMesh,
  createNode,
  createPointLight,
  createText,
  createUnlitMaterial,
  sphereGeometry,
  type Scene,
} from '@zfx/renderer';
import type { Bvh } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import { BOILER, CHIMES, DRIP, DRONE } from './synth.js';

/** Radians a second. */
const DRONE_TURN = 1.3;
const HORN_TURN = 0.7;

/** Starts four sources. @returns The function that moves them. */
export function placeSources(scene: Scene, audio: Audio, walls: Bvh): (time: number) => void {
  const near = { bus: 'ambience', maxDistance: 30 };
  const boiler = audio.play(audio.createSound(BOILER), {
    ...near,
    loop: true,
    position: [9.5, 1, 3],
  });
  const drone = audio.play(audio.createSound(DRONE), {
    ...near,
    loop: true,
    position: [0, 1.4, 0],
  });
  const horn = audio.play(audio.createSound(CHIMES), {
    ...near,
    loop: true,
    position: [0, 1.2, -5.5],
    cone: { innerAngle: 0.4, outerAngle: 1.2, outerVolume: 0.1 },
  });
  const drip = audio.createSound(DRIP, { ...near, pitchVariation: 0.25, volumeVariation: 0.4 });
  const puddle = { position: [-9, 0.8, 3.8] };
  let nextDrip = 0;

  const glow = createUnlitMaterial();
  const [ball, rod] = [sphereGeometry(0.3), boxGeometry()];
  const bell = createNode(scene, { position: horn.position });
  const mouth = { geometry: coneGeometry(0.55, 1.3), material: glow, color: '#ffd860' };
  createMesh(bell, { ...mouth, position: [0, 0, 0.65] }).setEuler(-Math.PI / 2, 0, 0);

  /** A lamp with a name, and a line to the ears: green if clear, red through a wall. */
  function marker(text: string, color: string, { position }: { position: number[] }): () => void {
    const lamp = createNode(scene);
    createMesh(lamp, { geometry: ball, material: glow, color });
    createPointLight(lamp, { color, range: 6, intensity: 1.2, attenuation: [1, 0, 0] });
    createText(lamp, {
      text,
      size: 13,
      anchor: [0.5, 1.6],
      outline: { width: 2 },
      depthTest: false,
    });
    const line = createMesh(scene, { geometry: rod, material: glow });
    const [middle, ears] = [[0, 0, 0], audio.listener.position];
    return () => {
      vec3.lerp(middle, position, ears, 0.5);
      lamp.setPosition(position[0], position[1], position[2]);
      line.setPosition(middle[0], middle[1], middle[2]).lookAt(position);
      line.setScale(0.07, 0.07, vec3.distance(position, ears));
      line.setColor(walls.lineOfSight(ears, position) ? '#58f090' : '#ff5848');
    };
  }
  const markers = [
    marker('Boiler', '#ff7838', boiler),
    marker('Drone (Doppler)', '#d080ff', drone),
    marker('Horn (cone)', '#ffd860', horn),
    marker('Drips', '#50d8ff', puddle),
  ];

  return (time) => {
    const [sin, cos] = [Math.sin(time * DRONE_TURN), Math.cos(time * DRONE_TURN)];
    vec3.set(drone.position, 10 * cos, 1.4, -5.5 - 3.8 * sin);
    vec3.set(drone.velocity, -10 * sin * DRONE_TURN, 0, -3.8 * cos * DRONE_TURN);
    vec3.set(horn.direction, Math.sin(time * HORN_TURN), 0, Math.cos(time * HORN_TURN));
    bell.setEuler(0, time * HORN_TURN, 0);
    if (time > nextDrip) {
      audio.play(drip, puddle);
      nextDrip = time + 0.3 + Math.random();
    }
    for (const move of markers) move();
  };
}
