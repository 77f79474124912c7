import { InvalidArgumentError } from 'commander';

export const HIGHEST_PORT = 65_535;

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new InvalidArgumentError(`A port is a whole number from 0 to ${HIGHEST_PORT}.`);
}

export function parseHost(text: string): string {
  // Node takes an empty host to mean every network, which an unset shell variable must not cause.
  const host = text.trim().replace(/^\[(.*)\]$/, '$1');
  if (host === '') throw new InvalidArgumentError('Give an address such as 127.0.0.1.');
  return host;
}
