import { defineSignal } from '@temporalio/workflow';

/** Something changed in PostgreSQL: look again. */
export const wake = defineSignal('wake');
export const pause = defineSignal('pause');
export const resume = defineSignal('resume');
