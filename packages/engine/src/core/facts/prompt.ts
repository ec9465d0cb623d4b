import type { FactTable } from './fact.ts';

export const PROMPT_FACTS = {
  'prompt.first': { type: 'boolean', description: 'The prompt opens the conversation.' },
  'prompt.words': { type: 'number', description: "How many words are the user's own." },
  'prompt.says': { type: 'list', values: 'meanings', description: "The vocabularies that the user's own words match." },
} as const satisfies FactTable;
