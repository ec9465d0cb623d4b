import { cancel, confirm, pause, skip } from '../interview/close.ts';
import { waitingIn } from '../interview/answers.ts';
import { latestInterview } from '../interview/logbook.ts';
import { reply } from '../interview/reply.ts';
import { nextStep } from '../interview/step.ts';
import { readControl } from '../replies/control.ts';
import { tell, type Turn } from '../turn.ts';
import type { Call } from './call.ts';
import { findInterview, openTarget, refuse } from './target.ts';

export async function answer(turn: Turn, call: Call): Promise<void> {
  const [text = ''] = call.args;
  await reply(turn, openTarget(turn, call), text, readControl(turn.rulebook.phrases, text));
}

export async function confirmSummary(turn: Turn, call: Call): Promise<void> {
  if (latestInterview(turn)?.status !== 'open' && findInterview(turn, undefined)?.status === 'confirmed') return tell(turn, 'status.confirmed');
  const interview = openTarget(turn, call);
  const step = await nextStep(turn, interview);
  if (step.kind !== 'summary') refuse('command.not-ready', { open: waitingIn(interview).map(({ topic }) => topic.id) });
  confirm(turn, interview, step.digest);
}

export function leave(turn: Turn, call: Call): void {
  const interview = openTarget(turn, call);
  if (call.name === 'pause') pause(turn, interview, 'asked');
  else (call.name === 'skip' ? skip : cancel)(turn, interview);
}
