/** Every write sets all three in one message, so half of one shows. */
export const SUBJECTS = ['editor', 'shell', 'address'];
export const ERASABLE = 'address';
/** Changed only by approval. */
export const GATED = 'dose';

export interface Space {
  tenant: string;
  user: string;
}

/** One call as its client saw it. */
export interface Operation extends Space {
  kind: 'write' | 'propose' | 'approve' | 'erase subject' | 'erase user';
  /** Unique to the write or proposal. */
  value: string;
  outcome: 'acknowledged' | 'refused' | 'unknown';
  /** It took effect, if at all, between these two times. A call whose outcome is unknown never ends. */
  start: number;
  end: number;
  message?: number | undefined;
}

export interface Violation {
  rule:
    | 'lost write'
    | 'half write'
    | 'applied twice'
    | 'refused but stored'
    | 'slot'
    | 'approval'
    | 'erased but present'
    | 'tenant crossed'
    | 'audit'
    | 'internal error';
  detail: string;
}

export interface Journal {
  operations: Operation[];
  /** Those that were plain as they happened. The checker finds the rest. */
  violations: Violation[];
}
