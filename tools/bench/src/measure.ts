export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

interface TurnOptions {
  rounds?: number;
  warmUpRounds?: number;
}

/** Yields each piece of work in turn, and times it until it is asked for the next. */
function* turns<Name extends string>(
  rivals: Record<Name, () => unknown>,
  { rounds = 31, warmUpRounds = 10 }: TurnOptions = {},
): Generator<() => unknown, Record<Name, number>> {
  const runs = Object.entries<() => unknown>(rivals);
  const times = runs.map((): number[] => []);
  for (let round = -warmUpRounds; round < rounds; round++) {
    for (const [i, [, work]] of runs.entries()) {
      const start = performance.now();
      yield work;
      if (round >= 0) times[i].push(performance.now() - start);
    }
  }
  const medians = runs.map(([name], i) => [name, median(times[i])]);
  return Object.fromEntries(medians) as Record<Name, number>;
}

/**
 * Times rivals in turns, so that a busy moment hurts all alike.
 * @returns The median milliseconds of one call of each.
 */
export function timeInTurns<Name extends string>(
  rivals: Record<Name, () => unknown>,
  options?: TurnOptions,
): Record<Name, number> {
  const all = turns(rivals, options);
  let turn = all.next();
  for (; !turn.done; turn = all.next()) turn.value();
  return turn.value;
}

/** As `timeInTurns`, for work that may be asynchronous. */
export async function timeInTurnsAsync<Name extends string>(
  rivals: Record<Name, () => unknown>,
  options?: TurnOptions,
): Promise<Record<Name, number>> {
  const all = turns(rivals, options);
  let turn = all.next();
  for (; !turn.done; turn = all.next()) await turn.value();
  return turn.value;
}
