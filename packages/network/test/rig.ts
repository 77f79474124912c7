import { createClient, createLocalTransport, createServer } from '../src/index.js';
import { createSimulator, createVirtualTimeline } from '../src/index.js';
import { controlFrame, readGoodbye } from '../src/session/control.js';
import { Kind } from '../src/session/wire.js';

export const bytes = (text) => new TextEncoder().encode(text);
export const text = (payload) => new TextDecoder().decode(payload);
export const UNRELIABLE = { reliable: false };

export function drain(inbox) {
  const packets = [];
  for (let packet; (packet = inbox.poll());) packets.push(packet);
  return packets;
}

/** The texts of the packets of one type. */
export const texts = (inbox, type = 1) =>
  drain(inbox)
    .filter((packet) => packet.type === type)
    .map((packet) => text(packet.payload));

export const helloFrame = (fields = {}) =>
  controlFrame(Kind.hello, {
    ...{ protocol: '', list: false, name: '', room: '', credentials: '' },
    ...{ token: '', received: 0, time: 0, ...fields },
  });

/** A server in virtual time, with ways to join it. `rig.server` may be replaced. */
export function createRig(options = {}) {
  const timeline = createVirtualTimeline(1000);
  const errors = [];
  const start = () => createServer({ timeline, onError: (e) => errors.push(e), ...options });
  const front = { timeline, accept: (link, caller) => rig.server.accept(link, caller) };
  let seed = 0;
  const rig = {
    timeline,
    errors,
    start,
    server: start(),
    transport: (caller?) => createLocalTransport(front, caller),
    run: (seconds = 0) => timeline.advance(seconds),
    join({ conditions, caller, ...rest } = {}) {
      const line = createSimulator(rig.transport(caller), { timeline, conditions, seed: ++seed });
      const client = createClient({ transport: line, timeline, ...rest });
      rig.run();
      return Object.assign(client, { line });
    },
    /** A caller that sends whatever frames it is given. */
    raw(hello = helloFrame(), caller?) {
      const end = { frames: [], closed: false, link: undefined, reason: undefined };
      end.link = rig.transport(caller).open({
        frame(frame) {
          end.frames.push(frame);
          if (frame[0] === Kind.goodbye) end.reason = readGoodbye(frame).error.code;
        },
        close: () => (end.closed = true),
      });
      if (hello) end.link.send(hello);
      rig.run();
      return end;
    },
  };
  return rig;
}
