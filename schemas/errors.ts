/** Something that the operator can fix. Its message names the cause and the fix, and is shown without a stack. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

/** A server or program that Proctor needs is missing or away. Shown without a stack too. */
export class SetupError extends Error {
  override readonly name: string = 'SetupError';
}

export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** The `code` that Node and `pg` put on their errors. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}
