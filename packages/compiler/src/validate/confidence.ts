import { DIMENSIONS, type ConfidenceModel } from '@askfirst/engine/core/confidence/model';
import type { Message } from '@askfirst/engine/core/message';
import { problem, within, type Site } from '../load/source.ts';
import { unknown, type Names } from './unknown.ts';

export function* checkConfidence(site: Site, { workflows, defaultWorkflow, rubric, afterNoTopic }: ConfidenceModel, known: Names): Iterable<Message> {
  const checkTopics = (row: Site, topics: readonly string[] = []): readonly Message[] => topics.flatMap((id, at) => unknown(within(row, 'topics', at), 'topic', id, known));
  yield* unknown(within(site, 'defaultWorkflow'), 'workflow', defaultWorkflow, new Set(Object.keys(workflows)));
  yield* unknown(within(site, 'afterNoTopic'), 'topic', afterNoTopic, known);
  for (const [at, { topics }] of rubric.entries()) yield* checkTopics(within(site, 'rubric', at), topics);
  for (const [name, { weights, topics }] of Object.entries(workflows)) {
    const total = Number(DIMENSIONS.reduce((sum, id) => sum + weights[id], 0).toFixed(2));
    if (total !== 100) yield problem(within(site, 'workflows', name, 'weights'), 'bad-weights', { total });
    yield* checkTopics(within(site, 'workflows', name), topics);
  }
}
