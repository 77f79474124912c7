/** Which cameras see a mesh. */
export const LAYER = {
  /** The compiled level, which is on the default layer. */
  lit: 1,
  /** Walls that are left out when the camera is outside. */
  shell: 2,
  /** Lines and points in perspective. */
  outline: 4,
  /** All three orthographic views. */
  flat: 8,
  /** All other surfaces in perspective. */
  solid: 16,
  /** Stand-ins that cast the lit level's stencil shadows. No camera sees them. */
  casters: 32,
  /** The first of four: one for each view's grid. */
  grid: 64,
} as const;

/** Lower draws first. The lit level is at 0. */
export const ORDER = { grid: -20, markStale: 10, eraseStale: 11, surfaces: 20, lines: 30 } as const;

export const BACKGROUND = { perspective: '#1b1f27', flat: '#12151a' } as const;
