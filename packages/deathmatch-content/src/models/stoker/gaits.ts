/** How a stoker gets along at one speed. */
export interface Gait {
  readonly name: 'run' | 'crouch';
  /** Metres a second at which its feet do not slide. */
  readonly speed: number;
  /** Seconds for two steps. */
  readonly duration: number;
  /** Metres that it travels while one foot is down. */
  readonly stride: number;
}

export const RUN: Gait = { name: 'run', speed: 10, duration: 0.48, stride: 0.66 };
export const CREEP: Gait = { name: 'crouch', speed: 4, duration: 0.44, stride: 0.56 };

/** Clockwise from above. A gait has a clip for each, named as in `run-forward-right`. */
export const HEADINGS = [
  'forward',
  'forward-right',
  'right',
  'back-right',
  'back',
  'back-left',
  'left',
  'forward-left',
] as const;
