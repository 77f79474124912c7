export type * from './contract.js';
export { createDevice, listAdapters } from './create-device.js';
export type { DeviceOptions, LazyBackend } from './create-device.js';
export type * from './descriptors.js';
export type { Backend } from './backend/driver.js';
export { setFullscreen } from './fullscreen.js';
export { shadowVolumeState } from './presets.js';
export { requestedBackend } from './requested-backend.js';
export type { BindGroupLayout, Shader } from './shader/tree.js';
