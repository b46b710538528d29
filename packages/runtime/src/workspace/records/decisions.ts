import { listDecisions } from '@vayl/db';
import { terms } from '@vayl/memory';
import { quoted } from '../views.ts';
import { type Finder, placed } from './record.ts';

/** Decisions have no keyword index, so a query looks through this many of the newest in reach. */
const SEARCHED = 101;

export const findDecisions: Finder = async (search) => {
  const newest = await listDecisions(search.tx, search.query === null ? search : { ...search, limit: SEARCHED });
  return newest
    .flatMap(({ id, at, ref, openings }) => {
      const [action_summary, question, answer] = ['action_summary', 'question', 'answer'].map((part) => {
        const text = openings[part]?.value;
        return typeof text === 'string' ? text : null;
      });
      const words = terms([action_summary, question, answer].join(' '));
      if (search.query !== null && !search.terms.some((term) => words.includes(term))) return [];
      const summary = action_summary ? quoted(action_summary, 120) : '(text erased)';
      return { id, ...placed(ref, at), summary, details: { action_summary, question, answer } };
    })
    .slice(0, search.limit);
};
