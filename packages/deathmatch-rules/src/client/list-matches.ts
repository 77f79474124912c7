import { listRooms, type Timeline, type Transport } from '@zfx/network';
import { defineProtocol, LOBBY } from '../protocol.js';
import type { MatchListing, ServerListing } from '../server/types.js';

/** Asks a server for its matches, fullest first, and its levels. Rejects as a client would close. */
export async function listMatches(options: {
  readonly transport: Transport;
  readonly timeline?: Timeline;
}): Promise<ServerListing> {
  const rooms = await listRooms({ ...options, protocol: defineProtocol().version });
  const { levels = '[]', allowCreate = false } =
    rooms.find(({ name }) => name === LOBBY)?.details ?? {};
  const matches = rooms
    .filter(({ name }) => name !== LOBBY)
    .map(({ name, details }) => ({ ...details, id: name }) as MatchListing)
    .sort((a, b) => b.players - a.players);
  return {
    matches,
    levels: JSON.parse(String(levels)) as string[],
    allowCreate: allowCreate === true,
  };
}
