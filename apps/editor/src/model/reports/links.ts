import type { MapPoint } from '@zfx/level';
import { boxesTouch, type Box } from '@zfx/level/geometry';
import { dot, subtract } from '../../geometry/vectors.js';
import type { Link } from '../commands.js';
import { nameOf } from '../definitions.js';
import { whileSame } from '../memory.js';
import { boxOfPoints, insideEdge, normalOf } from '../nodes.js';
import type { Context } from '../store.js';
import type { Id } from '../types.js';

/** Map units between portals that pair, or between a portal and its door, as the compiler has it. */
const SLACK = 1;
/** Normals with a larger dot product, either way, are of portals that lie face to face. */
const PARALLEL = 0.99;
/** Map units. Outlines that overlap by less only share an edge. */
const OVERLAP = 0.01;
/** As many as a world follows. */
const MAX_LINKS = 100_000;

interface Opening {
  readonly id: Id;
  readonly sector: string | undefined;
  readonly corners: readonly MapPoint[];
  readonly normal: MapPoint;
  readonly box: Box;
}

function arePair(a: Opening, b: Opening): boolean {
  if (a.sector === b.sector || !boxesTouch(a.box, b.box, SLACK)) return false;
  // The compiler turns a portal that faces out of its sector, so either winding will do.
  if (!(Math.abs(dot(a.normal, b.normal)) >= PARALLEL)) return false;
  if (Math.abs(dot(a.normal, subtract(b.corners[0], a.corners[0]))) > SLACK) return false;
  const reaches = ({ corners, normal }: Opening, other: Opening): boolean =>
    corners.every((_, i) =>
      other.corners.some((at) => insideEdge(corners, normal, i, at) > OVERLAP),
    );
  return reaches(a, b) && reaches(b, a);
}

function covers(door: Box, { box }: Opening): boolean {
  const shared = [0, 1, 2].filter(
    (i) => Math.min(door[i + 3], box[i + 3]) - Math.max(door[i], box[i]) > OVERLAP,
  );
  return shared.length >= 2 && boxesTouch(door, box, SLACK);
}

function targetLinks({ index, definitions }: Context): Link[] {
  const links: Link[] = [];
  const entities = index.entities();
  const named = new Map<string, Id[]>();
  for (const { id, node } of entities) {
    const name = nameOf(node);
    if (name && !named.get(name)?.push(id)) named.set(name, [id]);
  }
  for (const { id, node } of entities) {
    for (const [key, name] of definitions.targetsOf(node)) {
      if (links.length >= MAX_LINKS) break;
      for (const to of named.get(name) ?? []) links.push({ from: id, to, key });
    }
  }
  return links;
}

/**
 * Pairs and doors are not stored: here as in the compiler they follow from where things stand. So
 * it does not matter which came first, and what is deleted leaves nothing behind.
 */
function portalLinks({ index }: Context): Link[] {
  const links: Link[] = [];
  const portals = index.document.portals ?? [];
  const openings = portals.map((portal): Opening => {
    const { corners, sector } = portal;
    const box = boxOfPoints(corners);
    return { id: index.idOf(portal), sector, corners, normal: normalOf(corners), box };
  });
  const byNumber = new Map(portals.map((portal) => [portal.id, index.idOf(portal)]));
  openings.forEach((opening, i) => {
    const from = opening.id;
    for (const other of openings.slice(0, i).filter((earlier) => arePair(opening, earlier))) {
      links.push({ from, to: other.id, key: 'pair' }, { from: other.id, to: from, key: 'pair' });
    }
    for (const target of portals[i].targets ?? []) {
      if (byNumber.has(target)) links.push({ from, to: byNumber.get(target)!, key: 'view' });
    }
  });
  for (const { id: from } of index.entities().filter(({ role }) => role === 'door')) {
    const box = index.boxOf([from]);
    for (const opening of openings) {
      if (covers(box, opening)) links.push({ from, to: opening.id, key: 'portal' });
    }
  }
  return links;
}

export function linkFinder(context: Context): () => readonly Link[] {
  const { index } = context;
  const targets = whileSame(
    () => index.keys,
    () => targetLinks(context),
  );
  return () =>
    index.document.portals?.length ? [...targets(), ...portalLinks(context)] : targets();
}
