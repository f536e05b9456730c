export { campaignWorkflow } from './campaign.js';
export { runWorkflow } from './run.js';
