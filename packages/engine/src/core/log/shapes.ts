import { InputError, message } from '../message.ts';
import type { LogName, LogRecord } from './record.ts';

type Shape = (value: unknown) => boolean;

const text: Shape = (value) => typeof value === 'string';
const number: Shape = (value) => typeof value === 'number';
const maybe = (shape: Shape): Shape => (value) => value === undefined || shape(value);
const listOf = (shape: Shape): Shape => (value) => Array.isArray(value) && value.every(shape);
const texts = listOf(text);

function fields(shapes: Readonly<Record<string, Shape>>): Shape {
  const entries = Object.entries(shapes);
  return (value) => typeof value === 'object' && value !== null && !Array.isArray(value) && entries.every(([key, shape]) => shape((value as Record<string, unknown>)[key]));
}

const VALUES = new Map<unknown, Shape>([['text', text], ['choice', text], ['list', texts], ['ranking', texts], ['range', fields({})]]);
const hasValue: Shape = (data) => VALUES.get((data as { type: unknown }).type)?.((data as { value: unknown }).value) ?? false;
const answered = fields({ topic: text, source: text, evidence: maybe(text), words: maybe(text) });
const answer: Shape = (data) => answered(data) && hasValue(data);

const ENTRY = { topic: fields({ id: text }), stage: text, state: text };
const changes = listOf(fields({ kind: text }));
const labelled = listOf(fields({ label: text, text }));
const conflicts = listOf(fields({ id: text, sides: listOf(fields({ name: text, text, changes })) }));
const proposal = fields({ id: text, kind: text, title: text, why: text, target: text, source: maybe(text), changes, conflicts, impact: listOf(fields({ id: text })), notes: texts });
const link = fields({ from: text, type: text, to: text });
const [aboutStage, aboutTopic, aboutRules, aboutTopics] = [fields({ stage: text }), fields({ topic: text }), fields({ rules: texts }), fields({ topics: texts })];
const reasoned = fields({ name: text, why: text });

/** What the folds rely on in each event's data. A type that is not here has nothing that they read, or comes from a later release. */
const SHAPES: ReadonlyMap<string, Shape> = new Map(Object.entries({
  'interview.opened': fields({
    ...{ name: text, spec: maybe(text), skill: text, request: text, session: text, budget: number, entries: listOf(fields(ENTRY)) },
    definition: fields({ id: text, stages: listOf(fields({ id: text })) }),
    footing: maybe(fields({ workflow: text })),
    context: maybe(fields({})),
  }),
  'interview.resumed': fields({ session: text }),
  'interview.listed': fields({ name: text, spec: maybe(text), kind: text, skill: text, status: text, session: text, keywords: texts }),
  'stage.entered': aboutStage,
  'stage.completed': aboutStage,
  'topic.suggested': fields({ topic: text, items: texts }),
  'topic.added': fields(ENTRY),
  'topic.dropped': aboutTopic,
  'budget.extended': fields({ budget: number, topics: texts }),
  'user.replied': fields({ text }),
  'reply.kept': fields({ record: text, text }),
  'answer.recorded': answer,
  'answer.upheld': aboutTopic,
  'answer.retracted': fields({ ids: texts }),
  'answer.trimmed': fields({ topic: text, items: texts }),
  'answer.restored': fields({ ids: texts, answers: listOf(fields({ place: number, answer })), entries: listOf(fields(ENTRY)) }),
  'answer.doubted': fields({ topic: text, doubts: listOf(fields({ topic: text, by: text })) }),
  'decision.filed': fields({ id: text, title: text, why: maybe(text), alternatives: maybe(texts), cites: maybe(texts) }),
  'decision.moved': fields({ id: text, stance: text, status: text, why: text, cause: maybe(text) }),
  'decision.removed': fields({ id: text }),
  'decision.linked': link,
  'decision.unlinked': link,
  'branch.forked': fields({ name: text, from: text, at: texts, decision: maybe(text) }),
  'branch.archived': reasoned,
  'gate.opened': proposal,
  'gate.revised': proposal,
  'gate.resolved': fields({ id: text, resolution: text, why: text, undo: changes }),
  'gate.rolled-back': fields({ id: text, why: text }),
  'research.opened': fields({ name: text, question: text, subtype: text, criteria: texts, context: labelled, stage: maybe(text), branch: text }),
  'research.found': fields({ name: text, text, sources: texts, confidence: text }),
  'research.submitted': fields({ name: text, gate: text, recommendation: text }),
  'research.deferred': reasoned,
  'research.closed': reasoned,
  'research.unaided': reasoned,
  'memory.kept': fields({ name: text, skill: text, answers: labelled }),
  'session.joined': fields({ interview: text }),
  'session.hinted': fields({ request: text }),
  'files.reported': fields({ paths: texts }),
  'text.displayed': fields({ piece: fields({ block: text, index: number, text }) }),
  'question.shown': fields({ shown: maybe(fields({ kind: text })) }),
  'question.asking': fields({ questions: listOf(fields({ question: text, options: texts })) }),
  'requirement.met': aboutTopics,
  'requirement.reopened': aboutTopics,
  'risk.proposed': aboutRules,
  'risk.queried': aboutRules,
  'risk.granted': aboutRules,
}));

const hasEnvelope = fields({ branch: text, parents: texts, actor: fields({ kind: text, name: maybe(text), email: maybe(text) }) });

const sound = new WeakSet<readonly LogRecord[]>();

/** The records of a log, unless one of them has the form of a record and the wrong data, as after an edit by hand. */
export function checkShapes(log: LogName, records: readonly LogRecord[]): readonly LogRecord[] {
  const wrong = sound.has(records) ? undefined : records.find((record) => !hasEnvelope(record) || SHAPES.get(record.type)?.(record.data) === false);
  if (wrong) throw new InputError(message('state.misshapen', { name: log, id: wrong.id, type: wrong.type }));
  sound.add(records);
  return records;
}
