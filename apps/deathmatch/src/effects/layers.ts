/** The layer that cameras see. */
export const SEEN = 1;
/** The layer of what casts stencil shadows: give it to `createLevelLights` as `shadows.sees`. */
export const CASTERS = 2;

/** Among what blends. Light that adds looks the same in any order, so each kind keeps to one draw. */
export const ORDER = { shade: -3, disc: -2, ribbon: 1, column: 2, flare: 3, particles: 4 } as const;
