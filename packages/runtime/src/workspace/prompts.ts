import { DAY, HOUR, iso } from '@vayl/memory';
import type { Lookup, Prompt } from '../mcp/prompt.ts';
import { getConversationTranscript, getTenantOverview, searchTenantRecords } from '../tools/workspace/index.ts';
import type { RecordType } from './records/index.ts';

function ago(name: string, given: string, unit: number): string {
  if (!/^[1-9]\d{0,3}$/.test(given.trim())) throw new RangeError(`'${name}' must be a whole number, as in 12.`);
  return iso(Date.now() - Number(given) * unit);
}

const records = (types: RecordType[], args: object): Lookup => ({
  tool: searchTenantRecords,
  args: { types, max_results: 25, ...args },
});

const morningTriage: Prompt = {
  name: 'morning_triage',
  title: 'Morning triage',
  description: 'What came in overnight, and what needs a person first.',
  arguments: [{ name: 'hours', description: 'How far back to look. 16 if left out.' }],
  plan({ hours = '16' }) {
    const since = ago('hours', hours, HOUR);
    return {
      task: `Brief me on this workspace since ${since}. Put first what needs a person: a pause, unacknowledged escalations, \
and conversations in which the customer spoke last. Then give new leads and appointments, and what the agents could not \
answer. Name the customer and id of each item, and suggest one next step. Take no action until I ask.`,
      lookups: [
        { tool: getTenantOverview, args: {} },
        records(['escalation'], {}),
        records(['conversation'], { since }),
        records(['lead', 'appointment', 'unanswered_question'], { since }),
      ],
    };
  },
};

const explainAgentReply: Prompt = {
  name: 'explain_agent_reply',
  title: 'Explain an agent reply',
  description: 'Why the agent said what it said in a conversation.',
  arguments: [
    { name: 'conversation_id', description: 'The conversation.', required: true },
    { name: 'user_id', description: 'The customer, if several have used this conversation id.' },
    { name: 'message_id', description: "The reply to explain. The agent's last if left out." },
  ],
  plan({ conversation_id, user_id, message_id }) {
    if (message_id && !/^\d{1,15}$/.test(message_id)) throw new RangeError("'message_id' must be a number, as in 12.");
    return {
      task: `Explain ${message_id ? `message #${message_id}` : "the agent's last reply"} in the conversation below. Say \
which stored facts it agrees with, who stated them and when, and whether any has since been retired or awaits approval. \
For facts from other conversations, call search_knowledge with this customer's user_id; for what the agent recorded at the \
time, call search_tenant_records with {"types": ["decision"]} and that user_id. If nothing stored supports the reply, say so.`,
      lookups: [{ tool: getConversationTranscript, args: { conversation_id, user_id, response_format: 'detailed' } }],
    };
  },
};

const draftKnowledgeFromGaps: Prompt = {
  name: 'draft_knowledge_from_gaps',
  title: 'Draft knowledge from gaps',
  description: 'Turn the questions that memory could not answer into facts to add.',
  arguments: [{ name: 'days', description: 'How far back to look. 7 if left out.' }],
  plan: ({ days = '7' }) => ({
    task: `Below are questions that the agents' memory could not answer. Group them by topic, most asked first. For each \
topic, check with search_knowledge whether it has been answered since. For the rest, draft the facts to store, as \
{"user_id": …, "facts": [{"subject": …, "value": …}]}. Never invent a value: mark what I must fill in. Store nothing.`,
    lookups: [records(['unanswered_question'], { since: ago('days', days, DAY), max_results: 100 })],
  }),
};

export const WORKSPACE_PROMPTS = [morningTriage, explainAgentReply, draftKnowledgeFromGaps];
