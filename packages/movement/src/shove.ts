import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { copyCharacterState, type CharacterState, type CharacterWorld } from './character.js';
import { Contacts, MAX_CONTACTS } from './contacts.js';
import { Mover, NO_WORLD } from './mover.js';
import { checkState, checkVector } from './state.js';
import { checkTuning, type CharacterTuning } from './tuning.js';

/** The least share of a shove that a surface must let by, to be slid along: one at 45 degrees. */
const MIN_PASSING = 0.49;
/** Metres short of the whole shove that are only rounding. */
const ARRIVED = 1e-9;

const mover = /* @__PURE__ */ new Mover();
const contacts = /* @__PURE__ */ new Contacts();
const wanted = /* @__PURE__ */ vec3.create();
const way = /* @__PURE__ */ vec3.create();

/**
 * Moves a character with collision, as a lift that carries it or a door that pushes it does. It
 * glances off what is in the way, and keeps its velocity and its ground. Leave what does the shoving
 * out of `world`.
 * @param out Receives the new state, as far as it got; may be `state`.
 * @returns Whether it had room to go the whole distance.
 */
export function shoveCharacter(
  out: CharacterState,
  state: Readonly<CharacterState>,
  displacement: ReadonlyVec3,
  world: CharacterWorld,
  tuning: CharacterTuning,
): boolean {
  checkTuning(tuning);
  checkState(state);
  checkVector('displacement', displacement);
  vec3.copy(wanted, displacement);
  copyCharacterState(mover.state, state);
  mover.world = world;
  mover.tuning = tuning;
  mover.fit();
  let hadRoom = true;
  if (state.mode === 'noclip') vec3.add(mover.state.position, state.position, wanted);
  else hadRoom = glance();
  mover.world = NO_WORLD;
  copyCharacterState(out, mover.state);
  return hadRoom;
}

function glance(): boolean {
  const { move, trace } = mover;
  const square = wanted[0] * wanted[0] + wanted[1] * wanted[1] + wanted[2] * wanted[2];
  let left = 1;
  contacts.count = 0;
  vec3.copy(way, wanted);
  while (left * left * square > ARRIVED * ARRIVED) {
    const passing = (way[0] * wanted[0] + way[1] * wanted[1] + way[2] * wanted[2]) / square;
    if (passing < MIN_PASSING || contacts.count === MAX_CONTACTS) return false;
    // Longer by what the surface takes away, so that it keeps ahead of what shoves it.
    for (let i = 0; i < 3; i++) move[i] = (way[i] * left) / passing;
    if (!mover.advance()) break;
    left -= left * trace.fraction;
    contacts.add(trace.normal);
    contacts.limit(way, wanted);
  }
  return true;
}
