import { createAudio, webAudio } from '../../src/index.js';

// Made as the page loads, before anything could count as a gesture.
const context = new AudioContext();
const errors = [];
const states = [];
const onError = (error) => errors.push(error.code);
const audio = createAudio({ backend: webAudio({ context }), baseUrl: '/sounds/', onError });
audio.on('state', (state) => states.push(state));
const hum = audio.createSound({
  seconds: 20,
  sample: (t) => Math.sin(t * 2000) / 4,
  sampleRate: 8000,
});
const early = { loop: audio.play(hum, { loop: true }), shot: audio.play(hum) };

const elements = [];
const createSource = context.createMediaElementSource.bind(context);
context.createMediaElementSource = (element) => (elements.push(element), createSource(element));

function setHidden(hidden) {
  Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
  document.dispatchEvent(new Event('visibilitychange'));
}

document.body.style.height = '100vh';
Object.assign(window, { audio, context, createAudio, early, elements, errors, setHidden, states });
