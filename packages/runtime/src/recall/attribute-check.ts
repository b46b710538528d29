import { byScore, type Query, type Scored, STAND_INS, sameAttribute, searchText, terms } from '@vayl/memory';
import type { Embedder } from '@vayl/models';
import { meaningsOf, similarityOf } from './meaning.ts';

const CHECKED = 6;

/**
 * A shared name or measure makes any two short texts look alike. When the best facts share nothing else with the
 * question, both are compared again without it, so that "Where does Bob work?" is not answered with his cat.
 */
export async function checkAttributes<Item extends Scored>(
  embedder: Embedder | null,
  query: Query,
  scored: Item[],
): Promise<Item[]> {
  const lead = scored.find(({ standing }) => standing === 'answers' || standing === 'doubtful');
  if (lead?.standing !== 'doubtful' || !embedder) return scored;
  const doubted = scored.filter(({ standing }) => standing === 'doubtful').slice(0, CHECKED);
  const shared = new Set([
    ...query.names.flatMap((name) => (name.marked ? name.terms : [])),
    ...lead.fit.entity,
    ...STAND_INS,
    ...lead.fit.met.flatMap(({ term, role }) => (role === 'generic' ? [] : term)),
  ]);
  const rest = (text: string): string =>
    text
      .split(/\s+/)
      .filter((word) => !terms(word).some((term) => shared.has(term)))
      .join(' ') || text;

  const texts = [query.text, ...doubted.map(({ fact }) => searchText(fact))];
  const [asked, ...meanings] = await meaningsOf(embedder, texts.map(rest));
  return scored
    .map((item): Item => {
      const similarity = similarityOf(asked, meanings[doubted.indexOf(item)]);
      return doubted.includes(item) && sameAttribute(query, item.fit, similarity)
        ? { ...item, standing: 'answers', score: item.score + similarity }
        : item;
    })
    .sort(byScore);
}
