export { getWorldBounds, setConcealed } from './conceal.js';
export { onView, type Opening, type ViewListener } from './view-listeners.js';
