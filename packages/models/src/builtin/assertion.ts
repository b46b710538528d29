import type { Proposal } from '@vayl/memory';
import type { Holds } from './words/verbs.ts';

/** Something has a value. */
export interface State {
  act: 'state';
  /** Null when the wording names none, as in "We moved to pnpm". */
  attribute: string | null;
  /** The attribute to use when neither the wording nor a current fact gives one. */
  fallback?: string;
  value: string;
  holds: Holds;
  /** Whether the wording says that this is new. A frame sets it false when even "now" would leave that in doubt. */
  change?: boolean;
  /** Whether it says "back" or "reverted". */
  returns?: boolean;
  /** Whether an adverb says so, as "now" does, and not merely a verb such as "started". */
  renewed?: boolean;
  /** The value that it replaces, if named. */
  old?: string;
  /** The attribute that cannot hold the same value at once, as `dislikes` is to `likes`. */
  opposite?: string;
}

/** Something no longer holds. */
export interface End {
  act: 'end';
  /** The value or the thing that ended. */
  phrase: string;
  /** Words that narrow it, as in "Redis *for sessions*". */
  qualifier?: string;
  /** For whom it ended, as in "stopped *for Ana*". */
  owner?: string;
  /** The relation that ended, when the wording gives one. */
  attribute?: string;
  /** Whether only a value can be meant, and not a thing with all its facts. */
  valueOnly?: boolean;
  /**
   * When the words are kept as a note although they retire a fact: `always` for a departure, and `subject` for
   * "the offsite is cancelled" if the offsite was a subject, so that no removed value lives on in the note.
   */
  news?: 'always' | 'subject';
  /** As in `Done`. */
  aside?: boolean;
  /** For "used to": the value to file as history if it is not current. */
  past?: Assertion<State>;
}

/** Something was done, which may complete a task. */
export interface Done {
  act: 'done';
  phrase: string;
  /** What the verb says was done to it, if it says more than "finished". */
  verb?: string;
  /** Whether the clause is also read another way, so that nothing is lost if no task fits. */
  aside?: boolean;
}

export interface Note {
  act: 'note';
  change?: boolean;
  renewed?: boolean;
  /** The name of what it says was got or begun, which may be in place of something that ended. */
  acquired?: string;
  /** The words of its subject. */
  topic?: string;
}

/** What a frame makes of a clause. It may say whom the clause is about, where that is not its subject. */
export type Meaning = (State | End | Done | Note) & { entity?: string | null; scope?: string };

export interface Circumstances extends Pick<Proposal, 'scope' | 'confidence' | 'from' | 'until' | 'stance'> {
  entity: string | null;
  /** With no entity: "I", "we", or nobody named, as in "moved to Friday". */
  person: 'i' | 'we' | 'unnamed';
  /** The words that say it, without any old value. */
  statement: string;
  /** The words to keep if it cannot be placed. */
  said: string;
  /** The whole sentence that it is part of. */
  sentence?: string;
  /** Whether it says "any more" or "no longer". */
  ceased?: boolean;
  /** Whether it puts right something said before. */
  corrects?: boolean;
  /** Whether it comes on top of what is known: "also", "too". */
  also: boolean;
}

/** One thing that a message says, before it is compared with the current facts. */
export type Assertion<Act = State | End | Done | Note> = Act & Circumstances;

export const TODO = 'todo';
export const USES = 'uses';
export const MEDICATION = 'medication';
