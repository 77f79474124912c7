export { librariesBeside } from './plan-files.js';
export { watchPlan, type WatchedPlan, type WatchPlanOptions } from './watch-plan.js';
