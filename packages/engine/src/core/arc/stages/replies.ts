import { refuse } from '../../commands/target.ts';
import { requireRole } from '../../gates/roles.ts';
import { record } from '../../interview/logbook.ts';
import { recordAnswer } from '../../interview/record-answer.ts';
import type { QuestionStep } from '../../interview/step.ts';
import { readControl } from '../../replies/control.ts';
import { LONGEST_FORM, saysOnly, wordsOf } from '../../replies/forms.ts';
import { readReply } from '../../replies/read.ts';
import type { Control } from '../../replies/reply.ts';
import type { Topic } from '../../rules/catalogue.ts';
import type { Heard } from '../../session/session.ts';
import { announce, instruct } from '../../turn.ts';
import type { Said } from '../words.ts';
import { addItems, itemsFor } from './amend.ts';
import { itemsIn } from './facts.ts';
import { moveOn } from './move.ts';
import { judgeSuggestion } from './suggestions.ts';

const says = ({ turn, text }: Said, ...meanings: readonly string[]): boolean =>
  text.length <= LONGEST_FORM && saysOnly(turn.rulebook.phrases, wordsOf(text), ...meanings);

function answerInvitation(said: Said, { topic }: QuestionStep, control: Control | undefined): Heard | undefined {
  const { turn, interview, text } = said;
  if (control?.name === 'delegate' || says(said, 'arc-covered')) {
    record(turn, interview, { type: 'stage.covered', data: {} });
    return 'answer';
  }
  const { kind } = readReply(turn.rulebook.phrases, undefined, text);
  const passes = kind === 'decline' || kind === 'unsure' || says(said, 'arc-none', 'reply-no');
  if (control || (!passes && kind !== 'text')) return undefined;
  const news = !passes && addItems(turn, interview, topic, itemsFor(interview, topic, text), { evidence: topic.question, provisional: true });
  record(turn, interview, { type: 'stage.invited', data: { news } });
  if (news) instruct(turn, 'agent.provisional');
  return news ? 'words' : 'answer';
}

function uphold({ turn, interview }: Said, { id, label }: Topic): Heard {
  requireRole(turn, 'contributor');
  record(turn, interview, { type: 'answer.upheld', data: { topic: id, asked: true } });
  announce(turn, 'stages.kept', { label });
  return 'answer';
}

function answerNone(said: Said, topic: Topic): Heard {
  const { turn, interview, text } = said;
  if (topic.many && interview.doubts.has(topic.id) && itemsIn(interview, topic.id).length > 0) return uphold(said, topic);
  if (topic.mandatory && !topic.mayBeNone) refuse('stages.not-none', { label: topic.label });
  requireRole(turn, 'contributor');
  recordAnswer(turn, interview, { type: 'text', value: text.trim(), topic: topic.id, source: 'user', evidence: topic.question, asked: true, none: true });
  return 'answer';
}

function answerQuestion(said: Said, step: QuestionStep, control: Control | undefined): Heard | undefined {
  const { topic } = step;
  if (step.invites) return answerInvitation(said, step, control);
  if (topic.widget?.type === 'yes-no' || step.offer) return undefined;
  // A bare "ok" must not swap the user's earlier answer for a default.
  if (said.interview.doubts.has(topic.id) && (control?.name === 'delegate' || says(said, 'arc-keep', 'reply-yes', 'reply-ok'))) {
    return step.pressed ? 'answer' : uphold(said, topic);
  }
  const isNone = topic.options ? !topic.mandatory && says(said, 'arc-none') : says(said, 'arc-none', 'reply-no');
  return isNone ? answerNone(said, topic) : undefined;
}

/** The replies that mean more in an arc than in any other interview. Each binds only to what is on the screen. */
export async function readStageReply(said: Said): Promise<Heard | undefined> {
  const { turn, interview, text, step, shown } = said;
  const control = readControl(turn.rulebook.phrases, text);
  if (step.kind === 'question') return shown?.kind === 'question' && shown.topic === step.topic.id ? answerQuestion(said, step, control) : undefined;
  if ((step.kind !== 'stage' && step.kind !== 'summary') || control || shown?.kind !== 'confirmation' || shown.digest !== step.digest) return undefined;
  if (step.kind === 'stage' && step.suggests) return says(said, 'arc-none') ? answerNone(said, step.suggests) : judgeSuggestion(turn, interview, step.suggests, text);
  if (readReply(turn.rulebook.phrases, undefined, text).kind !== 'accept') return undefined;
  requireRole(turn, 'planner');
  if (step.kind === 'summary') return undefined;
  await moveOn(turn, interview);
  return 'answer';
}
