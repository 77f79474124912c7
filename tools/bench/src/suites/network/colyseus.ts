import { Decoder, Encoder, schema, StateView, t } from '@colyseus/schema';
import { checkView, PLAYERS, type Pose, type Update } from './motion.js';

// Whole numbers are its smallest and quickest fields: it is spared the rounding.
const int16 = (): ReturnType<typeof t.int16> => t.int16();
const Player = schema(
  { x: int16(), y: int16(), z: int16(), yaw: int16(), pitch: int16(), grounded: t.boolean() },
  'Player',
);
const OpenState = schema({ players: t.map(Player) }, 'OpenState');
const ViewedState = schema({ players: t.map(Player).view() }, 'ViewedState');

function assign(player: Pose, pose: Pose): void {
  player.x = pose.x;
  player.y = pose.y;
  player.z = pose.z;
  player.yaw = pose.yaw;
  player.pitch = pose.pitch;
  player.grounded = pose.grounded;
}

function fill(state: InstanceType<typeof OpenState>): InstanceType<typeof Player>[] {
  Encoder.BUFFER_SIZE = 1 << 20;
  const players = Array.from({ length: PLAYERS }, () => new Player());
  players.forEach((player, i) => state.players.set(String(i), player));
  return players;
}

/** The size of each update with no views, which is its smallest: each builds on the one before. */
export function colyseusSizes(updates: readonly Update[]): number[] {
  const state = new OpenState();
  const players = fill(state);
  const encoder = new Encoder(state);
  const decoder = new Decoder(new OpenState());
  return updates.map((update) => {
    players.forEach((player, i) => assign(player, update.poses[i]));
    const bytes = encoder.encode();
    decoder.decode(bytes);
    encoder.discardChanges();
    checkView('Colyseus', update, undefined, (i) => decoder.state.players.get(String(i)));
    return bytes.length;
  });
}

/** Returns a function that encodes the next update for every client, as Colyseus's server does. */
export function colyseusViews(updates: readonly Update[], checks: boolean): () => void {
  const state = new ViewedState();
  const players = fill(state);
  const encoder = new Encoder(state);
  const views = players.map(() => new StateView());
  const decoders = checks ? players.map(() => new Decoder(new ViewedState())) : [];
  let seen: Uint8Array = new Uint8Array(PLAYERS * PLAYERS);
  let next = 0;
  return () => {
    const update = updates[next++];
    for (let i = 0; i < PLAYERS; i++) assign(players[i], update.poses[i]);
    for (let pair = 0; pair < seen.length; pair++) {
      if (update.sees[pair] === seen[pair]) continue;
      const view = views[Math.floor(pair / PLAYERS)];
      if (seen[pair]) view.remove(players[pair % PLAYERS]);
      else view.add(players[pair % PLAYERS]);
    }
    seen = update.sees;
    const cursor = { offset: 0 };
    encoder.encode(cursor);
    const shared = cursor.offset;
    for (let viewer = 0; viewer < PLAYERS; viewer++) {
      const bytes = encoder.encodeView(views[viewer], shared, cursor);
      if (!checks) continue;
      const decoder = decoders[viewer];
      decoder.decode(bytes);
      checkView('Colyseus', update, viewer, (i) => decoder.state.players?.get(String(i)));
    }
    encoder.discardChanges();
  };
}
