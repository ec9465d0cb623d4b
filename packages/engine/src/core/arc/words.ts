import { branchWords, closedBranch } from '../branches/words.ts';
import { decisionWords } from '../decisions/words.ts';
import { gateReply } from '../gates/words.ts';
import type { Interview } from '../interview/interview.ts';
import type { Step } from '../interview/step.ts';
import { InputError } from '../message.ts';
import { researchWords } from '../research/words.ts';
import type { Heard, Shown } from '../session/session.ts';
import type { Turn } from '../turn.ts';
import { stageWords } from './stages/words.ts';
import { typedCommand } from './typed-command.ts';

/** A message of the user's in an open arc, with what was waited on and what was on the screen. */
export interface Said {
  readonly turn: Turn;
  readonly interview: Interview;
  readonly text: string;
  readonly step: Step;
  readonly shown: Shown | undefined;
}

/** Acts on a message if it is of the reader's kind. A refusal is an `InputError`, thrown before anything is recorded. */
export type Reader = (said: Said) => Heard | undefined | Promise<Heard | undefined>;

const READERS: readonly Reader[] = [
  typedCommand,
  gateReply,
  decisionWords,
  branchWords,
  researchWords,
  // On a closed branch it refuses whatever is left.
  closedBranch,
  stageWords,
];

/** What a message does to the arc beyond answering its question; undefined if nothing. */
export async function readArcWords(said: Said, readers = READERS): Promise<Heard | undefined> {
  try {
    for (const reader of readers) {
      const heard = await reader(said);
      if (heard) return heard;
    }
    return undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    said.turn.text.push(...error.problems);
    if (said.turn.world.host) said.turn.notice.push(...error.problems);
    return 'answer';
  }
}
