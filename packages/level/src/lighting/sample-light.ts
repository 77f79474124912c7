import type { LevelLighting, LevelProbes } from '../level.js';
import type { LevelTracer } from '../queries/tracer.js';

type Numbers = { [index: number]: number };
type Point = ArrayLike<number>;
/** A level's tracer is one. */
type Walls = Pick<LevelTracer, 'lineOfSight'>;

const CUBE = 18;
const PROBE_BYTES = 19;
/** Probes to search on each side of a cell whose own eight are all in walls. */
const SEARCH = 2;
/** Lets a probe count at the far side of its cell, where the nearer ones may be in walls. */
const LEAST_WEIGHT = 1e-6;

const LINEAR = /* @__PURE__ */ Float32Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);
const cube = /* @__PURE__ */ new Float32Array(CUBE);
const sums = /* @__PURE__ */ new Float64Array(CUBE + 1);
const place = /* @__PURE__ */ new Float64Array(3);
const thing = /* @__PURE__ */ new Float64Array(3);
const probe = /* @__PURE__ */ new Float64Array(3);

/**
 * The baked light on a moving thing, as linear RGB for surfaces that face +X, -X, +Y, -Y, +Z and
 * -Z. It is 1 all round in a level with no probes, and far from any. It allocates nothing.
 * @param out Receives 18 numbers.
 * @param position Metres. Use the thing's middle, as its feet may be in the floor.
 * @param walls Leaves out the probes that these hide. Without it, light can come through a thin wall.
 * @returns `out`
 */
export function sampleLightCube<Out extends Numbers>(
  out: Out,
  light: LevelLighting | undefined,
  position: Point,
  walls?: Walls,
): Out {
  sums.fill(0);
  const probes = light?.probes;
  if (probes) {
    for (let axis = 0; axis < 3; axis++) {
      thing[axis] = position[axis];
      const along = (position[axis] - probes.origin[axis]) / probes.spacing[axis];
      place[axis] = Math.max(0, Math.min(probes.counts[axis] - 1, along));
    }
    if (walls) addProbes(probes, 0, walls);
    // From inside a wall nothing is seen, so the wider search would be in vain.
    if (sums[CUBE] === 0 && walls?.lineOfSight(thing, thing)) addProbes(probes, SEARCH, walls);
    if (sums[CUBE] === 0) addProbes(probes, 0);
    if (sums[CUBE] === 0) addProbes(probes, SEARCH);
  }
  const weight = sums[CUBE];
  const into: Numbers = out;
  for (let i = 0; i < CUBE; i++)
    into[i] = light && weight > 0 ? (sums[i] / weight) * light.range : 1;
  return out;
}

/**
 * The baked light on a surface of a moving thing, as linear RGB.
 * @param normal Without one, the mean of all directions.
 * @param walls As for `sampleLightCube`.
 * @returns `out`
 */
export function sampleLight<Out extends Numbers>(
  out: Out,
  light: LevelLighting | undefined,
  position: Point,
  normal?: Point,
  walls?: Walls,
): Out {
  sampleLightCube(cube, light, position, walls);
  const size = normal ? normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2 : 0;
  const into: Numbers = out;
  for (let channel = 0; channel < 3; channel++) {
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      const at = axis * 6 + channel;
      if (!normal || !(size > 0)) sum += (cube[at] + cube[at + 3]) / 6;
      else sum += (cube[normal[axis] < 0 ? at + 3 : at] * normal[axis] ** 2) / size;
    }
    into[channel] = sum;
  }
  return out;
}

/** Adds the probes around `place` that are not in or behind walls, and `margin` more on each side. */
function addProbes(
  { origin, spacing, counts, data }: LevelProbes,
  margin: number,
  walls?: Walls,
): void {
  const x0 = Math.floor(place[0]) - margin;
  const y0 = Math.floor(place[1]) - margin;
  const z0 = Math.floor(place[2]) - margin;
  const side = 2 + 2 * margin;
  for (let z = Math.max(0, z0); z < Math.min(counts[2], z0 + side); z++) {
    for (let y = Math.max(0, y0); y < Math.min(counts[1], y0 + side); y++) {
      for (let x = Math.max(0, x0); x < Math.min(counts[0], x0 + side); x++) {
        const at = ((z * counts[1] + y) * counts[0] + x) * PROBE_BYTES;
        if (!data[at + CUBE]) continue;
        probe[0] = origin[0] + x * spacing[0];
        probe[1] = origin[1] + y * spacing[1];
        probe[2] = origin[2] + z * spacing[2];
        if (walls && !walls.lineOfSight(thing, probe)) continue;
        const dx = Math.abs(x - place[0]);
        const dy = Math.abs(y - place[1]);
        const dz = Math.abs(z - place[2]);
        const weight =
          margin === 0
            ? (1 - dx) * (1 - dy) * (1 - dz) + LEAST_WEIGHT
            : 1 / (dx * dx + dy * dy + dz * dz) ** 2;
        for (let i = 0; i < CUBE; i++) sums[i] += LINEAR[data[at + i]] * weight;
        sums[CUBE] += weight;
      }
    }
  }
}
