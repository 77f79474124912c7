import { Queue } from '../session/queue.js';
import { realTimeline, type Timeline } from '../time.js';
import type { Acceptor, Caller, Link, LinkListener, Transport } from './types.js';

/**
 * Reaches a server in the same process, for offline play, a host who also plays, bots and tests.
 * Frames arrive after the call that sent them has returned, on the server's timeline.
 */
export function createLocalTransport(
  server: Acceptor & { readonly timeline?: Timeline },
  caller?: Caller,
): Transport {
  const { timeline = realTimeline } = server;
  // Timers are slowed in a hidden tab, and microtasks are not.
  const defer = (task: () => void): unknown =>
    timeline === realTimeline ? queueMicrotask(task) : timeline.after(0, task);
  const tasks = new Queue<() => void>();
  let isScheduled = false;

  function run(): void {
    try {
      while (tasks.length > 0) tasks.shift()!();
    } finally {
      isScheduled = tasks.length > 0;
      if (isScheduled) defer(run);
    }
  }

  function post(task: () => void): void {
    tasks.push(task);
    if (!isScheduled) defer(run);
    isScheduled = true;
  }

  return {
    open(listener) {
      const ends: (LinkListener | undefined)[] = [listener, undefined];
      const isClosed = [false, false];
      const linkAt = (end: number): Link => {
        const other = 1 - end;
        const tell = (action: (listener: LinkListener) => void): void => {
          if (!isClosed[end]) post(() => isClosed[other] || action(ends[other]!));
        };
        return {
          backlog: 0,
          hasDatagrams: true,
          send: (frame) => tell((to) => to.frame(frame, false)),
          sendDatagram: (frame) => tell((to) => to.frame(frame, true)),
          close() {
            tell((to) => to.close());
            isClosed[end] = true;
          },
        };
      };
      post(() => (ends[1] = server.accept(linkAt(1), caller)));
      return linkAt(0);
    },
  };
}
