// `createPlay({ editor, textures, compiler, container, viewpoint: () => Viewpoint, notify }): Play`
// The container is an empty element that covers the views while the state is not `editing`.
export type { Play, Viewpoint } from './types.js';
