import type { FactTable } from './fact.ts';

export const ACTION_FACTS = {
  'command.program': { type: 'string', description: 'The program of one simple command, without its folder.' },
} as const satisfies FactTable;
