import type { Room } from '../server/types.js';
import { Queue } from '../session/queue.js';
import { badFrame, FILE_TYPE } from '../session/wire.js';
import { isFromSender, MAX_OPEN_TRANSFERS, MAX_WINDOW_BYTES } from './messages.js';
import { outcomeBody, Step, writeMessage, type Message, type Outcome } from './messages.js';

/** An offer's size and name, or a checksum, fit in this. */
const MAX_CONTROL_BYTES = 256;
/** Files may take this share of a client's backlog, so that they never get it disconnected. */
const BACKLOG_SHARE = 0.5;

/** From one sender to one receiver. */
interface Route {
  readonly open: Map<number, 'offered' | 'running' | 'sent'>;
  /** The lengths of the chunks that the receiver has yet to confirm; 0 for a dropped one. */
  readonly chunks: Queue<number>;
  bytes: number;
}

/** Passes files between clients without holding them, and keeps senders from swamping receivers. */
export class Relay {
  readonly #room: Room;
  readonly #isEnabled: boolean;
  readonly #routes = new Map<number, Map<number, Route>>();

  constructor(room: Room, isEnabled: boolean) {
    [this.#room, this.#isEnabled] = [room, isEnabled];
  }

  forget(id: number): void {
    this.#routes.delete(id);
    for (const routes of this.#routes.values()) routes.delete(id);
  }

  /** Throws if the client that sent it broke the rules. */
  pass(from: number, message: Message, payload: Uint8Array): void {
    const { step, to, id, body } = message;
    if (step !== Step.chunk && body.length > MAX_CONTROL_BYTES) throw badFrame('an overlong offer');
    const target = this.#isEnabled && to !== from ? this.#room.peers.get(to) : undefined;
    if (!target) return step === Step.offer ? this.#refuse(from, to, id, 'no-route') : undefined;
    const route = isFromSender(step) ? this.#route(from, to) : this.#route(to, from);
    const isSwamped = target.backlog > this.#room.limits.maxBacklogBytes * BACKLOG_SHARE;

    if (step === Step.offer) {
      if (route.open.has(id)) throw badFrame('a file was offered twice');
      const isFull = isSwamped || route.open.size >= MAX_OPEN_TRANSFERS;
      if (isFull) return this.#refuse(from, to, id, 'too-many');
      route.open.set(id, 'offered');
    } else if (step === Step.chunk) {
      if ((route.open.get(id) ?? 'running') !== 'running') throw badFrame('an unwanted chunk');
      if (body.length === 0) throw badFrame('an empty chunk');
      if (route.bytes + body.length > MAX_WINDOW_BYTES) throw badFrame('a file came too fast');
      if (isSwamped && route.open.delete(id)) {
        this.#refuse(from, to, id, 'too-many');
        this.#say(from, { step: Step.abort, to, id, body: outcomeBody('too-many') });
      }
      // It crossed with the end of its transfer. The sender still needs its window back.
      if (!route.open.has(id)) return this.#confirmDropped(route, from, to, id);
      route.chunks.push(body.length);
      route.bytes += body.length;
    } else if (step === Step.got) {
      return this.#confirm(route, to, from, id);
    } else if (!route.open.has(id)) {
      return;
    } else if (step === Step.accept || step === Step.end) {
      const [before, after] =
        step === Step.accept ? (['offered', 'running'] as const) : (['running', 'sent'] as const);
      if (route.open.get(id) !== before) throw badFrame('a step of a transfer came out of turn');
      route.open.set(id, after);
    } else {
      route.open.delete(id);
    }
    this.#room.send(to, FILE_TYPE, payload, { sender: from });
  }

  /** Confirmations go in the order of the chunks, so a dropped one waits for those before it. */
  #confirmDropped(route: Route, sender: number, receiver: number, id: number): void {
    if (route.chunks.length >= MAX_WINDOW_BYTES) throw badFrame('a file came too fast');
    route.chunks.push(0);
    if (route.chunks.length === 1) this.#confirm(route, sender, receiver, id);
  }

  #confirm(route: Route, sender: number, receiver: number, id: number): void {
    if (route.chunks.length === 0) return;
    do {
      route.bytes -= route.chunks.shift()!;
      this.#say(receiver, { step: Step.got, to: sender, id, body: new Uint8Array() });
    } while (route.chunks.at(0) === 0);
  }

  #refuse(sender: number, receiver: number, id: number, outcome: Outcome): void {
    this.#say(receiver, { step: Step.stop, to: sender, id, body: outcomeBody(outcome) });
  }

  #say(sender: number, message: Message): void {
    this.#room.send(message.to, FILE_TYPE, writeMessage(message), { sender });
  }

  #route(from: number, to: number): Route {
    const routes = this.#routes.get(from) ?? new Map<number, Route>();
    const route = routes.get(to) ?? { open: new Map(), chunks: new Queue(), bytes: 0 };
    this.#routes.set(from, routes.set(to, route));
    return route;
  }
}
