/** The layer of what casts stencil shadows: give it to `createLevelLights` as `shadows.sees`. */
export const CASTERS = 2;
