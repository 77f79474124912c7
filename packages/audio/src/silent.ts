import type { AudioBackend } from './backend.js';

/** A back end that plays nothing and loads nothing: for servers, tests and `?sound=off`. */
export function silentAudio(): AudioBackend {
  const nothing = (): void => {};
  const bus = { level: 0, setGain: nothing, setEffects: nothing };
  return {
    state: 'unavailable',
    get time() {
      return performance.now() / 1000;
    },
    master: bus,
    connect: nothing,
    setPaused: nothing,
    decode: () => Promise.resolve({ duration: 0, loopDuration: 0 }),
    createClip(channels, sampleRate) {
      const duration = channels[0].length / sampleRate;
      return { duration, loopDuration: duration };
    },
    createBus: () => bus,
    createReverb: () => ({ setGain: nothing, dispose: nothing }),
    startVoice: () => ({ update: nothing, stop: nothing }),
    dispose: nothing,
  };
}
