import * as THREE from 'three';

const SKY = '#bcd9ee';
/** The terrace's top, and the rise of a stair. */
const TERRACE = 1.6;
const RISE = 0.2;

/** A plain three.js scene. `solids` is the part of it that is walked on. */
export function createIsland(): { scene: THREE.Scene; solids: THREE.Group } {
  const solids = new THREE.Group();
  function add(
    geometry: THREE.BufferGeometry,
    color: string,
    ...at: THREE.Vector3Tuple
  ): THREE.Mesh {
    const mesh = new THREE.Mesh(
      geometry,
      new THREE.MeshLambertMaterial({ color, flatShading: true }),
    );
    mesh.position.set(...at);
    mesh.castShadow = mesh.receiveShadow = true;
    solids.add(mesh);
    return mesh;
  }

  add(hills(), '#7fb05a', 0, 0, 0).castShadow = false;
  add(new THREE.BoxGeometry(12, TERRACE, 10), '#e2d3b4', 0, TERRACE / 2, -7);
  for (let i = 1; i * RISE < TERRACE; i++) {
    add(new THREE.BoxGeometry(5, i * RISE, 0.4), '#d6c39e', 0, (i * RISE) / 2, 1 - i * 0.4);
  }
  add(new THREE.BoxGeometry(12, 4, 0.6), '#d9805c', 0, TERRACE + 2, -11.7);
  add(new THREE.BoxGeometry(12.6, 0.5, 5.4), '#e2d3b4', 0, TERRACE + 4.25, -9.6);
  for (const x of [-5.2, -2, 2, 5.2]) {
    add(new THREE.CylinderGeometry(0.35, 0.42, 4, 12), '#f4ecd8', x, TERRACE + 2, -7.6);
  }
  add(new THREE.TorusKnotGeometry(0.6, 0.2, 64, 8), '#f0b030', 3.6, TERRACE + 1.1, -4.2);
  add(new THREE.BoxGeometry(7, 0.2, 2.4), '#a9794d', -9.2, 0.7, -4).rotateZ(0.24);
  // A pipe that is entered crouching.
  add(new THREE.TorusGeometry(1.7, 0.3, 8, 14), '#4f9bc4', 5.5, 0, 2).scale.z = 4;
  for (let i = 0; i < 4; i++) {
    const height = 0.5 * (i + 1);
    add(
      new THREE.BoxGeometry(1.3, height, 1.3),
      '#c9553f',
      -4.6 - i * 1.1,
      height / 2,
      4 - i * 1.5,
    ).rotateY(i);
  }
  for (let i = 0; i < 40; i++) {
    const [x, z] = [Math.sin, Math.cos].map((wave) => wave(i * 2.4) * (17 + i * 0.45));
    add(new THREE.CylinderGeometry(0.2, 0.3, 3, 6), '#75513a', x, groundAt(x, z) + 1, z);
    add(new THREE.ConeGeometry(1.6, 4.5, 7), '#3f7d4c', x, groundAt(x, z) + 4.6, z);
  }

  const sun = new THREE.DirectionalLight('#fff0d8', 2.2);
  sun.position.set(-18, 26, 20);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = 0.06;
  Object.assign(sun.shadow.camera, { left: -36, right: 36, top: 36, bottom: -36, far: 90 });
  const sea = new THREE.Mesh(
    new THREE.CircleGeometry(400).rotateX(-Math.PI / 2).translate(0, -1.5, 0),
    new THREE.MeshBasicMaterial({ color: '#4a9cc8' }),
  );
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(SKY);
  scene.fog = new THREE.Fog(SKY, 30, 160);
  scene.add(solids, sea, sun, new THREE.HemisphereLight('#d6e8ff', '#8a8468', 1.3));
  return { scene, solids };
}

/** Level in the middle, then rolling, then down into the sea. */
function groundAt(x: number, z: number): number {
  const radius = Math.hypot(x, z);
  const roll = 1.6 + 1.6 * Math.sin(x / 5) * Math.cos(z / 6);
  return THREE.MathUtils.smoothstep(radius, 15, 24) * roll - Math.max(0, radius - 35) / 1.5;
}

function hills(): THREE.BufferGeometry {
  const geometry = new THREE.PlaneGeometry(96, 96, 48, 48).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    position.setY(i, groundAt(position.getX(i), position.getZ(i)));
  }
  return geometry;
}
