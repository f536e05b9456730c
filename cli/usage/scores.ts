import type { Command } from 'commander';

export function scoreCommands(program: Command): void {
  void program;
}
