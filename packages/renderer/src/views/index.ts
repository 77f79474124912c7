export type { ToneMapping } from '../gpu/pass-kind.js';
export { createCamera } from './camera.js';
export type { Camera, CameraOptions, CameraSettings } from './camera.js';
export type { Viewpoint } from './viewpoint.js';
