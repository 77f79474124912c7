/** What fills a brush. */
export const Contents = {
  solid: 1,
  /** Stops bodies, and neither shots nor sight. */
  clip: 2,
  sky: 4,
  water: 8,
  slime: 16,
  lava: 32,
  /** The volume of an entity that only notices what is in it. */
  trigger: 64,
  /** A character that touches it can climb. */
  ladder: 128,
} as const;
