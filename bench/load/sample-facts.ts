const SYLLABLES = 'ba ce di fo gu ka le mi no pu ra se ti vo zu lan mer tos wik dor'.split(' ');
const ATTRIBUTES = 'database owner region language framework queue cache vendor editor tracker'.split(' ');

/** A pronounceable word that no other number gives. */
export function word(number: number, syllables = 4): string {
  let rest = number;
  let text = '';
  for (let i = 0; i < syllables || rest > 0; i++) {
    text += SYLLABLES[rest % SYLLABLES.length];
    rest = Math.floor(rest / SYLLABLES.length);
  }
  return `${text[0]?.toUpperCase()}${text.slice(1)}x`;
}

export interface SampleFact {
  entity: string;
  attribute: string;
  subject: string;
  value: string;
  statement: string;
  question: string;
}

/** The nth fact of a space, in its nth version. Ten facts share each entity, and a tenth of all share each attribute. */
export function sampleFact(n: number, version = 0): SampleFact {
  const entity = word(Math.floor(n / ATTRIBUTES.length));
  const attribute = ATTRIBUTES[n % ATTRIBUTES.length] ?? '';
  const value = word(n + version * 1_000_003, 6);
  return {
    entity,
    attribute,
    subject: `${entity.toLowerCase()}_${attribute}`,
    value,
    statement: `The ${attribute} of ${entity} is ${value}.`,
    question: `What is the ${attribute} of ${entity}?`,
  };
}

/** Visits 0 to size - 1 in a scattered order, each once before any comes again. */
export function scattered(turn: number, size: number): number {
  return (turn * 7919) % size;
}
