import { ENAMELS } from '@zfx/deathmatch-content/models';
import type { Team } from '@zfx/deathmatch-rules';

/** A player's colour, as sRGB text: its team's, or else its own. */
export function enamelOf(id: number, team: Team): string {
  return ENAMELS[team > 0 ? team - 1 : Math.max(0, id) % ENAMELS.length];
}
