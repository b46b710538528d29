import type { Meaning } from '@vayl/db';
import type { Embedder } from '@vayl/models';

/** A text's vector, if one can be had now. Never call it inside a transaction. */
export async function meaningOf(embedder: Embedder | null, text: string | undefined): Promise<Meaning | null> {
  const [vector] = embedder && text ? await embedder.embed([text]) : [];
  return embedder && vector ? { model: embedder.model, vector } : null;
}
