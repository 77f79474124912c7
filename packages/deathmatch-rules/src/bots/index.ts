export type { Brain } from './brain.js';
export { DEFAULT_BOT_PLAN } from './default-plan.js';
export { loadBots, type BotPlan, type LoadBotsOptions } from './load-bots.js';
export { createSimulation } from './simulation/simulation.js';
export type {
  Incident,
  Simulation,
  SimulationOptions,
  SimulationReport,
} from './simulation/types.js';
export { botVocabulary } from './vocabulary.js';
