/** Where a secret lies in a text, as a half-open range. */
export interface Finding {
  kind: string;
  start: number;
  end: number;
}

export const MASK = '[masked]';
