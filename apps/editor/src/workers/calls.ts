// Functions that run in a worker, called as if they were here.
import { messageOf, ZfxError } from '@zfx/core';

export interface CallContext<Report = never> {
  readonly signal: AbortSignal;
  /** Tells the caller something before the result. */
  readonly report: (report: Report) => void;
}

export interface CallOptions<Report> {
  readonly signal?: AbortSignal;
  readonly onReport?: (report: Report) => void;
}

type Job = (input: never, context: CallContext<unknown>) => unknown;
type ReportOf<Work extends Job> = Parameters<Work>[1] extends CallContext<infer R> ? R : never;

type Order = { readonly call: number } & ({ name: string; input: unknown } | { name?: never });
type Reply = { readonly call: number } & (
  { type: 'report' | 'result'; value: unknown } | { type: 'error'; code: string; message: string }
);

/** The part of a worker, or of its global scope, that is used. */
export interface Line {
  postMessage(message: unknown): void;
  addEventListener(type: string, listener: (event: MessageEvent) => void): void;
  terminate?(): void;
}

/** In the worker. Jobs start in the order of their calls. */
export function serve(jobs: Record<string, Job>, line: Line = globalThis): void {
  const running = new Map<number, AbortController>();
  const send = (reply: Reply): void => line.postMessage(reply);
  async function run(order: Order): Promise<void> {
    const { call } = order;
    if (order.name === undefined) return running.get(call)?.abort();
    const control = new AbortController();
    running.set(call, control);
    try {
      const report = (value: unknown): void => send({ call, type: 'report', value });
      const value = await jobs[order.name](order.input as never, {
        signal: control.signal,
        report,
      });
      send({ call, type: 'result', value });
    } catch (error) {
      const code = error instanceof ZfxError ? error.code : 'editor/worker-failed';
      send({ call, type: 'error', code, message: messageOf(error) });
    } finally {
      running.delete(call);
    }
  }
  line.addEventListener('message', (event) => void run(event.data as Order));
}

/** In the page. The worker starts at the first call, and again after it has died. */
export class Caller<Jobs extends Record<string, Job>> {
  readonly #start: () => Line;
  readonly #listeners = new Map<number, (reply: Reply) => void>();
  #line: Line | undefined;
  #calls = 0;
  /** Counts the workers that have ended, and with them all that they held. */
  ended = 0;

  constructor(start: () => Line) {
    this.#start = start;
  }

  call<Name extends keyof Jobs & string>(
    name: Name,
    input: Parameters<Jobs[Name]>[0],
    { signal, onReport }: CallOptions<ReportOf<Jobs[Name]>> = {},
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const line = (this.#line ??= this.#connect());
      const call = ++this.#calls;
      line.postMessage({ call, name, input });
      const cancel = (): void => {
        this.#listeners.delete(call);
        line.postMessage({ call });
        reject(signal!.reason as Error);
      };
      signal?.addEventListener('abort', cancel, { once: true });
      this.#listeners.set(call, (reply) => {
        if (reply.type === 'report') return onReport?.(reply.value as never);
        this.#listeners.delete(call);
        signal?.removeEventListener('abort', cancel);
        if (reply.type === 'error') reject(new ZfxError(reply.code, reply.message));
        else resolve(reply.value as never);
      });
    });
  }

  /** Ends the worker, and fails what it was doing. */
  stop(message = 'the work was stopped'): void {
    this.#line?.terminate?.();
    this.#line = undefined;
    this.ended++;
    for (const [call, listener] of this.#listeners) {
      listener({ call, type: 'error', code: 'editor/worker-stopped', message });
    }
  }

  #connect(): Line {
    const line = this.#start();
    line.addEventListener('message', (event) => {
      const reply = event.data as Reply;
      this.#listeners.get(reply.call)?.(reply);
    });
    line.addEventListener('error', (event) => {
      event.preventDefault();
      const cause = (event as { message?: string }).message ?? 'its script did not load';
      if (line === this.#line) this.stop(`a worker stopped: ${cause}`);
    });
    return line;
  }
}
