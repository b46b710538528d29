import { sampleFact } from '../../bench/load/sample-facts.ts';

/** An agent's usual calls, for a space of sample facts that have these ids. */
export function everydayCalls(ids: number[]): [tool: string, args: object][] {
  const [{ subject, question, statement, value }, second, third] = [sampleFact(0), sampleFact(1), sampleFact(2)];
  return [
    ['get_memory', { memory_id: ids[0] }],
    ['history', { subject }],
    ['check_before_act', { subject }],
    ['recall', { question, critical_categories: ['allergy'], max_results: 3 }],
    ['recall', { question, as_of: '2999-01-01', max_results: 1 }],
    ['recall', { question: question.toLowerCase() }],
    ['recall_related', { question }],
    ['list_memories', { limit: 5 }],
    ['get_context', {}],
    ['pending_changes', {}],
    ['remember', { text: statement.replace(value, 'Elsewhere'), conversation_id: 'c' }],
    ['remember', { facts: [{ subject: 'renamed', value: 'new', replaces: second.value }] }],
    ['update_memory', { memory_id: ids[3], new_value: 'other' }],
    ['forget', { text: `We dropped ${third.value}` }],
  ];
}
