import type { Message } from '@askfirst/engine/core/message';
import type { InterviewDefinition, Topic } from '@askfirst/engine/core/rules/catalogue';
import { atKey, problem, within, type Entry, type Site } from '../load/source.ts';
import { unknown, type Names } from './unknown.ts';

/** The `{names}` that the engine fills in, by where they may stand. */
export const PLACEHOLDERS = { question: new Set<string>(), writable: new Set(['spec']) } as const;

const checkPlaceholders = (site: Site, text: string, known: Names): readonly Message[] =>
  [...text.matchAll(/\{([A-Za-z][\w.-]*)\}/g)].flatMap(([, name = '']) => unknown(site, 'placeholder', name, known));

export function* checkTopic(entry: Entry<Topic>, topics: Names): Iterable<Message> {
  const { question, options = [], default: recommended, followUps = {} } = entry.item;
  yield* checkPlaceholders(within(entry, 'question'), question, PLACEHOLDERS.question);
  const fine = recommended === undefined ? options.length === 0 : recommended <= options.length;
  if (!fine) yield problem(within(entry, 'default'), options.length === 0 ? 'needless-default' : 'bad-default', { count: options.length });
  for (const [option, topic] of Object.entries(followUps)) {
    yield* unknown(atKey(entry, 'followUps', option), 'option', option, new Set(options.map((_, at) => String(at + 1))));
    yield* unknown(within(entry, 'followUps', option), 'topic', topic, topics);
  }
}

export function* checkInterview(entry: Entry<InterviewDefinition>, topics: Names): Iterable<Message> {
  const { stages } = entry.item;
  for (const [index, stage] of stages.entries()) {
    const site = within(entry, 'stages', index);
    const first = stages.findIndex(({ id }) => id === stage.id);
    if (first < index) yield problem(within(site, 'id'), 'duplicate', { noun: 'stage', id: stage.id, first: entry.source.locate(['stages', first]) });
    if (stage.topics !== 'mapped') for (const [at, topic] of stage.topics.entries()) yield* unknown(within(site, 'topics', at), 'topic', topic, topics);
    for (const [at, glob] of (stage.writable ?? []).entries()) yield* checkPlaceholders(within(site, 'writable', at), glob, PLACEHOLDERS.writable);
  }
}
