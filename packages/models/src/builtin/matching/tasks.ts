import type { Fact } from '@vayl/memory';
import { type Assertion, type Done, TODO } from '../assertion.ts';
import { best, type Keys, keysOf, shared, valueKeys } from './keys.ts';
import { ownership } from './owner.ts';

const INCIDENTAL = keysOf('today tonight tomorrow later earlier soon week weekend month next out up some time task');

/** The tasks that a deed completes. */
export function completedTasks(done: Assertion<Done>, facts: Fact[]): Fact[] {
  const said = keysOf(`${done.verb ?? ''} ${done.phrase}`);
  const tasks = facts.filter((fact) => fact.subject.endsWith(TODO) && ownership(done, fact) > 0);
  return best(tasks, (fact) => {
    // "I saw the dentist" does not complete "call the dentist".
    if (done.verb && shared(keysOf(done.verb), valueKeys(fact)) === 0 && keysOf(done.verb).size > 0) return 0;
    const score = taskScore(said, fact);
    return score > 0.6 ? score : 0;
  });
}

/** How well some words cover a task, or are covered by it, from 0 to 1. */
export function taskScore(words: Keys, task: Fact): number {
  const [said, wanted] = [words.difference(INCIDENTAL), keysOf(task.value).difference(INCIDENTAL)];
  const common = shared(said, wanted);
  const smaller = Math.min(said.size, wanted.size);
  // "Sent the quote to Acme" is not "send the quote to Globex".
  const names = keysOf(task.value.match(/\b[\p{Lu}\d]\S*/gu)?.join(' '));
  const other = shared(names, said) < names.size && common < said.size;
  const partly = / and /.test(task.value) && common < wanted.size && said.size < wanted.size;
  if (common === 0 || other || partly || (common < smaller && common < 3)) return 0;
  return (common / smaller) * 0.75 + (common / Math.max(said.size, wanted.size)) * 0.25;
}
