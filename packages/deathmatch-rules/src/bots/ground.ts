import type { Navigation, NavLink, PathOptions } from '@zfx/ai/navigation';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import type { Arena, Pickup } from '../arena/types.js';

/** Seconds added to a link on which one is a sitting target, or may run out of breath. */
const EXPOSURE: Partial<Record<NavLink['kind'], number>> = { lift: 1, swim: 2, ladder: 1 };
/** Metres to the side of an item from which it can still be taken. */
const ITEM_REACH = 0.9;
/** Metres above the floor up to which an item is taken in passing. */
const ITEM_HEIGHT = 1.7;

export interface Landmark {
  /** On the mesh. */
  readonly position: ReadonlyVec3;
  readonly pickup: Pickup | undefined;
}

/** What one who has played a level knows of it. The bots of a match share it. */
export interface Ground {
  readonly navigation: Navigation | undefined;
  readonly pathOptions: PathOptions;
  /** Spawn points and pickups, but none from which there is no way back. */
  readonly landmarks: readonly Landmark[];
  readonly positions: readonly ReadonlyVec3[];
}

export function surveyGround(arena: Arena, navigation: Navigation | undefined): Ground {
  const pathOptions: PathOptions = {
    world: arena.world,
    linkCost: ({ kind }) => EXPOSURE[kind] ?? 0,
  };
  const landmarks: Landmark[] = [];
  if (navigation) {
    for (const spawn of arena.spawns) {
      const position = vec3.create();
      if (navigation.nearestPoint(position, spawn.position))
        landmarks.push({ position, pickup: undefined });
    }
    const homes = landmarks.map(({ position }) => position);
    for (const pickup of arena.pickups) {
      const position = vec3.create();
      if (!navigation.nearestPoint(position, pickup.position, ITEM_REACH)) continue;
      if (Math.abs(position[1] - pickup.position[1]) > ITEM_HEIGHT) continue;
      const times = navigation.travelTimes([] as number[], position, homes, pathOptions);
      if (times.some(Number.isFinite)) landmarks.push({ position, pickup });
    }
  }
  return { navigation, pathOptions, landmarks, positions: landmarks.map((it) => it.position) };
}
