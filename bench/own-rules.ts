export const OWN_RULES_FILE = '.askfirst/rules/triggers/own.json';

/** A project's rule file, with an example each way for each rule. `from` varies it. No prompt of the benchmark is short enough to fire one. */
export function ownRules(count: number, from = 0): string {
  const rule = (number: number): object => ({
    id: `own-${number}`,
    description: 'A rule of the project.',
    conditions: {
      all: [
        { fact: 'prompt.words', operator: 'greaterThan', value: 1 },
        { fact: 'prompt.details', operator: 'lessThan', value: number + 5 },
        { fact: 'prompt.words', operator: 'lessThan', value: 3 },
      ],
    },
    event: { type: 'hint', params: { cause: 'missing' } },
    examples: { fires: ['ship it'], skips: ['ship the new page'] },
  });
  return JSON.stringify({ rules: Array.from({ length: count }, (_, number) => rule(from + number)) });
}
