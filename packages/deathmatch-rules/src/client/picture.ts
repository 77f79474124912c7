import { createCharacterState } from '@zfx/movement';
import { createReplica, type Replica } from '@zfx/network';
import { vec3, type Vec3 } from '@zfx/zfx3d';
import type { Arena } from '../arena/types.js';
import { eyeOf, rideShift } from '../play/aim.js';
import { beginEvent, createEvent } from '../play/events.js';
import type { Input } from '../play/input.js';
import { defineGame, type Avatar, type SharedState, type Spec } from '../play/schema.js';
import { canUseBeam, isWaiting } from '../play/step.js';
import { MAX_IDS, RULES, TICK_RATE } from '../rules.js';
import type { MatchPhase, Standing } from '../types.js';
import { Effects } from './effects.js';
import { Figure } from './figure.js';
import { Prediction } from './prediction.js';
import type { BoltView, MatchView } from './types.js';

/** Metres. A larger correction is a jump, not a glide. */
const SMOOTHED = { position: 2, eyeHeight: 1 };
/** Seconds that one frame counts for at most, as after a hidden tab. */
const MAX_FRAME = 0.25;

/** One level's replica, and the view that is made of it. */
export class Picture implements MatchView {
  readonly replica: Replica<Spec>;
  readonly effects: Effects;
  readonly players: Figure[] = [];
  readonly bolts: readonly BoltView[];
  readonly eye: { position: Vec3; yaw: number; pitch: number } = {
    position: vec3.create(),
    yaw: 0,
    pitch: 0,
  };
  readonly progress: Readonly<SharedState>;
  self: Readonly<Avatar>;
  eyeOf = -1;
  worldAlpha = 1;
  tick = 0;
  secondsLeft = Infinity;
  /** Whom a spectator follows, or -1. */
  followed = -1;
  readonly #prediction: Prediction;
  readonly #byId = new Array<Figure | undefined>(MAX_IDS).fill(undefined);
  readonly #shift = vec3.create();
  readonly #box = createCharacterState();
  readonly #event = createEvent();
  /** Presses that no tick has taken yet, so that a tap between two ticks counts. */
  readonly #taps = { fire: false, jump: false, use: false };
  #phase: MatchPhase | undefined;
  #hadBeam = false;
  #frame = 0;
  #now = NaN;

  constructor(
    readonly arena: Arena,
    private readonly input: Input,
    readonly standings: ReadonlyMap<number, Standing>,
  ) {
    const game = defineGame(arena);
    this.effects = new Effects(this);
    this.bolts = this.effects.bolts.flying;
    this.#prediction = new Prediction(arena, game, this.effects.addPredicted);
    this.replica = createReplica(game, {
      step: this.#prediction.step,
      smooth: SMOOTHED,
      onTick: () => this.#takeTaps(),
    });
    this.effects.listen(this.replica);
    this.progress = this.replica.match;
    this.self = game.createState('avatar');
  }

  /** Whether there is anything to draw yet. */
  get isReady(): boolean {
    return this.#frame > 0;
  }

  player(id: number): Figure | undefined {
    return id < 0 ? undefined : this.#byId[id];
  }

  /** Returns a packet for the server, if one is due. */
  update(now: number): Uint8Array | undefined {
    const { replica, input } = this;
    const { command } = input;
    const seconds = Math.min(MAX_FRAME, now - this.#now) || 0;
    this.#now = now;
    this.#taps.fire ||= command.fire;
    this.#taps.jump ||= command.jump;
    this.#taps.use ||= command.use;
    if (!this.isReady) input.reset();
    input.write(replica.command);
    replica.command.follow = this.followed + 1;
    const packet = replica.update(now);
    // The first snapshot must have been drawn too, or the match would be blank.
    if (!replica.avatar || (!this.isReady && replica.entities.length === 0)) return packet;

    const self = (this.self = replica.avatar);
    this.#frame++;
    input.follow(self);
    if (self.hasBeam && !this.#hadBeam) command.weapon = 'beam';
    else if (!canUseBeam(self)) command.weapon = 'bolt';
    this.#hadBeam = self.hasBeam;
    this.tick = replica.time;
    this.worldAlpha = replica.time - Math.floor(replica.time);
    this.#prediction.rewind(replica.predictedMatch.words, Math.floor(replica.time) + 1);
    this.#showPlayers(seconds);
    this.effects.bolts.update(replica.time, replica.viewTick, this.players);
    this.#placeEye();
    this.#showProgress();
    return packet;
  }

  #takeTaps(): void {
    const taps = this.#taps;
    const { command } = this.replica;
    this.input.write(command);
    command.fire ||= taps.fire;
    command.jump ||= taps.jump;
    command.use ||= taps.use;
    taps.fire = taps.jump = taps.use = false;
  }

  #showPlayers(seconds: number): void {
    const { players, self } = this;
    const { entities } = this.replica;
    const { stepper } = this.#prediction;
    const { noise } = this.effects;
    if (self.status !== 'spectating') this.#figure(self.id, true).showSelf(self, seconds, noise);
    for (let i = 0; i < entities.length; i++) {
      const { state, owned } = entities[i];
      if (owned || state.id === self.id) continue;
      const figure = this.#figure(state.id, false);
      figure.showOther(
        state,
        rideShift(this.#shift, state, this.arena.world, this.worldAlpha),
        seconds,
        noise,
      );
      vec3.copy(this.#box.position, figure.position);
      this.#box.crouched = figure.crouched;
      stepper.bodies.placeCharacter(stepper.bodyOf(state.id), this.#box, RULES.movement);
    }
    for (let i = players.length - 1; i >= 0; i--) {
      const { id, frame } = players[i];
      if (frame === this.#frame) continue;
      stepper.bodies.remove(stepper.bodyOf(id));
      this.#byId[id] = undefined;
      players[i] = players[players.length - 1];
      players.pop();
    }
  }

  #figure(id: number, isSelf: boolean): Figure {
    let figure = this.#byId[id];
    if (!figure) this.players.push((figure = this.#byId[id] = new Figure(id, isSelf)));
    figure.frame = this.#frame;
    figure.team = this.standings.get(id)?.team ?? figure.team;
    return figure;
  }

  #placeEye(): void {
    const { eye, self } = this;
    const overlook = this.progress.phase === 'ended' ? this.arena.overlook : undefined;
    const mayFollow = self.status === 'spectating' && !isWaiting(self);
    const followed = mayFollow ? this.player(this.followed) : undefined;
    const source = overlook ?? followed;
    const { yaw, pitch } = source ?? this.input.command;
    eye.yaw = yaw;
    eye.pitch = pitch;
    if (source) vec3.copy(eye.position, source.position);
    else eyeOf(eye.position, self);
    if (overlook) this.eyeOf = -1;
    else if (followed) {
      eye.position[1] += followed.crouched
        ? RULES.movement.crouchEyeHeight
        : RULES.movement.eyeHeight;
      this.eyeOf = followed.id;
    } else this.eyeOf = self.status === 'spectating' ? -1 : self.id;
  }

  #showProgress(): void {
    const { phase, phaseEndsAt } = this.progress;
    this.secondsLeft =
      phaseEndsAt > 0 ? Math.max(0, phaseEndsAt - this.replica.viewTick) / TICK_RATE : Infinity;
    if (phase === this.#phase) return;
    this.#phase = beginEvent(this.#event, 'phase', -1).text = phase;
    this.effects.add(this.#event);
  }
}
