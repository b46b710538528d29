import { expect, test } from 'vitest';
import { newTenant } from '../support/suite.ts';
import { LONGEST_REPLY } from './arguments.ts';

const long = (start: string, length: number): string => `${start} `.padEnd(length, '发布窗口');

test('no reply is too long for a client when names, values and lists are at their limits', async () => {
  const admin = await newTenant();
  const short = async (tool: string, args: object = {}) => {
    const { status, text, data } = await admin.call(tool, args);
    expect.soft(status, `${tool}: ${text.slice(0, 300)}`).toBe(200);
    expect.soft(Buffer.byteLength(text), tool).toBeLessThan(LONGEST_REPLY);
    return data;
  };
  const subject = long('topic', 256);
  const about = { conversation_id: 'c', source: long('source', 256), speaker: long('speaker', 256) };
  const items = Array.from({ length: 200 }, (_, i) => ({ subject, op: 'add', value: long(`item ${i}`, 520) }));
  await short('remember', { ...about, facts: items });
  const largest = { ...about, text: long('topic', 100_000), metadata: { note: long('note', 15_900) } };
  const [{ id }] = (await short('remember', { ...largest, facts: [{ subject: 'essay', value: long('a', 20_000) }] }))
    .changes;
  const [note] = (await short('remember', { ...largest, verbatim: true })).changes;
  await short('remember', { ...about, facts: [{ subject, op: 'remove', value: items[0]?.value, confidence: 0.3 }] });

  const question = long('topic', 8000);
  const { decision_id = 1 } = await short('record_decision', { action_summary: long('did', 2000), question });
  await short('explain_decision', { decision_id });
  const { receipt_id = 1 } = await short('attest', { subject });
  await short('verify_receipt', { receipt_id });
  for (const memory_id of [id, note.id]) await short('get_memory', { memory_id });
  for (const tool of ['history', 'check_before_act']) await short(tool, { subject });
  for (const tool of ['recall_related', 'safe_recall']) await short(tool, { question });
  await short('recall', { question, explain: true, include_history: true, max_results: 100 });
  await short('list_memories', { limit: 10_000 });
  for (const tool of ['pending_changes', 'audit_log', 'get_tenant_overview']) await short(tool);
  const detailed = { response_format: 'detailed' };
  await short('get_conversation_transcript', { conversation_id: 'c', ...detailed });
  await short('search_knowledge', { query: 'topic', ...detailed });
  await short('search_tenant_records', { query: 'topic', ...detailed });
  await short('ask_vayl', { question: 'topic' });
  for (let page = await short('export_memory'); !page.complete;) {
    page = await short('export_memory', { cursor: page.next_cursor });
  }
  await short('update_memory', { memory_id: id, new_value: long('b', 20_000) });
  await short('forget', { text: 'topic' });
  await short('delete', { subject });
});
