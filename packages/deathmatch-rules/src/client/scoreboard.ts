import { byRank } from '../settings.js';
import type { Standing } from '../types.js';

/** The standings. What changes is replaced, so that a screen can compare by identity. */
export class Scoreboard {
  readonly byId = new Map<number, Standing>();
  ranked: readonly Standing[] = [];

  change(changed: readonly Standing[], gone: readonly number[] = []): readonly Standing[] {
    for (const id of gone) this.byId.delete(id);
    for (const standing of changed) this.byId.set(standing.id, standing);
    return (this.ranked = [...this.byId.values()].sort(byRank));
  }

  ping(pings: readonly Pick<Standing, 'id' | 'ping'>[]): readonly Standing[] {
    return this.change(
      pings.flatMap(({ id, ping }) => {
        const standing = this.byId.get(id);
        return standing ? [{ ...standing, ping }] : [];
      }),
    );
  }

  /** The id of the next who plays, round and round; -1 if nobody does. */
  after(id: number): number {
    const ids = this.ranked
      .filter(({ status }) => status !== 'spectating')
      .map((it) => it.id)
      .sort((a, b) => a - b);
    return ids.find((each) => each > id) ?? ids.at(0) ?? -1;
  }

  clear(): void {
    this.change([], [...this.byId.keys()]);
  }
}
