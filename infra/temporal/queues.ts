/** Queue names hold the database's own id, so that a worker on another database never takes this one's work. */
export function mainQueue(installation: string): string {
  return `proctor-${installation}`;
}

export function endpointQueue(installation: string, endpoint: string): string {
  return `proctor-${installation}-${endpoint}`;
}

export function workflowLink(temporalUi: string | null, workflowId: string): string | null {
  return temporalUi && `${temporalUi}/workflows/${encodeURIComponent(workflowId)}`;
}
