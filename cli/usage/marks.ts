import type { Command } from 'commander';

export function markCommands(program: Command): void {
  void program;
}
