import type { ZfxError } from '@zfx/core';
import type { AudioState, Effect, ReverbSettings } from './types.js';

/**
 * What makes the noise. Distance, cones, Doppler, walls, zones, ducking and limits are all worked
 * out above it, so a back end only plays clips as it is told, and smooths each change.
 */
export interface AudioBackend {
  readonly state: AudioState;
  /** Seconds, on the clock that voices start by. */
  readonly time: number;
  readonly master: BusOutput;
  /** `wake` is to be called when the state changes, and a few times a second while it runs. */
  connect(wake: () => void): void;
  setPaused(paused: boolean): void;
  /** Rejects with `audio/unsupported` or `audio/undecodable`. */
  decode(bytes: Uint8Array, file: string): Promise<Clip>;
  createClip(channels: readonly Float32Array[], sampleRate: number): Clip;
  createBus(parent: BusOutput): BusOutput;
  createReverb(settings: Required<ReverbSettings>): ReverbOutput;
  startVoice(start: VoiceStart, mix: VoiceMix): VoiceOutput;
  /** Without this, music is decoded whole. */
  readonly startStream?: (start: StreamStart) => StreamOutput;
  dispose(): void;
}

/** Samples in a back end's own form. */
export interface Clip {
  readonly duration: number;
  /** Without what an encoder added at the ends. */
  readonly loopDuration: number;
}

/** A back end's side of a bus. */
export interface BusOutput {
  readonly level: number;
  setGain(gain: number, seconds: number): void;
  setEffects(effects: readonly Effect[]): void;
}

/** A back end's side of a room's reverb. */
export interface ReverbOutput {
  /** How much of the voices' reverb goes in. What is already in rings out. */
  setGain(gain: number): void;
  dispose(): void;
}

/** What a back end needs to start a voice. Times are seconds. */
export interface VoiceStart {
  readonly clip: Clip;
  readonly bus: BusOutput;
  readonly loop: boolean;
  readonly spatial: boolean;
  /** On the back end's clock. */
  readonly when: number;
  readonly offset: number;
  readonly fadeIn: number;
}

/** How a voice sounds now. The object is reused. */
export interface VoiceMix {
  gain: number;
  /** The gain into the reverb. */
  send: number;
  rate: number;
  /** Hz, or `Infinity`. */
  cutoff: number;
  /** The direction of the source: right, up and behind the listener. */
  x: number;
  y: number;
  z: number;
}

/** A back end's side of a voice. */
export interface VoiceOutput {
  update(mix: VoiceMix): void;
  stop(fade: number): void;
}

/** What a back end needs to stream music. Times are seconds. */
export interface StreamStart {
  readonly source: string | Blob;
  readonly bus: BusOutput;
  readonly loop: boolean;
  readonly volume: number;
  readonly fadeIn: number;
  /** Its first samples are playing. */
  onStart(): void;
  /** It ended by itself, or failed. */
  onEnd(error?: ZfxError): void;
}

/** A back end's side of streamed music. */
export interface StreamOutput {
  stop(fade: number): void;
}
