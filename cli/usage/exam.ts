import type { Command } from 'commander';

export function examCommands(program: Command): void {
  void program;
}
