// A page writes only to the draft whose lock it holds. A tab remembers its draft's id through a
// reload, but so does a duplicate of the tab: the lock tells them apart.

const REMEMBERED = 'zfx-editor/draft';
const LOCK = 'zfx-editor/draft/';
/** Milliseconds for the page before a reload to let go. */
const HANDOVER = 1500;

export interface Claim {
  readonly id: string;
  release(): void;
}

export function rememberedId(): string | undefined {
  try {
    return sessionStorage.getItem(REMEMBERED) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(id: string): void {
  try {
    sessionStorage.setItem(REMEMBERED, id);
  } catch {
    // After a reload, the draft is then offered for recovery.
  }
}

export function wasReloaded(): boolean {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return navigation?.type === 'reload';
}

/** There are none on a page that is served by plain HTTP from another machine. */
export const hasLocks = (): boolean => 'locks' in navigator;

/** Nothing if another page holds it. Without locks, that cannot be known. */
export function claim(id: string, waits = false): Promise<Claim | undefined> {
  const unguarded = { id, release: (): void => {} };
  if (!hasLocks()) return Promise.resolve(unguarded);
  return new Promise((resolve) => {
    const options = waits ? { signal: AbortSignal.timeout(HANDOVER) } : { ifAvailable: true };
    navigator.locks
      .request(LOCK + id, options, (lock) =>
        lock ? new Promise<void>((release) => resolve({ id, release })) : resolve(undefined),
      )
      .catch(() => resolve(undefined));
  });
}

export const newId = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

export async function claimNew(): Promise<Claim> {
  const id = newId();
  return (await claim(id)) ?? { id, release: (): void => {} };
}

/** The drafts of the pages that are open. */
export async function claimedIds(): Promise<Set<string>> {
  const { held = [] } = hasLocks() ? await navigator.locks.query() : {};
  return new Set(held.map(({ name = '' }) => name.slice(LOCK.length)));
}
