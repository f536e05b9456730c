import type { Command } from 'commander';

export function webCommands(program: Command): void {
  void program;
}
