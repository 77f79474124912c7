import hearth from '@zfx/deathmatch-content/arenas/hearth.zfxmap?url';
import orrery from '@zfx/deathmatch-content/arenas/orrery.zfxmap?url';

/** The sources of the game's arenas, by name. */
export const ARENA_SOURCES: ReadonlyMap<string, string> = new Map(
  Object.entries({ hearth, orrery }),
);
