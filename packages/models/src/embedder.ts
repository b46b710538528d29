import type { Health } from './model.ts';

export interface Embedder {
  /** Names the vector space. Vectors of two models are never compared. */
  model: string;
  /**
   * One unit vector per text, or null where it cannot be had now: the model is still downloading, or the
   * provider refused that text. Never rejects, and never waits for a download.
   */
  embed(texts: string[]): Promise<(Float32Array | null)[]>;
  /** Starts whatever `embed` needs, such as a download. Resolves to whether the embedder can be used. */
  prepare(): Promise<boolean>;
  health(): Promise<Health>;
  close(): Promise<void>;
}
