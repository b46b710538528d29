import { byScore, type Query, type Scored, STAND_INS, sameAttribute, searchText, terms } from '@vayl/memory';
import type { Embedder } from '@vayl/models';
import { meaningsOf, similarityOf } from './meaning.ts';

const CHECKED = 6;

/**
 * A shared name makes any two short texts look alike. When the best facts share nothing else with the question, both
 * are compared again without it, so that "Where does Bob work?" is not answered with his cat.
 */
export async function checkAttributes<Item extends Scored>(
  embedder: Embedder | null,
  query: Query,
  scored: Item[],
): Promise<Item[]> {
  const lead = scored.find(({ standing }) => standing === 'answers' || standing === 'named');
  if (lead?.standing !== 'named' || !embedder) return scored;
  const doubted = scored.filter(({ standing }) => standing === 'named').slice(0, CHECKED);
  const names = new Set([
    ...query.names.flatMap((name) => (name.marked ? name.terms : [])),
    ...lead.fit.entity,
    ...STAND_INS,
  ]);
  const nameless = (text: string): string =>
    text
      .split(/\s+/)
      .filter((word) => !terms(word).some((term) => names.has(term)))
      .join(' ') || text;

  const texts = [query.text, ...doubted.map(({ fact }) => searchText(fact))];
  const [asked, ...meanings] = await meaningsOf(embedder, texts.map(nameless));
  return scored
    .map((item): Item => {
      const similarity = similarityOf(asked, meanings[doubted.indexOf(item)]);
      return doubted.includes(item) && sameAttribute(query, item.fit, similarity)
        ? { ...item, standing: 'answers', score: item.score + similarity }
        : item;
    })
    .sort(byScore);
}
