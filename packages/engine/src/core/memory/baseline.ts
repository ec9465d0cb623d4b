import { confidenceOf } from '../confidence/scores.ts';
import { HOUR, isWithin, listings } from '../interview/history.ts';
import type { Interview } from '../interview/interview.ts';
import { loadInterview } from '../interview/logbook.ts';
import { thresholdsFor } from '../rules/thresholds.ts';
import { keywordsOf, similarity } from '../text/keywords.ts';
import type { Turn } from '../turn.ts';

export interface Baseline {
  /** The earlier composite. */
  readonly previous: number;
  /** The name of the interview, or the layer of memory, that it comes from. */
  readonly from: string;
  /** Only the log has the answers. */
  readonly interview?: Interview;
}

/** The most recent composite of a skill for a request like this one. */
export async function baselineFor(turn: Turn, skill: string, request: string): Promise<Baseline | undefined> {
  const { recallHours, memorySimilarity } = await thresholdsFor(turn.rulebook);
  const keywords = keywordsOf(turn.rulebook.phrases, request);
  for (const listing of listings(turn)) {
    if (listing.status !== 'confirmed' || listing.skill !== skill || !isWithin(turn, listing.at, recallHours * HOUR)) continue;
    const interview = similarity(keywords, listing.keywords) > memorySimilarity ? loadInterview(turn, listing.name) : undefined;
    const confidence = interview && confidenceOf(interview);
    if (interview && confidence) return { previous: confidence.composite, from: interview.name, interview };
  }
  return undefined;
}
