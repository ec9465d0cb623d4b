import { MAIN } from '../branches/view.ts';
import type { LogRecord } from '../log/record.ts';
import type { Answer, Interview, InterviewEvent, Opening } from './interview.ts';

export function interviewFrom({ entries, ...opening }: Opening, at: string): Interview {
  return {
    ...opening,
    status: 'open',
    branch: MAIN,
    openedAt: at,
    updatedAt: at,
    stages: opening.definition.stages.map((stage, n) => ({ ...stage, status: n === 0 ? 'active' : 'pending', turns: 0 })),
    entries: new Map(entries.map((entry) => [entry.topic.id, entry])),
    answers: new Map(),
    asked: new Set(),
    replies: [],
    declined: false,
    specRequested: false,
  };
}

/** A follow-up makes sense only beside the answer that raised it. */
function dropFollowUps(interview: Interview, gone: readonly string[]): void {
  for (const [id, { after }] of interview.entries) {
    if (after === undefined || !gone.includes(after)) continue;
    const answers = interview.answers.get(id) ?? [];
    interview.entries.delete(id);
    interview.answers.delete(id);
    dropFollowUps(interview, answers.map((answer) => answer.id));
  }
}

function addAnswer(interview: Interview, answer: Answer): void {
  const entry = interview.entries.get(answer.topic);
  const answers = interview.answers.get(answer.topic) ?? [];
  const replaced = answers.at(-1);
  if (replaced && !entry?.topic.many) dropFollowUps(interview, [replaced.id]);
  answers.push(answer);
  interview.answers.set(answer.topic, answers);
  if (answer.asked && !entry?.free) interview.asked.add(answer.topic);
  if (answer.provisional) interview.provisional = answer;
  if (interview.escaped === answer.topic) interview.escaped = undefined;
  interview.declined = false;
}

function retract(interview: Interview, ids: readonly string[]): void {
  for (const [topic, answers] of interview.answers) interview.answers.set(topic, answers.filter(({ id }) => !ids.includes(id)));
  dropFollowUps(interview, ids);
  Object.assign(interview, { provisional: undefined, escaped: undefined, declined: false });
}

function setState(interview: Interview, topic: string, state: 'planned' | 'dropped'): void {
  const entry = interview.entries.get(topic);
  if (entry) interview.entries.set(topic, { ...entry, state });
}

export function applyToInterview(interview: Interview, record: LogRecord<InterviewEvent>): void {
  const { type, data } = record;
  interview.updatedAt = record.at;
  switch (type) {
    case 'interview.opened':
      return;
    case 'interview.resumed':
      return void Object.assign(interview, { status: 'open', session: data.session });
    case 'interview.paused':
    case 'interview.skipped':
    case 'interview.cancelled':
    case 'interview.confirmed':
      return void Object.assign(interview, { status: type.slice('interview.'.length) });
    case 'stage.entered':
      // Later work is kept: a stage that is left waits as pending, with its answers.
      for (const stage of interview.stages) stage.status = stage.id === data.stage ? 'active' : stage.status === 'active' ? 'pending' : stage.status;
      return;
    case 'stage.completed':
      for (const stage of interview.stages) if (stage.id === data.stage) stage.status = 'done';
      return;
    case 'topic.added':
      return void interview.entries.set(data.topic.id, data);
    case 'topic.dropped':
      return setState(interview, data.topic, 'dropped');
    case 'topic.escaped':
      interview.offering = data.offer === true;
      return void (interview.escaped = data.topic);
    case 'budget.extended':
      interview.budget = data.budget;
      return data.topics.forEach((topic) => setState(interview, topic, 'planned'));
    case 'user.replied':
      interview.replies.push(data.text);
      interview.provisional = undefined;
      for (const stage of interview.stages) if (stage.status === 'active') stage.turns++;
      return;
    case 'answer.recorded':
      return addAnswer(interview, { ...data, id: record.id, reply: interview.replies.length });
    case 'answer.kept':
      return void (interview.provisional = undefined);
    case 'answer.retracted':
      return retract(interview, data.ids);
    case 'baseline.raised':
      return void Object.assign(interview, { footing: interview.footing && { ...interview.footing, baseline: data } });
    case 'baseline.dropped':
      return void Object.assign(interview, { footing: interview.footing && { ...interview.footing, baseline: undefined } });
    case 'summary.declined':
      interview.refusals = [...(interview.refusals ?? []), interview.replies.length];
      return void (interview.declined = true);
    case 'spec.requested':
      return void (interview.specRequested = true);
  }
}

/** The state of an interview, from its records in the order of ancestry. */
export function foldInterview(records: readonly LogRecord[]): Interview | undefined {
  let interview: Interview | undefined;
  for (const record of records as readonly LogRecord<InterviewEvent>[]) {
    if (interview) applyToInterview(interview, record);
    else if (record.type === 'interview.opened') interview = interviewFrom(record.data, record.at);
  }
  return interview;
}
