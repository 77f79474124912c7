import { createEmitter, ZfxError } from '@zfx/core';
import type { Client } from '../client/types.js';
import type { Room } from '../server/types.js';
import { decodeUtf8, encodeText } from '../session/control.js';
import { CLIENT_WINDOW, FILE_TYPE, readU32, writeU32 } from '../session/wire.js';
import { SERVER_ID, type Packet } from '../types.js';
import { Flow, type Outlet } from './flow.js';
import { HEADER_BYTES, isFromSender, MAX_OPEN_TRANSFERS, OUTCOMES } from './messages.js';
import { readMessage, safeFileName, Step, writeMessage, type Message } from './messages.js';
import { Relay } from './relay.js';
import { Incoming, Outgoing, type BaseTransfer, type Office } from './transfer.js';
import type { FileTransferEvents, FileTransferOptions, FileTransfers, Transfer } from './types.js';

const DEFAULT_MAX_FILE_BYTES = 256 * 2 ** 20;
/** Files leave half of a client's window free, so that other packets never wait for the server. */
const BACKLOG_FOR_FILES = CLIENT_WINDOW.bytes / 2;
const SIZE_BYTES = 8;
/** Room for an offer with the longest name. */
const MIN_PACKET_BYTES = 256;

/** What is open with one other end. */
interface Contact {
  readonly flow: Flow;
  readonly incoming: Map<number, Incoming>;
}

/**
 * Sends and receives files beside other traffic. Call it for the room on the server, which then
 * passes files between clients too, and for each client.
 */
export function createFileTransfers(
  end: Client | Room,
  options: FileTransferOptions = {},
): FileTransfers {
  return new Transfers(end, options);
}

class Transfers implements FileTransfers, Office {
  readonly #events = createEmitter<FileTransferEvents>();
  readonly on = this.#events.on;
  readonly #end: Client | Room;
  readonly #maxFileBytes: number;
  readonly #relay: Relay | undefined;
  readonly #outlet: Outlet;
  readonly #contacts = new Map<number, Contact>();
  readonly #stops: (() => void)[];
  #lastId = 0;

  constructor(end: Client | Room, options: FileTransferOptions) {
    this.#end = end;
    this.#maxFileBytes = options.maxFileBytes ?? DEFAULT_MAX_FILE_BYTES;
    this.#outlet = {
      timeline: end.timeline,
      maxChunkBytes: () => ('peers' in end ? end.limits : end).maxPacketBytes - HEADER_BYTES,
      hasRoom: () => 'peers' in end || end.backlog < BACKLOG_FOR_FILES,
    };
    this.#stops = [end.listen(FILE_TYPE, (packet) => this.#receive(packet))];
    if ('peers' in end) {
      this.#relay = new Relay(end, options.relay ?? true);
      this.#stops.push(end.on('leave', ({ peer }) => this.#forget(peer.id)));
      return;
    }
    const forgetAll = (): void => [...this.#contacts.keys()].forEach((id) => this.#forget(id));
    const pumpAll = (): void => this.#pumpAll();
    this.#stops.push(
      end.on('leave', ({ id }) => this.#forget(id)),
      end.on('welcome', ({ cause }) => cause !== 'first' && forgetAll()),
      end.on('state', (state) => (state === 'closed' ? forgetAll() : pumpAll())),
      end.on('confirmed', pumpAll),
    );
  }

