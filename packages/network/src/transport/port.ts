import { createSecret } from '../session/control.js';
import type { Acceptor, Frame, Link, LinkListener, Transport } from './types.js';

/** A `Worker`, a worker's own `self`, or a `MessagePort`. Other messages may share it. */
export interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: 'message', listener: (event: object) => void): void;
  removeEventListener(type: 'message', listener: (event: object) => void): void;
  start?(): void;
}

interface Note {
  readonly zfxNetwork: 'ready' | 'open' | 'opened' | 'stream' | 'datagram' | 'close';
  readonly link: string;
  readonly frame?: Frame;
}

function onNotes(port: Port, listener: (note: Note) => void): () => void {
  const handle = (event: object): void => {
    const { data } = event as { data?: Partial<Note> | null };
    if (data?.zfxNetwork) listener(data as Note);
  };
  port.addEventListener('message', handle);
  port.start?.();
  return () => port.removeEventListener('message', handle);
}

function linkOver(post: (note: Note) => void, link: string, onClose: () => void): Link {
  return {
    backlog: 0,
    hasDatagrams: true,
    send: (frame) => post({ zfxNetwork: 'stream', link, frame }),
    sendDatagram: (frame) => post({ zfxNetwork: 'datagram', link, frame }),
    close() {
      post({ zfxNetwork: 'close', link });
      onClose();
    },
  };
}

function pass({ zfxNetwork: kind, frame }: Note, listener: LinkListener | undefined): void {
  if (kind === 'close') listener?.close();
  else if (frame instanceof Uint8Array) listener?.frame(frame, kind === 'datagram');
}

/** Reaches a server on the far side of a port, which may call `acceptPort` before or after. */
export function createPortTransport(port: Port): Transport {
  return {
    open(listener) {
      const link = createSecret();
      const knock = (): void => port.postMessage({ zfxNetwork: 'open', link } satisfies Note);
      let waiting: Note[] | undefined = [];
      const stop = onNotes(port, (note) => {
        // A worker that was still loading its level has missed the first knock.
        if (note.zfxNetwork === 'ready' && waiting) knock();
        if (note.link !== link) return;
        if (note.zfxNetwork !== 'opened') return pass(note, listener);
        for (const early of waiting ?? []) port.postMessage(early);
        waiting = undefined;
      });
      knock();
      const post = (note: Note): unknown =>
        waiting && note.frame ? waiting.push(note) : port.postMessage(note);
      return linkOver(post, link, stop);
    },
  };
}

/** Lets clients reach `server` through a port. Returns a function that stops it and cuts them off. */
export function acceptPort(server: Acceptor, port: Port): () => void {
  const listeners = new Map<string, LinkListener>();
  const post = (note: Note): void => port.postMessage(note);
  const stop = onNotes(port, (note) => {
    const { link } = note;
    if (note.zfxNetwork !== 'open') return pass(note, listeners.get(link));
    if (listeners.has(link)) return;
    post({ zfxNetwork: 'opened', link });
    let isOpen = true;
    const forget = (): unknown => listeners.delete(link) || (isOpen = false);
    const listener = server.accept(linkOver(post, link, forget));
    if (isOpen) listeners.set(link, listener);
  });
  post({ zfxNetwork: 'ready', link: '' });
  return () => {
    stop();
    for (const listener of listeners.values()) listener.close();
  };
}
