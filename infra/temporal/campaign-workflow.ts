import { WorkflowNotFoundError } from '@temporalio/client';
import { defineSearchAttributeKey } from '@temporalio/common';
import { SEARCH_ATTRIBUTES } from '../../schemas/work.js';
import type { Temporal } from './connect.js';
import { mainQueue } from './queues.js';

/** Has the campaign's workflow look at PostgreSQL again, and starts one if none is open. */
export async function wakeWorkflow(
  temporal: Temporal,
  installation: string,
  campaign: string,
): Promise<void> {
  const key = defineSearchAttributeKey(SEARCH_ATTRIBUTES.campaign, 'KEYWORD');
  await temporal.client.workflow.signalWithStart('campaignWorkflow', {
    workflowId: campaign,
    taskQueue: mainQueue(installation),
    args: [campaign],
    signal: 'wake',
    signalArgs: [],
    staticSummary: `campaign ${campaign}`.slice(0, 60),
    staticDetails:
      'Send the signal `pause` or `resume` to control this campaign. Its results are in PostgreSQL.',
    typedSearchAttributes: (await temporal.searchable()) ? [{ key, value: campaign }] : [],
  });
}

export interface WorkflowState {
  open: boolean;
  /** In lower case, such as "terminated"; "missing" where Temporal has none. */
  status: string;
  taskQueue?: string;
}

export async function workflowState(temporal: Temporal, campaign: string): Promise<WorkflowState> {
  try {
    const { status, taskQueue } = await temporal.client.workflow.getHandle(campaign).describe();
    return { open: status.name === 'RUNNING', status: status.name.toLowerCase(), taskQueue };
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return { open: false, status: 'missing' };
    throw error;
  }
}
