import { statedIn, subjectAskedIn } from './sentences.ts';

interface Shown {
  id: number;
  subject: string;
  value: string;
}

const after = (prompt: string, heading: string): string => prompt.slice(prompt.lastIndexOf(heading) + heading.length);

function ours(prompt: string): object {
  const input: { message?: string; current?: Shown[]; question?: string; facts?: Shown[] } = JSON.parse(prompt);
  if (input.question) {
    const asked = subjectAskedIn(input.question);
    const fact = input.facts?.find(({ subject }) => subject === asked);
    return { answer: fact?.value ?? null, facts: fact ? [fact.id] : [] };
  }
  if (!input.message) return { ok: true };
  const facts = statedIn(input.message).map(({ attribute, entity, value, statement, subject }) => {
    const targets = input.current?.filter((fact) => fact.subject === subject).map(({ id }) => id);
    return { subject: attribute, entity, value, statement, targets, op: 'set', kind: 'state', confidence: 0.95 };
  });
  return { facts };
}

function original(prompt: string): object | string {
  if (prompt.startsWith('FACTS:')) {
    const asked = subjectAskedIn(after(prompt, 'QUESTION:'));
    return new RegExp(`\\b${asked}=(\\w+)`).exec(prompt)?.[1] ?? "I don't know.";
  }
  const facts = statedIn(after(prompt, 'NEW statement:')).map(({ subject, value, changed }) => {
    const target = changed && new RegExp(`"id": (\\d+), "subject": "${subject}"`).exec(prompt)?.[1];
    return {
      subject,
      value,
      kind: 'state',
      scope: 'global',
      time_ref: 'current',
      action: changed ? 'SUPERSEDE' : 'ADD',
      confidence: 0.95,
      target_id: target ? Number(target) : null,
    };
  });
  return { facts };
}

function mem0(prompt: string): object {
  const stated = statedIn(after(prompt, '## New Messages'));
  return { memory: stated.map(({ statement }, id) => ({ id: String(id), text: statement, attributed_to: 'user' })) };
}

function hindsight(prompt: string): object {
  const unsaid = { when: 'N/A', where: 'N/A', who: 'N/A', why: 'N/A' };
  const facts = statedIn(prompt).map(({ statement, entity, value }) => {
    return { what: statement, ...unsaid, fact_type: 'world', fact_kind: 'conversation', entities: [entity, value] };
  });
  return { facts };
}

const PRODUCTS: Record<string, (prompt: string) => object | string> = { ours, original, mem0, hindsight };

/** What a faultless model would say to a product's last message. It knows only the facts that the prompt shows it. */
export function complete(product: string, prompt: string): string {
  const reply = PRODUCTS[product]?.(prompt);
  if (reply === undefined) throw new Error(`no product is called ${product}`);
  return typeof reply === 'string' ? reply : JSON.stringify(reply);
}
