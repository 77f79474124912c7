export { createRecorder, type Recorder, type RecorderOptions } from './stored/recorder.js';
export { createReplay, type Replay, type ReplayOptions } from './stored/replay.js';
