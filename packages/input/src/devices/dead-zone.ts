/**
 * What to multiply a stick's x and y by. The zone is round, so the direction is kept, and the result
 * rises from 0 at its rim to 1 at full travel.
 */
export function deadZoneScale(x: number, y: number, deadZone: number): number {
  const length = Math.sqrt(x * x + y * y);
  return length > deadZone ? Math.min(1, (length - deadZone) / (1 - deadZone)) / length : 0;
}
