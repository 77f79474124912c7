export { watchPlan, type WatchedPlan, type WatchPlanOptions } from './watch-plan.js';
