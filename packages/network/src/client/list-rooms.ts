import { checkShape, controlFrame, readControl, readGoodbye } from '../session/control.js';
import type { Hello } from '../session/control.js';
import { badFrame, Kind } from '../session/wire.js';
import { realTimeline } from '../time.js';
import type { RoomListing } from '../types.js';
import { Dialer } from './dialer.js';
import type { ClientOptions } from './types.js';

const LISTING = { name: 'string', clients: 'number', capacity: 'number' } as const;

/** Asks a server for its listed rooms, without joining. Anyone may: `authenticate` is not called. */
export async function listRooms(
  options: Pick<ClientOptions, 'transport' | 'protocol' | 'timeline'>,
): Promise<RoomListing[]> {
  const { transport, protocol = '', timeline = realTimeline } = options;
  const blank = { name: '', room: '', credentials: '', token: '', received: 0, time: 0 };
  const answer = await new Promise<Uint8Array>((resolve, reject) => {
    const dialer = new Dialer(transport, timeline, {
      hello: () => controlFrame(Kind.hello, { protocol, list: true, ...blank } satisfies Hello),
      frame(frame) {
        dialer.hangUp();
        resolve(frame);
      },
      broken: reject,
    });
    dialer.dial();
  });
  if (answer[0] === Kind.goodbye) throw readGoodbye(answer).error;
  if (answer[0] !== Kind.rooms) throw badFrame('it is not a ZFX server');
  const { rooms } = (readControl(answer, {}) ?? {}) as { rooms?: Partial<RoomListing>[] };
  if (!Array.isArray(rooms)) throw badFrame('it sent no list of rooms');
  return rooms.map((room) => ({ ...checkShape(room, LISTING), details: { ...room.details } }));
}
