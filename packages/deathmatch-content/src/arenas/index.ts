/** An arena that the package ships. */
export interface ArenaInfo {
  /** Its files are `arenas/NAME.zfxmap` and, once built, `arenas/NAME.zfxlevel`. */
  readonly name: string;
  readonly title: string;
}

/** In the order of their rotation. */
export const ARENAS: readonly ArenaInfo[] = [
  { name: 'orrery', title: 'The Orrery' },
  { name: 'hearth', title: 'Hearth of the Glacier' },
];
