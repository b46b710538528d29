import type { Embeddings } from '@vayl/db';
import { searchText } from '@vayl/memory';
import type { Embedder } from '@vayl/models';

/** The vectors that can be had now. Never call it inside a transaction. */
export async function embedAll(
  embedder: Embedder | null,
  facts: Parameters<typeof searchText>[0][],
): Promise<Embeddings | undefined> {
  if (!embedder || facts.length === 0) return undefined;
  const texts = [...new Set(facts.map(searchText))];
  const vectors = await embedder.embed(texts);
  const byText = new Map(texts.flatMap((text, index) => (vectors[index] ? [[text, vectors[index]] as const] : [])));
  return { model: embedder.model, byText };
}
