export { createGraphSearch, createGridGraph } from '../search/a-star.js';
export type { Graph, GraphPath, GraphSearch, GridOptions } from '../search/a-star.js';
export { createFollower } from './follow/follower.js';
export type { Follower, FollowerOptions, FollowerStatus } from './follow/types.js';
export { readNavMesh, writeNavMesh } from './format.js';
export { buildNavMesh, loadNavigation, readStoredNavMesh, storeNavMesh } from './load.js';
export type { LoadNavigationOptions, StoredNavMeshOptions } from './load.js';
export type { NavMeshOptions } from './options.js';
export { createNavigation } from './query/navigation.js';
export type {
  Navigation,
  NavLink,
  NavLinkKind,
  NavMesh,
  NavPath,
  PathOptions,
  Waypoint,
} from './types.js';
