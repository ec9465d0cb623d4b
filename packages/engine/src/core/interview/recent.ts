import type { Facts } from '../facts/fact.ts';
import { thresholdsFor } from '../rules/thresholds.ts';
import { keywordsOf, similarity } from '../text/keywords.ts';
import type { Turn } from '../turn.ts';
import { workIfWanted } from '../work/wanted.ts';
import { listings, projectRecords, type Listing } from './history.ts';

export const HOUR = 3_600_000;

const isWithin = (turn: Turn, at: string, span: number): boolean => Date.parse(turn.world.now) - Date.parse(at) < span;

async function recentlyConfirmed(turn: Turn, skill: string): Promise<readonly Listing[]> {
  const { recallHours } = await thresholdsFor(turn.rulebook);
  return listings(turn).filter((listing) => listing.status === 'confirmed' && listing.skill === skill && isWithin(turn, listing.at, recallHours * HOUR));
}

/** The recent confirmed interview of a skill whose keywords a request repeats most fully, whatever it adds to them. */
export async function repeatedInterview(turn: Turn, skill: string, request: string): Promise<{ name: string; overlap: number } | undefined> {
  const words = keywordsOf(turn.rulebook.phrases, request);
  return (await recentlyConfirmed(turn, skill))
    .map(({ name, keywords }) => ({ name, overlap: (100 * keywords.filter((word) => words.includes(word)).length) / Math.max(keywords.length, 1) }))
    .sort((a, b) => b.overlap - a.overlap)[0];
}

/** The recent confirmed interview of a skill that is most like a request. */
export async function closestInterview(turn: Turn, skill: string, request: string): Promise<{ name: string; similarity: number } | undefined> {
  const keywords = keywordsOf(turn.rulebook.phrases, request);
  return (await recentlyConfirmed(turn, skill))
    .map((listing) => ({ name: listing.name, similarity: similarity(keywords, listing.keywords) }))
    .sort((a, b) => b.similarity - a.similarity)[0];
}

export async function historyFacts(turn: Turn, skill: string, request: string): Promise<Facts> {
  const { skipDays } = await thresholdsFor(turn.rulebook);
  const skips = projectRecords(turn).filter(({ type, data, at }) => {
    const skipped = type === 'gate.bypassed' ? data.reason === 'explicit_user_request' && !data.moot : data.status === 'skipped' && !data.unattended;
    return skipped && data.skill === skill && isWithin(turn, at, skipDays * 24 * HOUR);
  });
  return {
    ...(await workIfWanted(turn))?.facts,
    'history.similarity': (await closestInterview(turn, skill, request))?.similarity ?? 0,
    'history.overlap': (await repeatedInterview(turn, skill, request))?.overlap ?? 0,
    'history.skips': skips.length,
    'session.confirmed': listings(turn).some(({ name, status }) => name === turn.session.interview && status === 'confirmed'),
  };
}