  send(to: number, name: string, data: Blob | Uint8Array): Transfer {
    if (this.#outlet.maxChunkBytes() + HEADER_BYTES < MIN_PACKET_BYTES) {
      const message = `files need a maxPacketBytes of at least ${MIN_PACKET_BYTES}`;
      throw new ZfxError('network/bad-option', message);
    }
    const size =
      data instanceof Uint8Array ? data.length : (data as Partial<Blob> | undefined)?.size;
    if (size === undefined) {
      throw new ZfxError('network/bad-payload', 'a file must be a Blob or a Uint8Array');
    }
    const transfer = new Outgoing(this, to, ++this.#lastId, safeFileName(name), size);
    if (!this.#canReach(to)) transfer.end('no-route');
    else if (this.#contact(to).flow.transfers.size >= MAX_OPEN_TRANSFERS) transfer.end('too-many');
    if (transfer.isOver) return transfer;
    transfer.load(data);
    this.#contact(to).flow.transfers.set(transfer.id, transfer);
    const body = encodeText(' '.repeat(SIZE_BYTES) + transfer.name);
    writeU32(body, 0, size % 2 ** 32);
    writeU32(body, 4, Math.floor(size / 2 ** 32));
    this.post(to, Step.offer, transfer.id, body);
    return transfer;
  }

  dispose(): void {
    for (const stop of this.#stops.splice(0)) stop();
    for (const contact of this.#contacts.values()) {
      for (const transfer of transfersOf(contact)) transfer.cancel();
    }
    this.#events.clear();
  }

  post(to: number, step: number, id: number, body: Uint8Array = new Uint8Array()): void {
    const [end, payload] = [this.#end, writeMessage({ step, to, id, body })];
    if ('peers' in end) end.send(to, FILE_TYPE, payload);
    else end.send(FILE_TYPE, payload);
  }

  changed(transfer: BaseTransfer): void {
    const contact = transfer.isOver ? this.#contacts.get(transfer.peer) : undefined;
    const open = transfer.direction === 'sending' ? contact?.flow.transfers : contact?.incoming;
    open?.delete(transfer.id);
    this.#events.emit('change', transfer);
  }

  #canReach(id: number): boolean {
    const end = this.#end;
    if (this.#stops.length === 0) return false;
    if ('peers' in end) return end.peers.has(id);
    return end.state !== 'closed' && (id === SERVER_ID || end.members.has(id));
  }

  #contact(id: number): Contact {
    const contact = this.#contacts.get(id) ?? { flow: new Flow(this.#outlet), incoming: new Map() };
    this.#contacts.set(id, contact);
    return contact;
  }

  /** The first to be served goes to the back, so that receivers share a narrow line evenly. */
  #pumpAll(): void {
    const contacts = [...this.#contacts];
    if (contacts.length === 0) return;
    this.#contacts.delete(contacts[0][0]);
    this.#contacts.set(...contacts[0]);
    for (const [, { flow }] of contacts) flow.pump();
  }

  #forget(id: number): void {
    const contact = this.#contacts.get(id);
    this.#relay?.forget(id);
    this.#contacts.delete(id);
    for (const transfer of contact ? transfersOf(contact) : []) transfer.end('no-route');
    contact?.flow.transfers.clear();
  }

  #receive({ sender, payload, reliable }: Packet): void {
    if (!reliable) return;
    const message = readMessage(payload);
    if (this.#relay && message.to !== SERVER_ID) this.#relay.pass(sender, message, payload);
    else if (isFromSender(message.step)) this.#asReceiver(sender, message);
    else this.#asSender(sender, message);
  }

  #asReceiver(sender: number, { step, id, body }: Message): void {
    const { incoming } = this.#contact(sender);
    const transfer = incoming.get(id);
    if (step === Step.chunk) {
      this.post(sender, Step.got, id);
      transfer?.takeChunk(body);
    } else if (step === Step.end) {
      transfer?.takeEnd(body);
    } else if (step === Step.abort) {
      transfer?.end(OUTCOMES[body[0]] ?? 'broken');
    } else if (!transfer) {
      const size = readU32(body, 0) + readU32(body, 4) * 2 ** 32;
      const name = safeFileName(decodeUtf8(body.subarray(SIZE_BYTES)));
      const offer = new Incoming(this, sender, id, name, size);
      if (size > this.#maxFileBytes) return offer.quit('too-large');
      if (incoming.size >= MAX_OPEN_TRANSFERS) return offer.quit('too-many');
      incoming.set(id, offer);
      this.#events.emit('offer', offer);
    }
  }

  #asSender(receiver: number, { step, id, body }: Message): void {
    const { flow } = this.#contact(receiver);
    const transfer = step === Step.got ? flow.confirm() : flow.transfers.get(id);
    if (step === Step.stop) return transfer?.end(OUTCOMES[body[0]] ?? 'broken');
    if (transfer && step === Step.accept) transfer.state = 'running';
    flow.pump();
    if (transfer) this.changed(transfer);
  }
}

const transfersOf = ({ flow, incoming }: Contact): BaseTransfer[] => [
  ...flow.transfers.values(),
  ...incoming.values(),
];
