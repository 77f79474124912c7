import { createAudio, webAudio } from '../../src/index.js';

const RATE = 48_000;
/** Whole render quanta: 62.5 frames a second. */
const FRAME = 768 / RATE;

/**
 * Renders a scene, which is the source of a function. That may return a function to call each frame.
 * What it puts in `notes` comes back with the samples.
 */
export async function render(seconds, source, options, argument) {
  const context = new OfflineAudioContext(2, Math.round(seconds * RATE), RATE);
  const errors = [];
  const notes = {};
  const world = { wallAtZ: undefined };
  const audio = createAudio({
    backend: webAudio({ context, panning: options.panning }),
    baseUrl: '/sounds',
    onError: ({ code, message }) => errors.push({ code, message }),
    lineOfSight: (a, b) => !((a[2] - world.wallAtZ) * (b[2] - world.wallAtZ) <= 0),
    ...options,
  });
  const tone = (hertz, defaults, seconds = 1) =>
    audio.createSound(
      { seconds, sample: (t) => 0.25 * Math.cos(2 * Math.PI * hertz * t) },
      defaults,
    );
  const frame = await (0, eval)(`(${source})`)({ audio, tone, notes, world, argument });
  audio.update();
  for (let i = 1; (i + 1) * FRAME < seconds; i++) {
    void context.suspend(i * FRAME).then(() => {
      try {
        if (typeof frame === 'function') frame(i * FRAME, (time) => Math.ceil(time / FRAME) === i);
        audio.update();
      } finally {
        void context.resume();
      }
    });
  }
  const buffer = await context.startRendering();
  audio.dispose();
  const encode = (channel) => {
    const bytes = new Uint8Array(buffer.getChannelData(channel).buffer);
    let text = '';
    for (let i = 0; i < bytes.length; i += 8192) {
      text += String.fromCharCode.apply(null, bytes.subarray(i, i + 8192));
    }
    return btoa(text);
  };
  return { left: encode(0), right: encode(1), errors, notes };
}
