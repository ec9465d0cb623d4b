import { memoryProject, memorySession } from '../support/memory.ts';

export const SETUP = {
  name: 'setup',
  preamble: 'Before I scaffold.',
  required: ['platform'],
  optional: ['parts'],
  questions: [
    { field: 'platform', text: 'Which platform?', options: ['Desktop', 'Web'], default: 2 },
    { field: 'parts', text: 'Which parts?', options: ['API', 'UI'], multi: true },
  ],
};

export const startLine = (contract: object) => `askfirst start --contract '${JSON.stringify(contract)}'`;

/** A session in which the agent has started a contract, whose first question has yet to be shown. */
export async function borrowed(contract: object = SETUP, project = memoryProject()) {
  const chat = memorySession(project);
  return { chat, first: await chat.shell(startLine(contract)) };
}
